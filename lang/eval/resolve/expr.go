package resolve

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	rt "zrepl/runtime"
)

// expr resolves an expression. expected is the type that the context calls for, or nil.
func (r *Resolver) expr(node ast.Expr, s *scope, expected *typ) typed {
	if expected == nil {
		return r.unadaptedExpr(node, s, nil)
	}
	if lambda, ok := node.(*ast.Lambda); expected.context && (!ok || !lambda.Context) {
		return r.contextLambda(node, s, expected)
	}
	value := r.unadaptedExpr(node, s, expected)
	if expected.scalar() == rt.KindUnit {
		r.checkDiscarded(value, node, s)
	}
	return r.adapt(value, expected, call{scope: s, span: node.Pos()})
}

// checkedExpr is expr for where the type is written, so that a value which plainly is of another is a mistake.
func (r *Resolver) checkedExpr(node ast.Expr, s *scope, written *typ) typed {
	value := r.expr(node, s, written)
	r.checkType(value.typ, written, resultOf(node).Pos(), s)
	return value
}

// resultOf returns the part of an expression that gives its value.
func resultOf(node ast.Expr) ast.Expr {
	if block, ok := node.(*ast.Block); ok && len(block.Stmts) > 0 {
		if last, ok := block.Stmts[len(block.Stmts)-1].(ast.Expr); ok {
			return resultOf(last)
		}
	}
	return node
}

func (r *Resolver) unadaptedExpr(node ast.Expr, s *scope, expected *typ) typed {
	switch node := node.(type) {
	case *ast.Literal:
		return r.literal(node, s)
	case *ast.Interpolation:
		return r.interpolation(node, s)
	case *ast.Ident, *ast.Select, *ast.Apply, *ast.TypeApply:
		return r.application(node, call{scope: s, expected: expected})
	case *ast.Eta:
		return r.application(node.X, call{scope: s, expected: expected, eta: true})
	case *ast.This:
		return r.this(node, s).typed
	case *ast.Infix:
		return r.infix(node, s, expected)
	case *ast.Prefix:
		return r.callMember(r.qualifier(node.X, s, ""), call{scope: s, name: "unary_" + node.Op.Name, span: node.Op.Span})
	case *ast.Assign:
		return r.assign(node, s)
	case *ast.Tuple:
		return r.tuple(mapped(node.Elems, func(item ast.Expr) *argument { return r.argument(item, s) }), expected)
	case *ast.Typed:
		t := r.typeFrom(node.Type, s)
		return typed{r.checkedExpr(node.X, s, t).expr, t}
	case *ast.Lambda, *ast.CaseLambda:
		return r.functionLiteral(node, s, expected)
	case *ast.New:
		return r.newInstance(node, s, expected)
	case *ast.For:
		return r.comprehension(node, node.Enums, s, expected)
	}
	return r.control(node, s, expected)
}

func (r *Resolver) unitValue(e ir.Expr) typed { return typed{e, r.scalarType(rt.KindUnit)} }

func (r *Resolver) tuple(items []*argument, expected *typ) typed {
	if len(items) == 0 {
		return r.unitValue(unit())
	}
	if !expected.is(r.known.tuple) || len(expected.args) != len(items) {
		expected = nil
	}
	values := make([]typed, len(items))
	for i, item := range items {
		values[i] = r.coerce(item.resolve(expected.arg(i)), expected.arg(i))
	}
	return typed{&ir.Tuple{Items: mapped(values, exprOfValue)}, r.tupleType(mapped(values, typeOfValue))}
}

// cast resolves isInstanceOf and asInstanceOf.
func (r *Resolver) cast(value typed, written ast.Type, c call) typed {
	var before sequence
	if c.name == "isInstanceOf" {
		test := r.typeTest(before.hold(value.expr), written, c.scope)
		return typed{before.then(test), r.scalarType(rt.KindBool)}
	}
	t := c.typeArgs[0]
	switch target := r.classOf(t); {
	case c.scope.library || target == nil || t.param != nil || target == r.known.function:
		return typed{value.expr, t}
	case isNumeric(t.scalar()) && isNumeric(value.typ.scalar()):
		return typed{plainSend(r.withSite(c).site, value.expr, "to"+target.SimpleName), t}
	case t.scalar() == rt.KindUnit:
		return r.coerce(value, t)
	}
	at, held := r.withSite(c).site, before.hold(value.expr)
	message := r.Static("scala.Predef.castFailure", []ir.Expr{held, r.tag(t, c)})
	return typed{before.then(&ir.Match{Site: at, Otherwise: r.throwNew(at, "java.lang.ClassCastException", message), Cases: []ir.Case{
		{Test: &ir.Is{Value: held, Class: r.layout(t.class)}, Body: held},
		{Test: &ir.Equal{Left: null(), Right: held}, Body: constant(zeroOf(t))},
	}}), t}
}
