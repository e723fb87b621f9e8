package text

import (
	"errors"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	"zrepl/lang/library/scala/core/text/regex"
	rt "zrepl/runtime"
)

// pattern is a java.util.regex.Pattern.
type pattern struct {
	*regex.Pattern
	source string
}

type patternKey struct {
	source string
	flags  regex.Flags
}

// patternCache spares compiling again for each call of split, matches or replaceAll.
type patternCache struct{ compiled map[patternKey]*pattern }

const maxCachedPatterns = 256

func compile(t *vm.Thread, source Value, flags regex.Flags) *pattern {
	cache, key := vm.State[patternCache](t), patternKey{t.Text(source), flags}
	if p := cache.compiled[key]; p != nil {
		return p
	}
	compiled, err := regex.Compile(codePoints(charsOf(t, source)), flags)
	if problem, ok := errors.AsType[*regex.Error](err); ok {
		if problem.Unsupported {
			t.Stop(vm.Unsupported, "zrepl does not have "+problem.Description+" in regular expressions", "")
		}
		t.Raise(t.Static("java.util.regex.PatternSyntaxException", vm.String(problem.Description), source, rt.Int(problem.Index)))
	}
	if cache.compiled == nil || len(cache.compiled) >= maxCachedPatterns {
		cache.compiled = map[patternKey]*pattern{}
	}
	cache.compiled[key] = &pattern{compiled, key.source}
	return cache.compiled[key]
}

// search is a pattern at work on a text.
type search struct {
	*pattern
	text    chars
	matcher *regex.Matcher
}

func (p *pattern) in(t *vm.Thread, subject Value) search {
	text := charsOf(t, subject)
	if _, isBuilder := subject.Ref().(*builder); isBuilder {
		text = charsOf(t, text.value())
	}
	return p.over(t, text)
}

func (p *pattern) over(t *vm.Thread, text chars) search {
	return search{p, text, p.Matcher(regex.Text{ASCII: text.ascii, Wide: text.wide}, t.Burn)}
}

// find returns nil if there is no match.
func (s search) find(t *vm.Thread, anchoring regex.Anchoring, from, previous int) *match {
	groups, err := s.matcher.Find(anchoring, from, previous)
	if err != nil {
		t.Stop(vm.Limit, "the regular expression "+s.source+" has too many choices to go back to on this text", "")
	}
	if groups == nil {
		return nil
	}
	return &match{s.pattern, s.text, groups}
}

// after finds the match that follows another.
func (s search) after(t *vm.Thread, last span) *match {
	return s.find(t, regex.Anywhere, max(last.end, last.start+1), last.end)
}

// matches hands each match in a String to visit, until that returns false.
func (p *pattern) matches(t *vm.Thread, subject Value, visit func(*match) bool) {
	s := p.in(t, subject)
	for m := s.find(t, regex.Anywhere, 0, 0); m != nil && visit(m); {
		m = s.after(t, m.span(0))
	}
}

// replace substitutes for the first matches, up to a count.
func (p *pattern) replace(t *vm.Thread, subject Value, replacement string, count int) Value {
	var out strings.Builder
	text, done := charsOf(t, subject), 0
	p.matches(t, subject, func(m *match) bool {
		out.WriteString(text.slice(done, m.span(0).start).String())
		out.WriteString(m.expand(t, replacement))
		t.Afford(out.Len())
		done, count = m.span(0).end, count-1
		return count > 0
	})
	return vm.String(out.String() + text.slice(done, text.length()).String())
}

// split follows Java: a limit above zero bounds the number of pieces, and zero drops the empty ones at the end.
func split(t *vm.Thread, subject, separator, limitArg Value) Value {
	text, limit := charsOf(t, subject), t.Int(limitArg)
	pieces, done := make([]Value, 0, 8), 0
	cut := func(separator span) bool {
		if limit > 0 && len(pieces) == limit-1 {
			return false
		}
		if separator.end > 0 {
			pieces, done = append(pieces, text.slice(done, separator.start).value()), separator.end
		}
		return true
	}
	p, isCompiled := separator.Ref().(*pattern)
	if !isCompiled && (t.Text(separator) == "" || strings.ContainsAny(t.Text(separator), `.$|()[{^?*+\`)) {
		p = compile(t, separator, 0)
	}
	if p != nil {
		p.matches(t, subject, func(m *match) bool { return cut(m.span(0)) })
	} else {
		literal := charsOf(t, separator)
		for at := text.indexOf(literal, 0); at >= 0 && cut(span{at, at + literal.length()}); {
			at = text.indexOf(literal, done)
		}
	}
	pieces = append(pieces, text.slice(done, text.length()).value())
	for limit == 0 && done > 0 && len(pieces) > 0 && t.Text(pieces[len(pieces)-1]) == "" {
		pieces = pieces[:len(pieces)-1]
	}
	return core.Seq(pieces)
}

func addPatterns(natives vm.Natives) {
	self := func(p Value) *pattern { return p.Ref().(*pattern) }
	option := func(m *match) Value { return core.Option(rt.Of(m), m != nil) }
	finder := func(anchoring regex.Anchoring) func(*vm.Thread, Value, Value) Value {
		return func(t *vm.Thread, p, subject Value) Value {
			return option(self(p).in(t, subject).find(t, anchoring, 0, 0))
		}
	}
	natives["java.lang.String#pieces"] = split
	natives["java.util.regex.Pattern.of"] = func(t *vm.Thread, source, flags Value) Value {
		return rt.Of(compile(t, source, regex.Flags(t.Int(flags))))
	}
	natives["scala.util.matching.Regex.Match#following"] = func(t *vm.Thread, last Value) Value {
		m := last.Ref().(*match)
		return option(m.pattern.over(t, m.text).after(t, m.span(0)))
	}
	core.Define(natives, "java.util.regex.Pattern#", vm.Natives{
		"pattern":     func(_ *vm.Thread, p Value) Value { return vm.String(self(p).source) },
		"flags":       func(_ *vm.Thread, p Value) Value { return rt.Int(int(self(p).Flags)) },
		"groupCount":  func(_ *vm.Thread, p Value) Value { return rt.Int(self(p).Groups) },
		"prefixMatch": finder(regex.AtStart),
		"wholeMatch":  finder(regex.Whole),
		"firstMatch": func(t *vm.Thread, p, subject, from Value) Value {
			return option(self(p).in(t, subject).find(t, regex.Anywhere, t.Int(from), t.Int(from)))
		},
		"replace": func(t *vm.Thread, p, subject, replacement, count Value) Value {
			return self(p).replace(t, subject, t.Text(replacement), t.Int(count))
		},
	})
	addMatches(natives)
}
