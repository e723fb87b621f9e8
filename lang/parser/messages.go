package parser

import (
	"strings"
	"unicode/utf8"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

const (
	casesHint     = "write `value match { case pattern => result }`"
	parameterHint = "a parameter is written `name: Type`, with commas between parameters"
	yieldHint     = "add `yield` and a value after the steps, such as `yield ()`"
	curlyQuotes   = "“”„‟‘’‚‛«»´"
)

// unsupported names a feature, in the plural, that is valid Scala.
func unsupported(at source.Span, features string) *source.Diagnostic {
	return source.Errorf(at, "%s are valid Scala, but zrepl does not support them", features)
}

// notText explains a file that has zero bytes. In UTF-16, most characters of a program have one.
func notText(at source.Span, text string) *source.Diagnostic {
	if strings.Count(text, "\x00") > len(text)/3 && !strings.Contains(text, "\x00\x00") {
		return source.Errorf(at, "this file seems to be UTF-16 without a byte order mark").WithHint("save it as UTF-8")
	}
	return source.Errorf(at, "this is a binary file, not program text").WithHint("zrepl runs source files, such as .z and .scala files")
}

func strayCharacter(at source.Span, r rune) *source.Diagnostic {
	switch {
	case strings.ContainsRune(curlyQuotes, r):
		return source.Errorf(at, "%c is a curly quote, as word processors and web pages make", r).
			WithHint(`retype it as a straight quote: " around text, ' around one character`)
	case strings.ContainsRune("–—−‐‑", r):
		return source.Errorf(at, "%c is a typographic dash, not a minus sign", r).WithHint("retype it as `-`")
	case r == '…':
		return elision(at)
	case r == utf8.RuneError:
		return source.Errorf(at, "this is not valid UTF-8 text").WithHint("it may be in Windows-1252 or another old encoding; save it as UTF-8")
	}
	return source.Errorf(at, "the character %#U can only be used in a string or a comment", r)
}

func elision(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "these dots stand for code that was left out").WithHint("fill it in, or write `???` to leave it for later")
}

func unclosedString(at source.Span) *source.Diagnostic {
	d := source.Errorf(at, "this string has no closing quote on its line")
	if strings.ContainsAny(at.Text(), curlyQuotes) {
		return d.WithHint(`a curly quote does not close a string: retype it as "`)
	}
	if strings.Contains(at.Text(), `$"`) {
		return d.WithHint("`$\"` is a quote inside the string; write `$$` for a dollar sign")
	}
	return d.WithHint(`end it with ", or use """ at both ends for a string of several lines`)
}

func notOneCharacter(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "single quotes must hold exactly one character").WithHint("for text, use double quotes")
}

func notANumber(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "this is neither a number nor a name").
		WithHint("a name cannot start with a digit; a duration is written `5.seconds`, or with one of ns, us, ms, s, m and h, as in `5s`")
}

func reservedWord(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "`%s` is a reserved word, so it cannot be a name", at.Text()).
		WithHint("choose another name, or put this one in backquotes")
}

func strayCase(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "`case` cannot be used here").
		WithHint("cases go in braces of their own, as in `x match { case ... }` or `xs.map { case ... }`")
}

func bareSuper(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "`super` must be followed by `.` and the name of a member").
		WithHint("arguments for a parent's constructor go after `extends`, as in `extends Parent(x)`")
}

func notAssignable(target ast.Expr, equals source.Span) *source.Diagnostic {
	d := source.Errorf(equals, "what is on the left of this `=` cannot be assigned to")
	switch target.(type) {
	case *ast.Typed, *ast.Tuple, *ast.Select:
		return d.WithHint("to define names, put `val` or `var` in front")
	}
	return d.WithHint("to compare two values, write `==`")
}
