package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// call is a use of a name, with whatever is applied to it.
type call struct {
	scope    *scope
	name     string
	span     source.Span // of the name
	whole    source.Span
	lists    []argumentList
	expected types.Type
	// The type arguments are read when the parameters are known, since only those tell which may be constructors.
	writtenTypes []ast.Type
	typeArgs     []types.Type
	open         *openVar // the variables above this one are the call's to solve

	eta          bool // written `f _`
	infix        bool
	isConversion bool          // so its first argument must fit as it is
	super        *types.Symbol // see typed.Call
	exact        bool
	applies      int        // counts the calls of apply that nobody wrote
	outer        types.Type // of a constructor: the instance that its class is a member of
	heir         *scope     // of a parent's constructor: the body of the class that calls it, whose access it has
	// otherwise, if set, is tried when the first list of arguments does not fit. It returns nil to decline.
	otherwise func(call) typed.Expr
}

type argumentList struct {
	items []*argument
	using bool
	span  source.Span
}

// argument is an argument as it is written. It has a node, or a value that is checked already, or a way to check it.
type argument struct {
	node   ast.Expr
	value  typed.Expr
	check  func(s *scope, expected types.Type) typed.Expr
	name   string
	span   source.Span
	spread bool
	form   argumentForm
	arity  int // of a lambda
}

// argumentForm is what the syntax of an argument shows of its type.
type argumentForm uint8

const (
	anyForm argumentForm = iota
	lambdaForm
	casesForm // { case ... }, which stands for a function of any arity
)

func (c *Checker) newCall(s *scope, name string, at source.Span) call {
	return call{scope: s, name: name, span: at, whole: at, open: c.open}
}

func (call *call) place() typed.Place { return typed.Place{Span: call.span, Operator: call.name} }

// operand returns the argument of a first list that has just one, or nil.
func (call *call) operand() *argument {
	if len(call.lists) == 0 || len(call.lists[0].items) != 1 {
		return nil
	}
	return call.lists[0].items[0]
}

// with returns what is left of a call once its name and type arguments have been used.
func (c call) with(lists []argumentList) call {
	return call{scope: c.scope, name: c.name, span: c.span, whole: c.whole, lists: lists, expected: c.expected, open: c.open, applies: c.applies}
}

// after returns a call with another list before its own.
func (c call) after(first argumentList) call {
	c.lists = slices.Concat([]argumentList{first}, c.lists)
	return c
}

func (call *call) hasTypeArguments() bool { return call.writtenTypes != nil || call.typeArgs != nil }

func listOf(values ...typed.Expr) argumentList {
	return argumentList{items: slice.Map(values, func(value typed.Expr) *argument { return &argument{value: value, span: value.Pos()} })}
}

func (c *Checker) argumentLists(lists []*ast.Args) []argumentList {
	return slice.Map(lists, func(args *ast.Args) argumentList {
		return argumentList{using: args.Using, span: args.Span, items: slice.Map(args.List, func(written ast.Arg) *argument {
			arg := argumentOf(written.Value)
			if written.Name != nil {
				arg.name, arg.span = written.Name.Name, written.Name.Span
			}
			return arg
		})}
	})
}

func argumentOf(node ast.Expr) *argument {
	arg := &argument{node: node, span: node.Pos()}
	switch last := lastExpr(node).(type) {
	case *ast.Splat:
		arg.node, arg.spread = last.X, true
	case *ast.Lambda:
		arg.form, arg.arity = lambdaForm, len(last.Params)
	case *ast.CaseLambda:
		arg.form = casesForm
	}
	return arg
}

// lastExpr returns the part of an expression that gives its value.
func lastExpr(node ast.Expr) ast.Expr {
	if block, ok := node.(*ast.Block); ok && len(block.Stmts) > 0 {
		if last, ok := block.Stmts[len(block.Stmts)-1].(ast.Expr); ok {
			return lastExpr(last)
		}
	}
	return node
}

// needsExpectedType reports whether an argument is a function literal that cannot be checked alone.
func (arg *argument) needsExpectedType() bool {
	if lambda, ok := lastExpr(arg.node).(*ast.Lambda); ok && arg.value == nil {
		return slices.ContainsFunc(lambda.Params, func(param *ast.Param) bool { return param.Type == nil })
	}
	return arg.form != anyForm && arg.value == nil
}

// argumentValue checks an argument, unless that has been done, but does not yet make it fit.
func (c *Checker) argumentValue(arg *argument, s *scope, expected types.Type) typed.Expr {
	switch {
	case arg.value != nil:
		return arg.value
	case arg.check != nil:
		return arg.check(s, expected)
	}
	return c.infer(arg.node, s, expected)
}

// abandon reports why a call cannot be made, unless problem is nil, and looks for other mistakes in its arguments.
func (c *Checker) abandon(call call, problem *source.Diagnostic) typed.Expr {
	bad := call.scope.refuse(problem)
	for _, list := range call.lists {
		for _, arg := range list.items {
			c.argumentValue(arg, call.scope, types.Invalid{})
		}
	}
	for _, v := range c.takeOpen(call.open) {
		c.Poison(v)
	}
	return bad
}
