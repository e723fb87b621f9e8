package course

import (
	"strings"

	"zrepl/lang/source"
)

// block is a paragraph or an item of a list, on one line. The outline, the choices and the bans are read as blocks.
type block struct {
	isItem bool
	text   string
	span   source.Span // of the first line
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
	text    string // as Markdown
	blocks  []block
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
			if continues = false; len(sections) > 0 && sections[len(sections)-1].text != "" {
				sections[len(sections)-1].text += "\n"
			}
			continue
		case isHeading:
			sections, continues = append(sections, section{heading: heading, span: span}), false
			continue
		case len(sections) == 0:
			l.complain(span, "the file must start with a title")
			l.advise("write `# ` and the title on the first line")
			return nil
		}
		current, first := &sections[len(sections)-1], n
		switch item, isItem := strings.CutPrefix(line, "- "); {
		case strings.HasPrefix(line, fence):
			n = l.closingFence(file, n)
			current.blocks, continues = append(current.blocks, block{span: span}), false
		case continues && !isItem:
			current.blocks[len(current.blocks)-1].text += " " + line
		default:
			current.blocks, continues = append(current.blocks, block{isItem, item, span}), true
		}
		for ; first <= n; first++ {
			current.text += plainSpaces(file.Line(first).Text()) + "\n"
		}
	}
	if len(sections) == 0 {
		l.complain(source.Span{}, "%s is empty", file.Name)
	}
	return sections
}

// closingFence returns the line that ends the block of code which a line opens.
func (l *loader) closingFence(file *source.File, opening int) int {
	for n := opening + 1; n <= file.LineCount(); n++ {
		if tidy(file.Line(n).Text()) == fence {
			return n
		}
	}
	l.complain(file.Line(opening), "this block of code is never closed")
	l.advise("end it with a line of three backquotes")
	return file.LineCount()
}

// plainSpaces undoes what word processors leave behind.
func plainSpaces(line string) string {
	return strings.NewReplacer(source.BOM, "", "\u00a0", " ").Replace(line)
}

// tidy makes every space a plain one, and removes those at the ends.
func tidy(line string) string {
	return strings.TrimSpace(strings.ReplaceAll(plainSpaces(line), "\t", " "))
}
