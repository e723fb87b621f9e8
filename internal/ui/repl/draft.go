package repl

import (
	"slices"
	"strings"

	"zrepl/lang/parser"
	"zrepl/lang/source"
)

const (
	indentStep = "  "
	// longDraft is the number of lines past which it would be too slow to parse a draft after each.
	longDraft = 100
)

// draft is an entry whose lines are still coming.
type draft struct {
	prompts prompts // that would make it a transcript
	text    strings.Builder
	indent  string // for the next line
	lines   int
	blanks  int  // at the end
	whole   bool // the last lines came in one piece
	// depth counts open brackets, line by line. It is only a guess, since strings and comments can span lines.
	depth   int
	quoted  bool // within triple quotes
	dangles bool // the last line ends in an operator
	// types holds the headers of the classes and objects that start at the margin, such as "object Main".
	types      []string
	endsInType bool
}

func (d *draft) add(text string) {
	if d.lines > 0 {
		d.text.WriteByte('\n')
	}
	d.text.WriteString(text)
	d.whole = strings.Contains(text, "\n")
	for line := range strings.SplitSeq(text, "\n") {
		if d.lines++; strings.TrimSpace(line) == "" {
			d.blanks++
			continue
		}
		if d.blanks = 0; strings.Count(line, `"""`)%2 == 1 {
			d.quoted = !d.quoted
		} else if !d.quoted {
			tokens := words(line)
			d.depth, d.dangles = d.depth+nesting(tokens), endsInOperator(tokens)
		}
		if isCode(line) && !continues(line) {
			header := typeHeader(line)
			d.types, d.endsInType = append(d.types, header), header != ""
		}
	}
}

// isOneLiner reports whether the draft is a command or a blank line, which no further line can belong to.
func (d *draft) isOneLiner() bool {
	return d.lines == 1 && (d.blanks == 1 || isCommand(strings.TrimSpace(d.text.String())) && !takesCode(d.text.String()))
}

// isContinuedBy reports whether a line that was sent together with the draft belongs to it.
// Neighbouring classes and objects stay together, since they may be companions or refer to each other.
func (d *draft) isContinuedBy(line string) bool {
	if d.whole {
		return false
	}
	header := typeHeader(line)
	return d.prompts.start(d.text.String()) || continues(line) || d.endsInType && header != "" && !slices.Contains(d.types, header)
}

// wantsMore reports whether the draft is unfinished. A person ends an indented block with a blank line,
// and gives up on anything else with two.
func (d *draft) wantsMore(typed bool) bool {
	if typed && d.blanks >= 2 && !d.whole && !d.quoted {
		return false
	}
	if !typed && d.lines > longDraft && (d.depth > 0 || d.quoted || d.dangles) {
		return true
	}
	text := d.text.String()
	if entries := d.prompts.entries(text); entries != nil {
		return isUnfinished(entries[len(entries)-1])
	}
	code, err := parseEntry(text)
	unfinished := parser.Incomplete(err)
	if !typed {
		return unfinished
	}
	shape := shapeOf(code)
	if d.indent = shape.nextIndent; d.quoted {
		d.indent = ""
	}
	return unfinished || err == nil && shape.inBlock && d.blanks == 0 && !d.whole
}

// parseEntry returns the code in an entry, and its first mistake of syntax.
func parseEntry(text string) (code string, err error) {
	if code = codeOf(text); startsWithDot(code) {
		code = "it" + code
	}
	_, err = parser.Parse(source.NewFile("", code))
	return code, err
}

func isUnfinished(text string) bool {
	if isCommand(text) && !takesCode(text) {
		return false
	}
	_, err := parseEntry(text)
	return parser.Incomplete(err)
}

// shape is what the layout of some code says about its next line.
type shape struct {
	nextIndent string
	inBlock    bool // the code ends in an indented block, outside all brackets
}

func shapeOf(code string) shape {
	lines := strings.Split(strings.TrimRight(code, " \t\n"), "\n")
	last := lines[len(lines)-1]
	s := shape{nextIndent: last[:len(last)-len(strings.TrimLeft(last, " \t"))]}
	depth, opened := 0, 0
	for i, line := range lines[:len(lines)-1] {
		tokens := words(line)
		// A val's one-line right side is whole, unless it is itself a definition.
		isShortVal := len(lines) == 2 && startsWith(tokens, "val var lazy") && !startsWith(words(last), "val var def case")
		if depth += nesting(tokens); depth == 0 && opensBlock(tokens) && !isShortVal {
			opened = i + 1
		}
	}
	s.inBlock = opened > 0 && s.nextIndent != ""
	if tokens := words(last); nesting(tokens) > 0 || opensBlock(tokens) || endsWith(tokens, "( [ {") {
		s.nextIndent += indentStep
	}
	return s
}

func opensBlock(tokens []string) bool {
	return endsWith(tokens, ": = => <- match then else do yield for try catch finally with")
}

// endsInOperator leaves out the symbols that can end a statement, as in `n!`, `???` and `import a.*`.
func endsInOperator(tokens []string) bool {
	last := len(tokens) - 1
	return last > 0 && tokens[last-1] != "." && strings.Trim(tokens[last], "+-*/%&|^<>=:~@") == ""
}

// continues reports whether a line cannot be the first of a statement.
func continues(line string) bool {
	tokens := words(line)
	return line[0] == ' ' || line[0] == '\t' || strings.HasPrefix(line, "\u00a0") || startsWithDot(line) ||
		startsWith(tokens, ") ] } else yield catch finally then match extends with *> <* <*> <&> &> <& >>> ++ && ||") ||
		len(tokens) == 2 && tokens[0] == "end"
}

func startsWithDot(text string) bool { return startsWith(words(text), ".") }

func isCode(line string) bool { return len(words(line)) > 0 }

// typeHeader returns "class Name" and the like for a line that starts such a definition, and otherwise nothing.
func typeHeader(line string) string {
	tokens := words(line)
	for startsWith(tokens, "case sealed abstract final private implicit open") {
		tokens = tokens[1:]
	}
	if len(tokens) < 2 || !startsWith(tokens, "class trait object enum") {
		return ""
	}
	return tokens[0] + " " + tokens[1]
}
