package resolve

import (
	"strings"

	"github.com/dustin/go-humanize/english"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// describe names a class, object or package for a message.
func (r *Resolver) describe(c *class) string {
	switch {
	case c.isPackage():
		return "the package `" + c.path + "`"
	case c.IsObject:
		return "`" + c.SimpleName + "`"
	case c == r.known.effect:
		return "an effect"
	case c == r.known.function:
		return "a function"
	case c == r.known.tuple:
		return "a tuple"
	case c == r.known.any:
		return "an Object"
	case c.anonymous && len(c.parents) > 0:
		return r.describe(c.parents[0].class)
	case c.library && r.extends(c, r.class("zio.Fiber")):
		return "a Fiber"
	case c.SimpleName == "::":
		return "a List"
	case c.SimpleName == "Unit":
		return "Unit"
	}
	return article(c.SimpleName)
}

func article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeioAEIO") {
		return "an " + noun
	}
	return "a " + noun
}

func counted(n int, noun string) string {
	if n == 0 {
		return "no " + noun + "s"
	}
	return english.Plural(n, noun, "")
}

func calleeName(method *symbol) string {
	if method.kind == constructorSymbol || method.name == "apply" && method.owner != nil {
		return method.owner.SimpleName
	}
	return method.name
}

// Signature returns the name and parameters of the method that the user's code calls at a place, or nothing.
func (r *Resolver) Signature(at source.Span) string {
	if method := r.callees[at]; method != nil {
		return r.showSignature(method)
	}
	return ""
}

// showSignature returns the name and parameters of a method, as they are written.
func (r *Resolver) showSignature(method *symbol) string {
	var out strings.Builder
	out.WriteString(calleeName(method))
	for _, list := range r.signatureOf(method).lists {
		if !list.implicit {
			out.WriteString("(" + strings.Join(mapped(list.params, r.showParameter), ", ") + ")")
		}
	}
	return out.String()
}

func (r *Resolver) showParameter(p *parameter) string {
	if node, ok := p.node.(*ast.Param); ok && node.Type != nil {
		return p.name + ": " + node.Type.Pos().Text()
	}
	return p.name + ": " + r.show(p.typ)
}

// show returns a type as Scala writes it, with _ for what is unknown.
func (r *Resolver) show(t *typ) string {
	if t == nil {
		return "_"
	}
	args := mapped(t.args, r.show)
	if params, _, ok := r.functionParts(t); ok {
		return "(" + strings.Join(args[:len(params)], ", ") + ") => " + args[len(params)]
	}
	var name string
	switch {
	case t.op == intersection:
		return strings.Join(args, " & ")
	case t.op == union:
		return strings.Join(args, " | ")
	case t.is(r.known.tuple):
		return "(" + strings.Join(args, ", ") + ")"
	case t.param != nil:
		name = t.param.name
	default:
		name = t.class.SimpleName
	}
	if len(args) == 0 {
		return name
	}
	return name + "[" + strings.Join(args, ", ") + "]"
}

func (r *Resolver) describeDefinition(c *class) string {
	if c.anonymous {
		return "this instance"
	}
	return "`" + c.SimpleName + "`"
}

func describeAbstract(c *class) string {
	if c.symbol.has(ast.Abstract) && c.kind == ast.Class {
		return "an abstract class"
	}
	return article(c.symbol.keyword())
}
