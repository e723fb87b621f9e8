package check

import (
	"strings"

	"github.com/dustin/go-humanize/english"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/types"
)

// describe names what has a type, for a message.
func (c *Checker) describe(t types.Type) string {
	t = c.Widen(t, 1)
	switch sym := c.SymbolOf(t); {
	case sym != nil && sym.Kind == types.Package:
		return "the package `" + sym.Path() + "`"
	case sym != nil && sym.Kind == types.Object:
		return "`" + sym.Name + "`"
	case sym == c.known.unit.Sym:
		return "Unit"
	case sym != nil && sym.Has(types.FunctionClass):
		return "a function `" + c.Format(t) + "`"
	case sym != nil && sym.Has(types.TupleClass):
		return "a tuple `" + c.Format(t) + "`"
	case sym == c.known.effect:
		return "an effect `" + c.Format(t) + "`"
	}
	text := c.Format(t)
	if strings.ContainsAny(text, "[ ") {
		return articleOf(text) + "`" + text + "`"
	}
	return article(text)
}

func article(noun string) string { return articleOf(noun) + noun }

func articleOf(noun string) string {
	if strings.ContainsAny(noun[:1], "aeioAEIO") {
		return "an "
	}
	return "a "
}

func counted(n int, noun string) string {
	if n == 0 {
		return "no " + noun + "s"
	}
	return english.Plural(n, noun, "")
}

func calleeName(method *types.Symbol) string {
	if method.Kind == types.Constructor || method.Name == "apply" && method.Owner != nil && method.Owner.IsModule() {
		return method.Owner.Name
	}
	return method.Name
}

// displayName returns the name of a symbol, or its type if it has none that a program could write.
func displayName(sym *types.Symbol) string {
	if strings.HasPrefix(sym.Name, hiddenPrefix) {
		return sym.Span.Text()
	}
	return sym.Name
}

// showSignature returns the name and explicit parameters of a member, as they are written.
func (c *Checker) showSignature(method *types.Symbol) string {
	var out strings.Builder
	out.WriteString(calleeName(method))
	for _, list := range method.Lists() {
		if !list.Implicit {
			out.WriteString("(" + strings.Join(slice.Map(list.Params, c.showParameter), ", ") + ")")
		}
	}
	return out.String()
}

func (c *Checker) showParameter(param *types.Symbol) string {
	if node, ok := definitionOf(param).node.(*ast.Param); ok && node.Type != nil {
		return param.Name + ": " + node.Type.Pos().Text()
	}
	if param.Type() == (types.Invalid{}) {
		return param.Name
	}
	return param.Name + ": " + c.Format(param.Type())
}

func showTypeParams(name string, params []*types.Symbol) string {
	return name + "[" + strings.Join(slice.Map(params, nameOfSymbol), ", ") + "]"
}

func nameOfSymbol(sym *types.Symbol) string { return sym.Name }
