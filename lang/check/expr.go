package check

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// expr checks an expression, and makes it fit the expected type, which may be nil.
func (c *Checker) expr(node ast.Expr, s *scope, expected types.Type) typed.Expr {
	return c.adapt(c.infer(node, s, expected), expected, s)
}

// infer checks an expression with the expected type as a guide, which its own type may still not fit.
func (c *Checker) infer(node ast.Expr, s *scope, expected types.Type) typed.Expr {
	if u := c.unit.confinement; u != nil && u.specs[node] {
		return c.confineSpec(node, s, expected)
	}
	hint := c.hint(expected)
	if class := c.SymbolOf(hint); class != nil && class.Has(types.ContextClass) {
		if lambda, ok := node.(*ast.Lambda); !ok || !lambda.Context {
			return c.contextLambda(node, s, hint)
		}
	}
	switch node := node.(type) {
	case *ast.Literal:
		return c.literal(node, s)
	case *ast.Interpolation:
		return c.interpolation(node, s, hint)
	case *ast.Ident, *ast.Select, *ast.Apply, *ast.TypeApply:
		return c.application(node, s, hint, false)
	case *ast.Eta:
		return c.application(node.X, s, hint, true)
	case *ast.This:
		return c.this(node, s)
	case *ast.Infix:
		return c.infix(node, s, hint, nil)
	case *ast.Prefix:
		call := c.newCall(s, "unary_"+node.Op.Name, node.Op.Span)
		call.whole, call.expected = node.Span, hint
		return c.selectMember(c.expr(node.X, s, nil), call)
	case *ast.Assign:
		return c.assign(node, s)
	case *ast.Tuple:
		return c.tuple(slice.Map(node.Elems, argumentOf), node.Span, s, hint)
	case *ast.Typed:
		t := c.properType(node.Type, s)
		return &typed.Ascribe{Node: typed.Node{Span: node.Span, Typ: t}, Value: c.expr(node.X, s, t)}
	case *ast.Lambda, *ast.CaseLambda:
		return c.functionLiteral(node, s, expected)
	case *ast.New:
		return c.newInstance(node, s, hint)
	case *ast.For:
		return c.comprehension(node, node.Enums, nil, s, hint)
	}
	return c.control(node, s, hint)
}

func (c *Checker) literal(node *ast.Literal, s *scope) typed.Expr {
	number := func(value any, rank int) typed.Expr { return constant(value, c.known.numbers[rank], node.Span) }
	switch node.Kind {
	case ast.NullLit:
		return constant(nil, c.Null, node.Span)
	case ast.StringLit:
		return constant(node.Text, c.known.text, node.Span)
	case ast.BoolLit:
		return constant(node.Bool, c.known.boolean, node.Span)
	case ast.IntLit:
		return number(int32(node.Int), intRank)
	case ast.LongLit:
		return number(node.Int, longRank)
	case ast.CharLit:
		return number(uint16(node.Int), charRank)
	case ast.FloatLit:
		return number(float32(node.Float), floatRank)
	case ast.DoubleLit:
		return number(node.Float, doubleRank)
	case ast.DurationLit:
		c.shortForm(s, node.Span, "a duration literal", "write it as in `500.millis` or `2.seconds`")
		return c.callStatic("zio.Duration.fromNanos", s, node.Span, number(node.Int, longRank))
	}
	return c.unitValue(node.Span)
}

func (c *Checker) this(node *ast.This, s *scope) typed.Expr {
	name := ""
	if node.Qualifier != nil {
		name = node.Qualifier.Name
	}
	if class := s.enclosingClass(name); class != nil {
		return c.thisOf(class, node.Span)
	}
	return s.refuse(source.Errorf(node.Span, "`%s` is not inside the class or object that it would refer to", node.Span.Text()))
}

func (c *Checker) tuple(items []*argument, at source.Span, s *scope, expected types.Type) typed.Expr {
	wanted := c.baseWith(expected, types.TupleClass)
	values := make([]typed.Expr, len(items))
	for i, item := range items {
		var part types.Type
		if wanted != nil && len(wanted.Args) == len(items) {
			part = wanted.Args[i]
		}
		values[i] = c.adapt(c.argumentValue(item, s, part), part, s)
		if part != nil && !c.HasVars(part) {
			values[i] = c.ascribe(values[i], part)
		}
	}
	return c.tupleOf(values, at)
}

// cast checks isInstanceOf and asInstanceOf.
func (c *Checker) cast(value typed.Expr, written ast.Type, call call) typed.Expr {
	s, t := call.scope, c.properType(written, call.scope)
	node := typed.Node{Span: call.whole, Typ: t}
	class := c.ClassOf(t)
	switch {
	case call.name == "isInstanceOf":
		var before sequence
		return before.then(c.typeTest(c.hold(&before, value, s), written, t, s))
	case s.library || class == nil || c.SymbolOf(t) != class || c.IsSubtype(c.AnyRef, t) || class.Has(types.FunctionClass):
		return &typed.Ascribe{Node: node, Value: value}
	case c.rank(t) <= doubleRank && c.rank(value.Type()) <= doubleRank:
		return c.send(value, s, call.span, "to"+class.Name)
	case class == c.known.unit.Sym:
		return sequence{value}.then(c.unitValue(call.whole))
	}
	return &typed.Cast{Node: node, At: call.place(), Value: value, Class: class}
}
