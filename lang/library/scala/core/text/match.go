package text

import (
	"fmt"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// match is a scala.util.matching.Regex.Match.
type match struct {
	pattern *pattern
	text    chars
	groups  []int32 // the start and end of each, with the whole match first
}

// span is a range of UTF-16 indices. Both are absent for a group that took no part in a match.
type span struct{ start, end int }

func (m *match) span(group int) span { return span{int(m.groups[2*group]), int(m.groups[2*group+1])} }

func (m *match) numbered(t *vm.Thread, number int) span {
	if number < 0 || number > m.pattern.Groups {
		t.Throw(indexOutOfBounds, fmt.Sprint("No group ", number))
	}
	return m.span(number)
}

// named finds a group by name. The brackets are those in which Java's complaint puts the name.
func (m *match) named(t *vm.Thread, name, brackets string) span {
	number, ok := m.pattern.Names[name]
	if !ok {
		t.Throw(illegalArgument, "No group with name "+brackets[:1]+name+brackets[1:])
	}
	return m.span(number)
}

func (m *match) group(t *vm.Thread, key Value) span {
	if name, ok := vm.AsString(key); ok {
		return m.named(t, name, "<>")
	}
	return m.numbered(t, t.Int(key))
}

// expand fills in the $1 and ${name} of a replacement, in which a backslash escapes the next character.
func (m *match) expand(t *vm.Thread, replacement string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(replacement, `\$`)
		if i < 0 {
			return out.String() + replacement
		}
		out.WriteString(replacement[:i])
		marker, rest := replacement[i], replacement[i+1:]
		switch {
		case marker == '$':
			var group span
			if group, replacement = m.reference(t, rest); group.start != absent {
				t.Afford(out.Len() + group.end - group.start)
				out.WriteString(m.text.slice(group.start, group.end).String())
			}
		case rest == "":
			t.Throw(illegalArgument, "character to be escaped is missing")
		default:
			out.WriteByte(rest[0])
			replacement = rest[1:]
		}
	}
}

// reference reads the group that follows a dollar sign. A number takes as many digits as still name a group.
func (m *match) reference(t *vm.Thread, text string) (group span, rest string) {
	digitAt := func(i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }
	switch {
	case text == "":
		t.Throw(illegalArgument, "Illegal group reference: group index is missing")
	case text[0] == '{':
		name, rest, closed := strings.Cut(text[1:], "}")
		if !closed {
			t.Throw(illegalArgument, "named capturing group is missing trailing '}'")
		}
		return m.named(t, name, "{}"), rest
	case !digitAt(0):
		t.Throw(illegalArgument, "Illegal group reference")
	}
	number, size := int(text[0]-'0'), 1
	for ; digitAt(size) && number*10+int(text[size]-'0') <= m.pattern.Groups; size++ {
		number = number*10 + int(text[size]-'0')
	}
	return m.numbered(t, number), text[size:]
}

func addMatches(natives vm.Natives) {
	self := func(t *vm.Thread, v Value) *match { return vm.As[*match](t, v, "a Match") }
	core.Define(natives, "scala.util.matching.Regex.Match#", vm.Natives{
		"source":     func(t *vm.Thread, m Value) Value { return self(t, m).text.value() },
		"groupCount": func(t *vm.Thread, m Value) Value { return rt.Int(self(t, m).pattern.Groups) },
		"start":      func(t *vm.Thread, m, key Value) Value { return rt.Int(self(t, m).group(t, key).start) },
		"end":        func(t *vm.Thread, m, key Value) Value { return rt.Int(self(t, m).group(t, key).end) },
		"group": func(t *vm.Thread, m, key Value) Value {
			if group := self(t, m).group(t, key); group.start != absent {
				return self(t, m).text.slice(group.start, group.end).value()
			}
			return Value{}
		},
		"expand": func(t *vm.Thread, m, replacement Value) Value {
			return vm.String(self(t, m).expand(t, t.Text(replacement)))
		},
	})
}
