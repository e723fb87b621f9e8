// Package desugar rewrites for-comprehensions as the method calls that they stand for.
package desugar

import (
	"strconv"
	"strings"

	"zrepl/lang/parser/ast"
)

// Source returns the text of a node with every for-comprehension in it rewritten. The rest stays as it was written.
func Source(node ast.Node) string {
	var text strings.Builder
	span := node.Pos()
	done := span.Start
	ast.Inspect(node, func(inner ast.Node) bool {
		loop, isFor := inner.(*ast.For)
		if isFor {
			text.WriteString(span.File.Text[done:loop.Span.Start])
			text.WriteString(comprehension(loop, loop.Enums))
			done = loop.Span.End
		}
		return !isFor
	})
	return text.String() + span.File.Text[done:span.End]
}

// comprehension rewrites the enumerators that are left of a loop. The first is a generator.
func comprehension(loop *ast.For, enums []*ast.Enumerator) string {
	calls, binder := receiver(enums[0].Value), binderOf(enums[0].Pattern)
	if enums[0].Case {
		calls += ".withFilter { case " + binder.text + " => true; case _ => false }"
	}
	rest := enums[1:]
	for len(rest) > 0 && rest[0].Kind != ast.Generator {
		if rest[0].Kind == ast.Guard {
			calls += binder.call("withFilter", Source(rest[0].Value))
			rest = rest[1:]
			continue
		}
		// Aliases travel beside the generator's value, in a tuple.
		first := binder.namedAt(0)
		names, patterns, body := []string{first.name}, []string{binder.text}, ""
		for ; len(rest) > 0 && rest[0].Kind == ast.Alias; rest = rest[1:] {
			alias := binderOf(rest[0].Pattern)
			named := alias.namedAt(len(names))
			body += "val " + named.text + " = " + Source(rest[0].Value) + "\n"
			names, patterns = append(names, named.name), append(patterns, alias.text)
		}
		calls += first.call("map", body+tuple(names))
		binder = parameter{text: tuple(patterns)}
	}
	switch {
	case !loop.Yield && len(rest) == 0:
		return calls + binder.call("foreach", Source(loop.Body))
	case !loop.Yield:
		return calls + binder.call("foreach", comprehension(loop, rest))
	case len(rest) == 0:
		return calls + binder.call("map", Source(loop.Body))
	}
	return calls + binder.call("flatMap", comprehension(loop, rest))
}

func tuple(items []string) string { return "(" + strings.Join(items, ", ") + ")" }

// receiver returns the text of an expression, in parentheses unless a method can be selected on it as it is.
func receiver(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident, *ast.Apply, *ast.TypeApply, *ast.Tuple, *ast.Literal, *ast.Interpolation, *ast.This, *ast.For:
		return Source(e)
	case *ast.Select:
		if !e.Postfix {
			return Source(e)
		}
	}
	return "(" + Source(e) + ")"
}

// parameter is a pattern in the place of a lambda's parameter.
type parameter struct {
	text string
	name string // of the whole value, if it has one
}

func binderOf(pattern ast.Pattern) parameter {
	text := pattern.Pos().Text()
	if _, isName := pattern.(*ast.VarPattern); isName {
		return parameter{text, text}
	}
	return parameter{text: text}
}

// namedAt returns p with a name for the whole value, made from its position in a tuple if it has none.
func (p parameter) namedAt(position int) parameter {
	if p.name != "" {
		return p
	}
	name := "x$" + strconv.Itoa(position+1)
	if p.text == "_" {
		return parameter{name, name}
	}
	return parameter{name + " @ (" + p.text + ")", name}
}

// call returns the call of a method with the lambda from p to body.
func (p parameter) call(method, body string) string {
	head, isPlain := p.text+" =>", p.text == p.name || p.text == "_"
	if !isPlain {
		head = "case " + head
	}
	switch {
	case strings.Contains(body, "\n") || method == "flatMap" || method == "foreach":
		return "." + method + " { " + head + "\n  " + strings.ReplaceAll(body, "\n", "\n  ") + "\n}"
	case isPlain:
		return "." + method + "(" + head + " " + body + ")"
	}
	return "." + method + " { " + head + " " + body + " }"
}
