package check

import (
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/types"
)

func isPublic(sym *types.Symbol) bool { return isListed(sym) && !sym.Has(types.Private) }

// Summary is a definition as a listing shows it.
type Summary struct {
	Keyword, Name string
	// Signature is what follows the name, such as `[A](items: List[A]): Int`.
	Signature string
}

// Summarize describes a top-level definition, and reports false if nobody wrote it.
func (c *Checker) Summarize(sym *types.Symbol) (Summary, bool) {
	if !isListed(sym) || sym.Has(types.Synthetic) {
		return Summary{}, false
	}
	return c.summarize(sym), true
}

func (c *Checker) summarize(sym *types.Symbol) Summary {
	summary := Summary{Keyword: keyword(sym), Name: sym.Name, Signature: c.formatTypeParams(sym.TypeParams())}
	switch {
	case sym.Has(types.UntypedParams):
		summary.Signature += c.formatLists(sym)
	case sym.IsValue(), sym.IsMethod():
		summary.Signature += c.formatLists(sym) + ": " + c.Format(sym.Type())
	case sym.Kind == types.Class && len(sym.Constructors()[0].Params()) > 0:
		summary.Signature += c.formatLists(sym.Constructors()[0])
	case sym.Kind == types.Alias:
		summary.Signature += " = " + c.Format(sym.Type())
	}
	return summary
}

func (c *Checker) formatTypeParams(params []*types.Symbol) string {
	if len(params) == 0 {
		return ""
	}
	return "[" + strings.Join(slice.Map(params, func(param *types.Symbol) string {
		text := [...]string{"-", "", "+"}[1+param.Variance()] + param.Name + c.formatTypeParams(param.TypeParams())
		lower, upper := param.Bounds()
		if lower != nil {
			text += " >: " + c.Format(lower)
		}
		if upper != nil {
			text += " <: " + c.Format(upper)
		}
		return text
	}), ", ") + "]"
}

func (c *Checker) formatLists(method *types.Symbol) string {
	return strings.Join(slice.Map(method.Lists(), func(list types.ParamList) string {
		params := strings.Join(slice.Map(list.Params, c.formatParam), ", ")
		switch {
		case list.Using:
			return "(using " + params + ")"
		case list.Implicit:
			return "(implicit " + params + ")"
		}
		return "(" + params + ")"
	}), "")
}

func (c *Checker) formatParam(param *types.Symbol) string {
	text := c.Format(param.Type())
	switch {
	case c.IsInvalid(param.Type()): // of a def in short form
		return param.Name
	case !isListed(param):
		return text
	case param.Has(types.PassedByName):
		text = "=> " + text
	case param.Has(types.Repeated):
		text += "*"
	}
	if node, ok := definitionOf(param).node.(*ast.Param); ok && node.Default != nil {
		text += " = " + strings.Join(strings.Fields(node.Default.Pos().Text()), " ")
	}
	return param.Name + ": " + text
}
