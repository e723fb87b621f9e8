package learn

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tables "github.com/yuin/goldmark/v2/extension/ast"

	"zrepl/internal/report"
	"zrepl/internal/teach/markdown"
	"zrepl/lang/source"
)

// text shows Markdown.
func (p page) text(text string) {
	r := renderer{p, []byte(text)}
	if lines := r.blocks(markdown.Parse(r.source), source.PageWidth, true); lines != nil {
		p.line("\n" + strings.Join(lines, "\n"))
	}
}

// renderer turns the tree of a text into lines.
type renderer struct {
	page
	source []byte
}

// minWidth is the room that text gets however deeply it is nested.
const minWidth = 20

func (r renderer) blocks(parent ast.Node, width int, spaced bool) (lines []string) {
	for node := range parent.Children() {
		block := r.block(node, max(width, minWidth))
		if spaced && lines != nil && block != nil {
			lines = append(lines, "")
		}
		lines = append(lines, block...)
	}
	return lines
}

func (r renderer) block(node ast.Node, width int) []string {
	switch node := node.(type) {
	case *ast.Paragraph:
		return wrap(r.inline(node, plain), width)
	case *ast.Heading:
		return wrap(r.inline(node, r.painter(report.Strong)), width)
	case *ast.CodeBlock:
		text := strings.TrimSuffix(node.Value.Str(r.source), "\n")
		return beside("  ", "  ", strings.Split(r.palette.Code(report.Inert(text)), "\n"))
	case *ast.Blockquote:
		bar := r.palette.Paint(report.Faint, "│") + " "
		return beside(bar, bar, r.blocks(node, width-2, true))
	case *ast.ThematicBreak:
		return []string{r.palette.Paint(report.Faint, strings.Repeat("─", width))}
	case *ast.List:
		return r.list(node, width)
	case *tables.Table:
		return r.table(node, width)
	}
	return nil // the definition of a link
}

func (r renderer) list(list *ast.List, width int) (lines []string) {
	number := list.Start
	for item := range list.Children() {
		marker := "  • "
		if list.IsOrdered() {
			marker = "  " + strconv.Itoa(number) + ". "
		}
		if number++; !list.IsTight && lines != nil {
			lines = append(lines, "")
		}
		lines = append(lines, hanging(marker, r.blocks(item, width-source.Columns(marker), !list.IsTight))...)
	}
	return lines
}

// table narrows its widest columns until it fits, and wraps their cells.
func (r renderer) table(table *tables.Table, width int) (lines []string) {
	const gap, minColumn = 2, 8
	rows := r.rows(table)
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], source.Columns(unpainted(cell)), 1)
		}
	}
	excess := -width
	for _, column := range widths {
		excess += gap + column
	}
	for ; excess > 0 && slices.Max(widths) > minColumn; excess-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	rule := make([][]span, len(widths))
	for i, column := range widths {
		rule[i] = []span{{text: strings.Repeat("─", column), paint: r.painter(report.Faint)}}
	}
	for _, row := range slices.Insert(rows, 1, rule) {
		var texts []string
		var used []int
		left := gap
		for i, cell := range row {
			for n, line := range breakLines(cell, widths[i]) {
				if n == len(texts) {
					texts, used = append(texts, ""), append(used, 0)
				}
				texts[n] += strings.Repeat(" ", max(left-used[n], 1)) + painted(line)
				used[n] = left + source.Columns(unpainted(line))
			}
			left += widths[i] + gap
		}
		lines = append(lines, texts...)
	}
	return lines
}

// rows returns the cells of each row of a table, starting with its header.
func (r renderer) rows(parent ast.Node) (rows [][][]span) {
	for node := range parent.Children() {
		paint := plain
		switch node.(type) {
		case *tables.TableBody:
			rows = append(rows, r.rows(node)...)
			continue
		case *tables.TableHeader:
			paint = r.painter(report.Strong)
		}
		var cells [][]span
		for cell := range node.Children() {
			cells = append(cells, r.inline(cell, paint))
		}
		rows = append(rows, cells)
	}
	return rows
}

func (r renderer) inline(parent ast.Node, paint func(string) string) (spans []span) {
	for node := range parent.Children() {
		switch node := node.(type) {
		case *ast.Text:
			text := node.Value.Value(r.source)
			if node.SoftLineBreak() || node.HardLineBreak() {
				text += " "
			}
			spans = append(spans, span{text: text, paint: paint})
		case *ast.CodeSpan:
			spans = append(spans, r.code(strings.ReplaceAll(node.Value.Value(r.source), "\n", " ")))
		case *ast.AutoLink:
			spans = append(spans, span{text: node.Label.Value(r.source), paint: paint})
		case *ast.Link:
			spans = append(append(spans, r.inline(node, paint)...), span{text: " (" + node.Destination.Value(r.source) + ")", paint: paint})
		case *ast.Emphasis, *ast.Strong:
			spans = append(spans, r.inline(node, r.painter(report.Strong))...)
		default: // an image, of which a terminal shows the description
			spans = append(spans, r.inline(node, paint)...)
		}
	}
	return spans
}
