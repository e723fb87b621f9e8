package resolve

import (
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	rt "zrepl/runtime"
)

func (r *Resolver) literal(node *ast.Literal, s *scope) typed {
	var value rt.Value
	switch node.Kind {
	case ast.NullLit:
		return typed{null(), r.known.null.plain}
	case ast.StringLit:
		return r.textValue(text(node.Text))
	case ast.DurationLit:
		r.shortForm(s, node.Span, "a duration literal", "write it as in `500.millis` or `2.seconds`")
		nanos := typed{constant(rt.Long(node.Int)), r.scalarType(rt.KindLong)}
		return r.callStatic("zio.Duration.fromNanos", call{scope: s, span: node.Span, lists: []argumentList{listOf(nanos)}})
	case ast.UnitLit:
		value = rt.Unit()
	case ast.BoolLit:
		value = rt.Bool(node.Bool)
	case ast.IntLit:
		value = rt.Int(int(node.Int))
	case ast.LongLit:
		value = rt.Long(node.Int)
	case ast.CharLit:
		value = rt.Char(uint16(node.Int))
	case ast.FloatLit:
		value = rt.Float(float32(node.Float))
	case ast.DoubleLit:
		value = rt.Double(node.Float)
	}
	return typed{constant(value), r.scalarType(value.Kind())}
}

func (r *Resolver) textValue(e ir.Expr) typed { return typed{e, r.known.text.plain} }

func (r *Resolver) interpolation(node *ast.Interpolation, s *scope) typed {
	c := call{scope: s, name: node.Interpolator.Name, span: node.Interpolator.Span}
	if c.name != "s" && c.name != "raw" && c.name != "f" {
		c.lists = []argumentList{{items: mapped(node.Args, func(arg ast.Expr) *argument { return r.argument(arg, s) }), span: node.Span}}
		return r.send(r.stringContext(node.Parts, c), c)
	}
	args := mapped(node.Args, func(arg ast.Expr) ir.Expr { return r.expr(arg, s, r.known.any.plain).expr })
	if c.name == "f" {
		return r.textValue(plainSend(r.withSite(c).site, text(formatOf(node.Parts)), "interpolate", args...))
	}
	concat := &ir.Concat{}
	for i, part := range node.Parts {
		if part != "" {
			concat.Parts = append(concat.Parts, text(part))
		}
		if i < len(args) {
			concat.Parts = append(concat.Parts, args[i])
		}
	}
	return r.textValue(concat)
}

func (r *Resolver) stringContext(parts []string, c call) typed {
	return r.callStatic("scala.StringContext", c.subcall("", listOf(mapped(parts, func(part string) typed { return r.textValue(text(part)) })...)))
}

// formatOf joins the parts of an f-string. An argument that no specifier follows is printed plainly.
func formatOf(parts []string) string {
	var format strings.Builder
	for i, part := range parts {
		if i > 0 && (!strings.HasPrefix(part, "%") || strings.HasPrefix(part, "%%") || strings.HasPrefix(part, "%n")) {
			format.WriteString("%s")
		}
		format.WriteString(part)
	}
	return format.String()
}
