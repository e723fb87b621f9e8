// Package outline answers, from a program's syntax, the questions that its fibers cannot: which calls act on an
// object, and whose code each call is part of. Where the syntax leaves an answer open, it gives none.
package outline

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// Outline is the syntax of a program, indexed. The zero Outline is empty.
type Outline struct {
	files   map[*source.File]bool
	parents map[ast.Node]ast.Node
	// declared lists, in order, the declarations of each name in each scope. The top level of all files is the nil scope.
	declared map[scopedName][]ast.Node
	// members holds the names of all the program's methods.
	members map[string]bool
	// order numbers the nodes as they are read.
	order map[ast.Node]int

	// references holds each name and selection that is an expression, and calls each selection and infix operator.
	references []ast.Expr
	calls      map[position]Call
	uses       map[ast.Node][]ast.Expr // by declaration
	boundTo    map[ast.Node][]ast.Node // the declarations that take their value from an expression
	callsOn    map[ast.Node][]Call     // by the declaration of the object
}

type scopedName struct {
	scope ast.Node
	name  string
}

type position struct {
	file  *source.File
	start int32
}

// Call is the use of an operator on an object.
type Call struct {
	Operator *ast.Ident
	node     ast.Expr // a Select or an Infix
	receiver ast.Expr
}

// Update reads the files of any sites that are new.
func (o *Outline) Update(sites *ir.Sites) {
	if o.files == nil {
		*o = Outline{
			files: map[*source.File]bool{}, parents: map[ast.Node]ast.Node{}, declared: map[scopedName][]ast.Node{},
			members: map[string]bool{}, order: map[ast.Node]int{}, calls: map[position]Call{}, boundTo: map[ast.Node][]ast.Node{},
		}
	}
	known := len(o.files)
	for origin := range sites.All() {
		if file := origin.Span.File; file != nil && !o.files[file] {
			o.files[file] = true
			if tree, err := parser.Parse(file); err == nil {
				o.add(tree)
			}
		}
	}
	if len(o.files) > known {
		o.link()
	}
}

func (o *Outline) add(tree *ast.File) {
	for pending := []ast.Node{tree}; len(pending) > 0; {
		n := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		o.order[n] = len(o.order)
		o.index(n)
		children := childrenOf(n)
		for i := len(children) - 1; i >= 0; i-- {
			o.parents[children[i]], pending = n, append(pending, children[i])
		}
	}
}

func childrenOf(n ast.Node) (children []ast.Node) {
	ast.Inspect(n, func(child ast.Node) bool {
		if child != n {
			children = append(children, child)
		}
		return child == n
	})
	return children
}

func (o *Outline) index(n ast.Node) {
	switch n := n.(type) {
	case *ast.Ident:
		o.references = append(o.references, n)
	case *ast.Select:
		o.references = append(o.references, n)
		o.calls[positionOf(n.Name.Span)] = asCall(n)
	case *ast.Infix:
		o.calls[positionOf(n.Op.Span)] = asCall(n)
	case *ast.DefDef:
		o.members[n.Name.Name] = true
	}
	if name := nameOf(n); name != "" {
		key := scopedName{o.scopeOf(n), name}
		o.declared[key] = append(o.declared[key], n)
		if value := o.sourceOf(n); value != nil {
			o.boundTo[value] = append(o.boundTo[value], n)
		}
	}
}

func positionOf(span source.Span) position { return position{span.File, span.Start} }

func (o *Outline) link() {
	o.uses, o.callsOn = map[ast.Node][]ast.Expr{}, map[ast.Node][]Call{}
	for _, reference := range o.references {
		if declaration := o.resolve(reference); declaration != nil {
			o.uses[declaration] = append(o.uses[declaration], reference)
		}
	}
	for _, call := range o.calls {
		subject := call.receiver
		if arguments := o.arguments(call.node); call.Operator.Name == "intoPromise" && len(arguments) == 1 {
			subject = arguments[0]
		}
		if object := o.objectOf(subject); object != nil {
			o.callsOn[object] = append(o.callsOn[object], call)
		}
	}
}

// applied returns a function or a selection together with all its argument lists.
func (o *Outline) applied(n ast.Node) ast.Node {
	for {
		switch parent := o.parents[n].(type) {
		case *ast.Apply:
			n = parent
		case *ast.TypeApply:
			n = parent
		default:
			return n
		}
	}
}

// arguments returns what a function or an operator is given, in all its lists.
func (o *Outline) arguments(n ast.Node) (values []ast.Expr) {
	if infix, ok := n.(*ast.Infix); ok {
		return []ast.Expr{infix.Right}
	}
	for last := o.applied(n); n != last; {
		n = o.parents[n]
		if apply, ok := n.(*ast.Apply); ok {
			for _, argument := range apply.Args.List {
				values = append(values, argument.Value)
			}
		}
	}
	return values
}

// callee returns the name, selection or infix operation that n is an argument of, or nil.
func (o *Outline) callee(n ast.Node) ast.Node {
	switch parent := o.parents[n].(type) {
	case *ast.Infix:
		if parent.Right == n {
			return parent
		}
	case *ast.Args:
		for function := o.parents[parent]; ; {
			switch f := function.(type) {
			case *ast.Apply:
				function = f.Fun
			case *ast.TypeApply:
				function = f.Fun
			default:
				return function
			}
		}
	}
	return nil
}

// asCall returns the call that a node makes. That of a bare name has no receiver, and that of other nodes no name.
func asCall(n ast.Node) Call {
	switch n := n.(type) {
	case *ast.Ident:
		return Call{n, n, nil}
	case *ast.Select:
		return Call{n.Name, n, n.X}
	case *ast.Infix:
		return Call{n.Op, n, n.Left}
	}
	return Call{Operator: new(ast.Ident)}
}
