package outline

import (
	"slices"
	"sort"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// nameOf returns the name that a node declares, if any.
func nameOf(n ast.Node) string {
	switch n := n.(type) {
	case *ast.VarPattern:
		return n.Name
	case *ast.BindPattern:
		return n.Name.Name
	case *ast.Param:
		return n.Name.Name
	case *ast.DefDef:
		return n.Name.Name
	case *ast.ClassDef:
		if n.Kind == ast.Object {
			return n.Name.Name
		}
	}
	return ""
}

// scopeOf returns the nearest node around n in which names can be declared, or nil at the top level.
func (o *Outline) scopeOf(n ast.Node) ast.Node {
	for {
		switch n = o.parents[n]; n.(type) {
		case nil, *ast.Block, *ast.Template, *ast.For, *ast.Case, *ast.Lambda, *ast.DefDef, *ast.ClassDef, *ast.GivenDef, *ast.Extension:
			return n
		}
	}
}

// resolve returns the declaration of a name, or of a member of one of the program's objects.
func (o *Outline) resolve(reference ast.Expr) ast.Node {
	switch reference := reference.(type) {
	case *ast.Ident:
		for scope := o.scopeOf(reference); ; scope = o.scopeOf(scope) {
			if found := o.lookUp(scope, reference); found != nil || scope == nil {
				return found
			}
		}
	case *ast.Select:
		if owner, ok := reference.X.(*ast.Ident); ok {
			if object, ok := o.resolve(owner).(*ast.ClassDef); ok {
				if members := o.declared[scopedName{object.Template, reference.Name.Name}]; len(members) == 1 {
					return members[0]
				}
			}
		}
	}
	return nil
}

// lookUp returns the latest declaration before a use or, outside a for, the first one after it.
func (o *Outline) lookUp(scope ast.Node, use *ast.Ident) ast.Node {
	all := o.declared[scopedName{scope, use.Name}]
	_, isFor := scope.(*ast.For)
	before := sort.Search(len(all), func(i int) bool {
		return o.order[all[i]] > o.order[use] || isFor && o.definitionOf(all[i]).Pos().Contains(use.Span)
	})
	switch {
	case len(all) == 0 || isFor && before == 0:
		return nil
	case len(all) > 1 && scope != nil && !isFor:
		return use // It is overloaded, and stands for nothing else.
	}
	return all[max(before-1, 0)]
}

// definitionOf returns what holds the pattern that a name is declared in.
func (o *Outline) definitionOf(declaration ast.Node) ast.Node {
	for {
		if _, isPattern := declaration.(ast.Pattern); !isPattern {
			return declaration
		}
		declaration = o.parents[declaration]
	}
}

// objectOf returns the declaration that gave an expression its value. It sees through a val that is another name
// for it, and through a parameter for which all callers pass the same.
func (o *Outline) objectOf(e ast.Expr) ast.Node { return o.objectWithin(e, map[ast.Node]ast.Node{}) }

func (o *Outline) objectWithin(e ast.Expr, found map[ast.Node]ast.Node) ast.Node {
	declaration := o.resolve(e)
	if object, seen := found[declaration]; seen || declaration == nil {
		return object
	}
	found[declaration] = declaration
	var values []ast.Expr
	switch definition := o.definitionOf(declaration).(type) {
	case *ast.DefDef:
		found[declaration] = nil
	case *ast.ValDef:
		if definition.Mutable {
			found[declaration] = nil
		} else if definition.Pattern == declaration {
			values = []ast.Expr{definition.Value}
		}
	case *ast.Param:
		values = o.passedFor(definition)
	}
	var same ast.Node
	for _, value := range values {
		switch object := o.objectWithin(value, found); {
		case object == declaration: // A method passes it on to itself.
		case object == nil || same != nil && object != same:
			return declaration
		default:
			same = object
		}
	}
	if same != nil {
		found[declaration] = same
	}
	return found[declaration]
}

// passedFor returns what each use of a method passes for a parameter, with nil where that is not plain to see.
func (o *Outline) passedFor(param *ast.Param) (values []ast.Expr) {
	method, ok := o.scopeOf(param).(*ast.DefDef)
	if !ok {
		return nil
	}
	index := slices.Index(paramsOf(method), param)
	for _, use := range o.uses[method] {
		var value ast.Expr
		if arguments := o.arguments(use); index < len(arguments) && !o.namesArguments(arguments) {
			value = arguments[index]
		}
		values = append(values, value)
	}
	return values
}

func paramsOf(method *ast.DefDef) (params []*ast.Param) {
	for _, list := range method.Params {
		params = append(params, list.List...)
	}
	return params
}

func (o *Outline) namesArguments(arguments []ast.Expr) bool {
	return slices.ContainsFunc(arguments, func(argument ast.Expr) bool {
		return slices.ContainsFunc(o.parents[argument].(*ast.Args).List, func(a ast.Arg) bool { return a.Name != nil })
	})
}

// sourceOf returns the expression whose value or result a name is bound to, or nil.
func (o *Outline) sourceOf(declaration ast.Node) ast.Expr {
	switch definition := o.definitionOf(declaration).(type) {
	case *ast.ValDef:
		return definition.Value
	case *ast.Bind:
		return definition.Value
	case *ast.Enumerator:
		return definition.Value
	case *ast.Param:
		if lambda, ok := o.parents[definition].(*ast.Lambda); ok && len(lambda.Params) == 1 {
			return asCall(o.callee(lambda)).receiver
		}
	}
	return nil
}

// Object is a name in the program that stands for one object.
type Object struct{ declaration ast.Node }

// Receiver returns the object on which an operator is called.
func (o *Outline) Receiver(operator source.Span) (object Object, ok bool) {
	object.declaration = o.objectOf(o.calls[positionOf(operator)].receiver)
	return object, object.declaration != nil
}

// Made returns the names that are bound directly to what a call makes, or to what is made of that.
func (o *Outline) Made(operator source.Span) (objects []Object) {
	call, ok := o.calls[positionOf(operator)]
	if !ok {
		return nil
	}
	o.climb(call.node, func(child, parent ast.Node) bool {
		for _, declaration := range o.boundTo[child] {
			objects = append(objects, Object{declaration})
		}
		_, isFor := parent.(*ast.Enumerator)
		_, isBind := parent.(*ast.Bind)
		return !isFor && !isBind && !slices.ContainsFunc(o.boundTo[child], isParam)
	})
	return objects
}

func isParam(n ast.Node) bool {
	_, ok := n.(*ast.Param)
	return ok
}

// IsOnlyName reports whether a name is bound to the whole of a value, and not to one of its parts.
func (o *Outline) IsOnlyName(object Object) bool {
	return len(o.boundTo[o.sourceOf(object.declaration)]) == 1
}

// IsSingle reports whether a name is a val outside all methods and classes, and so gets only one value in a run.
func (o *Outline) IsSingle(object Object) bool {
	for scope := o.scopeOf(object.declaration); scope != nil; scope = o.scopeOf(scope) {
		if _, isBody := scope.(*ast.Template); isBody {
			scope = o.parents[scope]
		}
		if owner, ok := scope.(*ast.ClassDef); !ok || owner.Kind != ast.Object {
			return false
		}
	}
	return true
}

// CallsOn returns the calls of some operators on an object, in the order of the source.
func (o *Outline) CallsOn(object Object, operators []string) (calls []Call) {
	for _, call := range o.callsOn[object.declaration] {
		if slices.Contains(operators, call.Operator.Name) {
			calls = append(calls, call)
		}
	}
	slices.SortFunc(calls, func(a, b Call) int { return o.order[a.node] - o.order[b.node] })
	return calls
}
