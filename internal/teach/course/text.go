package course

import (
	"strings"

	"zrepl/lang/source"
)

// Text is prose in a small part of Markdown. It is plain text, never markup to be trusted.
type Text []Block

// BlockKind is the shape of a Block.
type BlockKind string

// The shapes.
const (
	Paragraph BlockKind = "paragraph"
	Item      BlockKind = "item" // of a list
	Code      BlockKind = "code"
)

// Block is a piece of Text. Only Code has line breaks; in the others, backquotes enclose code.
type Block struct {
	Kind BlockKind `json:"kind"`
	Text string    `json:"text"`

	span source.Span // of the first line
}

// splitCode returns the text outside backquotes, and each piece inside them.
func splitCode(text string) (prose string, code []string) {
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 {
			code = append(code, part)
		} else {
			prose += part
		}
	}
	return prose, code
}

// section is a heading and the text below it.
type section struct {
	heading string
	span    source.Span
	text    Text
}

const fence = "```"

// sections divides a file at its headings. The first section is that of the title.
func (l *loader) sections(file *source.File) []section {
	var sections []section
	continues := false // the next line belongs to the latest block
	for n := 1; n <= file.LineCount(); n++ {
		span := file.Line(n)
		line := tidy(span.Text())
		heading, isHeading := strings.CutPrefix(line, "## ")
		if len(sections) == 0 {
			heading, isHeading = strings.CutPrefix(line, "# ")
		}
		switch {
		case line == "":
			continues = false
			continue
		case isHeading:
			sections, continues = append(sections, section{heading: heading, span: span}), false
			continue
		case len(sections) == 0:
			l.complain(span, "the file must start with a title")
			l.advise("write `# ` and the title on the first line")
			return nil
		}
		text := &sections[len(sections)-1].text
		switch item, isItem := strings.CutPrefix(line, "- "); {
		case strings.HasPrefix(line, fence):
			var code string
			code, n = l.fenced(file, n)
			*text, continues = append(*text, Block{Code, code, span}), false
		case isItem:
			*text, continues = append(*text, Block{Item, item, span}), true
		case continues:
			(*text)[len(*text)-1].Text += " " + line
		default:
			*text, continues = append(*text, Block{Paragraph, line, span}), true
		}
	}
	if len(sections) == 0 {
		l.complain(source.Span{}, "%s is empty", file.Name)
	}
	return sections
}

// fenced returns the code below the fence on a line, and the line of the fence that closes it.
func (l *loader) fenced(file *source.File, opening int) (code string, closing int) {
	var lines []string
	for n := opening + 1; n <= file.LineCount(); n++ {
		line := file.Line(n).Text()
		if tidy(line) == fence {
			return strings.Join(lines, "\n"), n
		}
		lines = append(lines, line)
	}
	l.complain(file.Line(opening), "this block of code is never closed")
	l.advise("end it with a line of three backquotes")
	return "", file.LineCount()
}

// tidy makes every space a plain one, and removes those at the ends.
func tidy(line string) string {
	return strings.TrimSpace(strings.NewReplacer(source.BOM, "", "\u00a0", " ", "\t", " ").Replace(line))
}
