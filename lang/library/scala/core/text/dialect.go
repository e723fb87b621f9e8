package text

import (
	"fmt"
	"strings"
	"unicode"
)

// dialect rewrites a regular expression from Java's dialect into the engine's, which is .NET's. The two differ
// in what the named classes and the dot cover, and in how classes nest and intersect.
type dialect struct {
	rest string
	// dotAll is whether the last inline flags that named s turned it on.
	dotAll bool
}

const (
	lineEnds     = `\n\r\u0085\u2028\u2029`
	anyCharacter = `[\s\S]`
)

func translate(source string) string {
	d := dialect{rest: source}
	var out strings.Builder
	for d.rest != "" {
		switch {
		case d.skip(`\Q`):
			out.WriteString(d.quoted())
		case d.skip("["):
			out.WriteString(d.class())
		case d.skip("."):
			out.WriteString(d.dot())
		case strings.HasPrefix(d.rest, "(?"):
			flags := d.rest[2 : len(d.rest)-len(strings.TrimLeft(d.rest[2:], "dimsuxU-"))]
			if on, off, _ := strings.Cut(flags, "-"); strings.Contains(flags, "s") {
				d.dotAll = strings.Contains(on, "s") && !strings.Contains(off, "s")
			}
			d.rest = d.rest[2+len(flags):]
			out.WriteString("(?" + strings.NewReplacer("d", "", "u", "", "U", "").Replace(flags))
		default:
			if members, negated, ok := d.namedClass(); ok {
				out.WriteString(bracket(members, negated))
			} else {
				out.WriteString(d.atom())
			}
		}
	}
	return out.String()
}

func (d *dialect) dot() string {
	if d.dotAll {
		return anyCharacter
	}
	return bracket(lineEnds, true)
}

func (d *dialect) skip(prefix string) (found bool) {
	d.rest, found = strings.CutPrefix(d.rest, prefix)
	return found
}

// atom passes on one byte, or an escape.
func (d *dialect) atom() string {
	size := 1
	if d.rest[0] == '\\' && len(d.rest) > 1 {
		size = 2
	}
	atom := d.rest[:size]
	if d.rest = d.rest[size:]; atom == `\_` {
		return "_"
	}
	return atom
}

// quoted escapes the text up to \E.
func (d *dialect) quoted() string {
	var literal string
	literal, d.rest, _ = strings.Cut(d.rest, `\E`)
	var out strings.Builder
	for _, r := range literal {
		if r <= unicode.MaxASCII {
			fmt.Fprintf(&out, `\x%02x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// namedClass reads an escape such as \d or \p{Alpha}, and gives its members as they are written in brackets.
func (d *dialect) namedClass() (members string, negated, ok bool) {
	if len(d.rest) < 2 || d.rest[0] != '\\' {
		return "", false, false
	}
	letter, rest := rune(d.rest[1]), d.rest[2:]
	name := string(unicode.ToLower(letter))
	if name == "p" && strings.HasPrefix(rest, "{") {
		name, rest, _ = strings.Cut(rest[1:], "}")
		if members = classMembers(name); members == "" {
			members = `\p{` + strings.TrimPrefix(name, "Is") + "}"
		}
	} else if members = classMembers(name); members == "" {
		return "", false, false
	}
	d.rest = rest
	return members, unicode.IsUpper(letter), true
}

func classMembers(name string) string {
	switch name {
	case "d", "Digit":
		return "0-9"
	case "w":
		return "a-zA-Z_0-9"
	case "s", "Space":
		return `\x20\t-\r`
	case "h":
		return `\t\p{Zs}`
	case "v":
		return lineEnds + `\x0b\f`
	case "Lower":
		return "a-z"
	case "Upper":
		return "A-Z"
	case "Alpha":
		return "a-zA-Z"
	case "Alnum":
		return "a-zA-Z0-9"
	case "XDigit":
		return "0-9a-fA-F"
	case "Punct":
		return `!-/:-@\[-\x60{-~`
	case "Graph":
		return "!-~"
	case "Print":
		return `\x20-~`
	case "Blank":
		return `\x20\t`
	case "Cntrl":
		return `\x00-\x1f\x7f`
	case "ASCII":
		return `\x00-\x7f`
	case "IsAlphabetic", "IsLetter":
		return `\p{L}`
	}
	return ""
}

func bracket(members string, negated bool) string {
	if negated {
		return "[^" + members + "]"
	}
	return "[" + members + "]"
}

// class translates the rest of a class in brackets. An intersection becomes a lookahead.
func (d *dialect) class() string {
	negated := d.skip("^")
	members, nested := d.union()
	if len(nested) == 0 && d.skip("]") {
		return bracket(members, negated)
	}
	expression := alternatives(members, nested)
	for d.skip("&&") {
		expression = "(?=" + alternatives(d.union()) + ")" + expression
	}
	switch {
	case !d.skip("]"):
		return "["
	case negated:
		return "(?:(?!" + expression + ")" + anyCharacter + ")"
	}
	return "(?:" + expression + ")"
}

// union reads the members of a class, up to its end or an intersection, and the classes that are nested in it.
func (d *dialect) union() (members string, nested []string) {
	if d.skip("]") {
		members = `\]`
	}
	for d.rest != "" && d.rest[0] != ']' && !strings.HasPrefix(d.rest, "&&") {
		named, negated, isNamed := d.namedClass()
		switch {
		case isNamed && negated:
			nested = append(nested, bracket(named, true))
		case isNamed:
			members += named
		case d.skip("["):
			nested = append(nested, d.class())
		case d.skip(`\Q`):
			members += d.quoted()
		case d.skip("^"):
			members += `\^`
		default:
			members += d.atom()
		}
		// A hyphen next to a named class is no range.
		if isNamed && d.skip("-") {
			members += `\-`
		}
	}
	return members, nested
}

func alternatives(members string, nested []string) string {
	if members != "" {
		nested = append(nested, bracket(members, false))
	}
	return "(?:" + strings.Join(nested, "|") + ")"
}
