package text

import (
	"errors"
	"strings"

	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// anchoring says how much of a text a match must cover.
type anchoring int

const (
	anywhere anchoring = iota
	atStart
	whole
)

// pattern is a java.util.regex.Pattern.
type pattern struct {
	source  string
	engines [whole + 1]*regexp2.Regexp // each compiled when first needed
}

// patternCache spares compiling again for each call of split, matches or replaceAll.
type patternCache struct{ bySource map[string]*pattern }

const maxCachedPatterns = 256

func compile(t *vm.Thread, source string) *pattern {
	cache := vm.State[patternCache](t)
	p := cache.bySource[source]
	if p == nil {
		p = &pattern{source: source}
		p.engine(t, anywhere)
		if cache.bySource == nil || len(cache.bySource) >= maxCachedPatterns {
			cache.bySource = map[string]*pattern{}
		}
		cache.bySource[source] = p
	}
	return p
}

func (p *pattern) engine(t *vm.Thread, anchor anchoring) *regexp2.Regexp {
	if p.engines[anchor] == nil {
		// The line break ends any comment that the pattern ends in, and under (?x) means nothing itself.
		group := `\A(?:` + translate(p.source) + "(?x)\n)"
		expression := [...]string{anywhere: translate(p.source), atStart: group, whole: group + `\z`}[anchor]
		engine, err := regexp2.Compile(expression, regexp2.OptionMaintainCaptureOrder())
		if err != nil {
			description, index := explainSyntax(p.source, err)
			t.Raise(t.Static("java.util.regex.PatternSyntaxException", vm.String(description), vm.String(p.source), rt.Int(index)))
		}
		p.engines[anchor] = engine
	}
	return p.engines[anchor]
}

// explainSyntax words the commonest mistakes as Java does. The index is -1 where it is not known.
func explainSyntax(source string, err error) (description string, index int) {
	if problem, ok := errors.AsType[*syntax.Error](err); ok {
		switch length := len(vm.Units(source)); {
		case problem.Code == syntax.ErrMissingParen:
			return "Unclosed group", length
		case problem.Code == syntax.ErrUnterminatedBracket:
			return "Unclosed character class", length - 1
		case strings.IndexAny(source, "*+?") == 0:
			return "Dangling meta character '" + source[:1] + "'", 0
		}
	}
	description, _, _ = strings.Cut(strings.TrimPrefix(err.Error(), "error parsing regexp: "), " in `")
	return description, -1
}

// matches hands each match in a String to visit, until that returns false.
func (p *pattern) matches(t *vm.Thread, anchor anchoring, subject Value, visit func(*match) bool) {
	text := charsOf(t, subject)
	if _, isBuilder := subject.Ref().(*builder); isBuilder {
		text = charsOf(t, text.value())
	}
	runes, indices := codePoints(text)
	err := p.engine(t, anchor).FindRunesMatches(runes, 0, func(view regexp2.MatchView) bool {
		found := &match{p, text, make([]span, view.GroupCount())}
		for group := range found.groups {
			switch start, length, ok := view.GroupRange(group); {
			case !ok:
				found.groups[group] = span{absent, absent}
			case indices == nil:
				found.groups[group] = span{start, start + length}
			default:
				found.groups[group] = span{indices[start], indices[start+length]}
			}
		}
		return visit(found)
	})
	if err != nil {
		t.Stop(vm.Limit, "the regular expression "+p.source+" has too many choices to go back to on this text", "")
	}
}

func (p *pattern) find(t *vm.Thread, anchor anchoring, subject Value) (first Value, found bool) {
	p.matches(t, anchor, subject, func(m *match) bool {
		first, found = rt.Of(m), true
		return false
	})
	return first, found
}

// replace substitutes for the first matches, up to a count.
func (p *pattern) replace(t *vm.Thread, subject Value, replacement string, count int) Value {
	var out strings.Builder
	text, done := charsOf(t, subject), 0
	p.matches(t, anywhere, subject, func(m *match) bool {
		out.WriteString(text.slice(done, m.groups[0].start).String())
		out.WriteString(m.expand(t, replacement))
		t.Afford(out.Len())
		done, count = m.groups[0].end, count-1
		return count > 0
	})
	return vm.String(out.String() + text.slice(done, text.length()).String())
}

// split follows Java: a limit above zero bounds the number of pieces, and zero drops the empty ones at the end.
func split(t *vm.Thread, subject, regex, limitArg Value) Value {
	text, source, limit := charsOf(t, subject), t.Text(regex), t.Int(limitArg)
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
	if source != "" && !strings.ContainsAny(source, `.$|()[{^?*+\`) {
		literal := charsOf(t, regex)
		for at := text.indexOf(literal, 0); at >= 0 && cut(span{at, at + literal.length()}); {
			at = text.indexOf(literal, done)
		}
	} else {
		compile(t, source).matches(t, anywhere, subject, func(m *match) bool { return cut(m.groups[0]) })
	}
	pieces = append(pieces, text.slice(done, text.length()).value())
	for limit == 0 && done > 0 && len(pieces) > 0 && t.Text(pieces[len(pieces)-1]) == "" {
		pieces = pieces[:len(pieces)-1]
	}
	return core.Seq(pieces)
}

func addPatterns(natives vm.Natives) {
	finder := func(anchor anchoring) func(*vm.Thread, Value, Value) Value {
		return func(t *vm.Thread, p, subject Value) Value {
			return core.Option(p.Ref().(*pattern).find(t, anchor, subject))
		}
	}
	natives["java.lang.String#pieces"] = split
	natives["java.util.regex.Pattern.of"] = func(t *vm.Thread, source Value) Value { return rt.Of(compile(t, t.Text(source))) }
	core.Define(natives, "java.util.regex.Pattern#", vm.Natives{
		"pattern":     func(_ *vm.Thread, p Value) Value { return vm.String(p.Ref().(*pattern).source) },
		"firstMatch":  finder(anywhere),
		"prefixMatch": finder(atStart),
		"wholeMatch":  finder(whole),
		"allMatches": func(t *vm.Thread, p, subject Value) Value {
			var all []Value
			p.Ref().(*pattern).matches(t, anywhere, subject, func(m *match) bool {
				all = append(all, rt.Of(m))
				return true
			})
			return core.Seq(all)
		},
		"replace": func(t *vm.Thread, p, subject, replacement, count Value) Value {
			return p.Ref().(*pattern).replace(t, subject, t.Text(replacement), t.Int(count))
		},
		"groupCount": func(t *vm.Thread, p Value) Value {
			return rt.Int(len(p.Ref().(*pattern).engine(t, anywhere).GetGroupNumbers()) - 1)
		},
	})
	addMatches(natives)
}
