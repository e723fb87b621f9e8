package resolve

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// call is a use of a name, with whatever is applied to it.
type call struct {
	scope    *scope
	name     string
	span     source.Span // of the name
	site     site        // see Resolver.withSite
	typeArgs []*typ
	lists    []argumentList
	expected *typ

	eta        bool // written `f _`
	isArgument bool // of a method whose parameter type is unknown, so it may stand for a function
	infix      bool
	linking    bool                // the site is given: the program is running, or the call is made for another
	captured   map[*symbol]ir.Expr // how a linked call reaches the local implicits; nil for any other call
	trial      *trial              // nil unless the call is only being tried out
	depth      int                 // of nested implicits
}

// operand returns the argument of a call that has just one, or nil.
func (c call) operand() *argument {
	if len(c.lists) != 1 || len(c.lists[0].items) != 1 {
		return nil
	}
	return c.lists[0].items[0]
}

// trial takes the mistake of a call that is only being tried out.
type trial struct {
	problem   *source.Diagnostic
	typesOnly bool // the code will be thrown away
}

type argumentList struct {
	items []*argument
	using bool
	span  source.Span
}

// argument is resolved at most once, when what is expected of it is known.
type argument struct {
	typed
	node    ast.Expr // nil if it was not written
	name    string
	span    source.Span
	spread  bool
	exact   bool // its type is certain to be the one that scalac gives it
	matched bool // the parameter that it fills is known
	form    argumentForm
	arity   int                       // of a lambda
	lower   func(expected *typ) typed // nil once it has been resolved
}

// argumentForm is what the syntax of an argument shows of its class.
type argumentForm uint8

const (
	anyForm argumentForm = iota
	lambdaForm
	casesForm // { case ... }, which stands for a function of any arity
)

func (a *argument) resolve(expected *typ) typed {
	if lower := a.lower; lower != nil {
		a.lower = nil
		a.typed = lower(expected)
	}
	return a.typed
}

func listOf(values ...typed) argumentList {
	return argumentList{items: mapped(values, func(value typed) *argument { return &argument{typed: value} })}
}

func (r *Resolver) argumentLists(lists []*ast.Args, s *scope) []argumentList {
	return mapped(lists, func(args *ast.Args) argumentList {
		return argumentList{using: args.Using, span: args.Span, items: mapped(args.List, func(arg ast.Arg) *argument {
			a := r.argument(arg.Value, s)
			if arg.Name != nil {
				a.name, a.span = arg.Name.Name, arg.Name.Span
			}
			return a
		})}
	})
}

func (r *Resolver) argument(node ast.Expr, s *scope) *argument {
	a := &argument{node: node, span: node.Pos()}
	switch n := node.(type) {
	case *ast.Splat:
		node, a.spread = n.X, true
	case *ast.Lambda:
		a.form, a.arity = lambdaForm, len(n.Params)
	case *ast.CaseLambda:
		a.form = casesForm
	}
	a.lower = func(expected *typ) typed {
		a.exact = r.isExact(node, s)
		if isPath(node) && expected == nil && !a.matched {
			return r.application(node, call{scope: s, isArgument: true})
		}
		return r.expr(node, s, expected)
	}
	return a
}

// isExact reports whether the type of an expression is written down, rather than inferred.
func (r *Resolver) isExact(node ast.Expr, s *scope) bool {
	switch node := node.(type) {
	case *ast.Literal:
		return node.Kind != ast.NullLit
	case *ast.Typed, *ast.New, *ast.Interpolation:
		return true
	case *ast.Ident:
		if ref := r.lookup(s, node.Name, terms); !s.library && len(ref.symbols) == 1 && ref.symbols[0].isValue() {
			r.declaredType(ref.symbols[0])
			return ref.symbols[0].isWritten
		}
	}
	return false
}

// resolveAll resolves the arguments that nothing has asked for, so that their mistakes are found too.
func (c call) resolveAll() {
	for _, list := range c.lists {
		for _, arg := range list.items {
			arg.resolve(nil)
		}
	}
}

// withSite returns c with its site, which is numbered only when some node needs it.
func (r *Resolver) withSite(c call) call {
	if c.site == 0 && !c.linking {
		c.site = r.site(c.scope, c.span, c.name)
	}
	return c
}

func (c call) withoutTypes() call {
	c.typeArgs = nil
	return c
}

// subcall returns a call that is made on behalf of c, at the same place.
func (c call) subcall(name string, lists ...argumentList) call {
	return call{scope: c.scope, name: name, span: c.span, site: c.site, linking: true, captured: c.captured, trial: c.trial, depth: c.depth, lists: lists}
}
