package text

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	"zrepl/lang/library/scala/core/number"
	rt "zrepl/runtime"
)

func addStrings(natives vm.Natives) {
	core.Define(natives, "java.lang.String#", vm.Natives{
		"+":        concatenate,
		"repeat":   repeat,
		"replace":  replace,
		"hashCode": func(t *vm.Thread, s Value) Value { return rt.Int(int(t.Hash(s))) },
		"equals":   func(t *vm.Thread, s, other Value) Value { return rt.Bool(t.Equal(s, other)) },
		"compare":  func(t *vm.Thread, s, other Value) Value { return rt.Int(core.Compare(t, Value{}, s, other)) },

		"toUpperCase":   changeCase(strings.ToUpper, cases.Upper),
		"toLowerCase":   changeCase(strings.ToLower, cases.Lower),
		"caseFolded":    transform(func(s string) string { return strings.Map(foldCase, s) }),
		"trim":          transform(number.Trim),
		"stripLeading":  transform(func(s string) string { return strings.TrimLeftFunc(s, number.IsWhitespace) }),
		"stripTrailing": transform(func(s string) string { return strings.TrimRightFunc(s, number.IsWhitespace) }),
	})
	natives["java.lang.String.new"] = func(t *vm.Thread, source, details Value) Value {
		return t.Static("java.lang.String.construct", source, details)
	}
}

func transform(change func(string) string) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, s Value) Value { return vm.String(change(t.Text(s))) }
}

// changeCase follows Unicode's full rules, by which a letter may become several, wherever the text is not ASCII.
func changeCase(ascii func(string) string, full func(language.Tag, ...cases.Option) cases.Caser) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, s Value) Value {
		if text, ok := s.Ref().(string); ok {
			return rt.Of(ascii(text))
		}
		return vm.String(full(language.Und).String(t.Text(s)))
	}
}

func foldCase(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }

func concatenate(t *vm.Thread, s, other Value) Value {
	first, second := t.Text(s), t.Show(other)
	t.Afford(len(first) + len(second))
	return vm.String(first + second)
}

func repeat(t *vm.Thread, s, times Value) Value {
	text, count := t.Text(s), t.Int(times)
	if count < 0 {
		t.Throw(illegalArgument, fmt.Sprint("count is negative: ", count))
	}
	t.Afford(len(text) * count)
	return vm.String(strings.Repeat(text, count))
}

func replace(t *vm.Thread, s, target, replacement Value) Value {
	text, old, substitute := t.Text(s), soughtChars(t, target).String(), soughtChars(t, replacement).String()
	t.Afford(len(text) + strings.Count(text, old)*(len(substitute)-len(old)))
	return vm.String(strings.ReplaceAll(text, old, substitute))
}
