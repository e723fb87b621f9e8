package check

import (
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

func (c *Checker) interpolation(node *ast.Interpolation, s *scope, expected types.Type) typed.Expr {
	call := c.newCall(s, node.Interpolator.Name, node.Interpolator.Span)
	call.whole, call.expected = node.Span, expected
	if call.name != "s" && call.name != "raw" && call.name != "f" {
		call.lists = []argumentList{{items: slice.Map(node.Args, argumentOf), span: node.Span}}
		return c.selectMember(c.callStatic("scala.StringContext", s, call.span, slice.Map(node.Parts, c.text)...), call)
	}
	args := slice.Map(node.Args, func(arg ast.Expr) typed.Expr { return c.expr(arg, s, c.Any) })
	if call.name == "f" {
		for i, arg := range args {
			c.checkSpecifier(node.Parts[i+1], arg, s)
		}
		format := c.text(formatOf(node.Parts))
		call.lists = []argumentList{listOf(args...)}
		return c.use(c.memberOf(format, c.libraryScope, "interpolate", types.Terms), call)
	}
	concat := &typed.Concat{Node: typed.Node{Span: node.Span, Typ: c.known.text}}
	for i, part := range node.Parts {
		if part != "" {
			concat.Parts = append(concat.Parts, c.text(part))
		}
		if i < len(args) {
			concat.Parts = append(concat.Parts, args[i])
		}
	}
	return concat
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

// checkSpecifier refuses an argument of an f-string that cannot be the number which the text after it asks for.
func (c *Checker) checkSpecifier(after string, arg typed.Expr, s *scope) {
	rest, isSpecified := strings.CutPrefix(after, "%")
	if rest = strings.TrimLeft(rest, "-#+ 0123456789,(."); !isSpecified || rest == "" {
		return
	}
	specifier, isText := after[:len(after)-len(rest)+1], c.Is(arg.Type(), c.known.text)
	switch {
	case strings.Contains("doxX", rest[:1]) && (isText || isFloating(c.rank(arg.Type()))):
		s.report(source.Errorf(arg.Pos(), "`%s` needs an integer, but this is %s", specifier, c.describe(arg.Type())))
	case strings.Contains("eEfgG", rest[:1]) && isText:
		s.report(source.Errorf(arg.Pos(), "`%s` needs a number, but this is %s", specifier, c.describe(arg.Type())))
	}
}
