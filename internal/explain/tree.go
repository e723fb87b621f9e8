package explain

import (
	"strings"

	"zrepl/internal/report"
	"zrepl/lang/source"
)

// maxTreeLines is how many fibers, or nodes of a cause, a tree shows.
const maxTreeLines = 100

// Branch is a line of a tree. A list of them has parents first.
type Branch struct {
	Depth int
	Text  string
	Role  report.Role
	Notes []string // drawn below the text
}

// Tree draws branches, wrapped to the page.
func Tree(branches []Branch, palette report.Palette) string {
	const maxDepth = 12
	// continues[i][d] says whether a later branch at depth d belongs to the same parent.
	continues := make([][maxDepth + 1]bool, len(branches)+1)
	for i := len(branches) - 1; i > 0; i-- {
		depth := min(branches[i].Depth, maxDepth)
		copy(continues[i-1][:depth], continues[i][:depth])
		continues[i-1][depth] = true
	}
	var lines []string
	for i, b := range branches {
		first, further, depth := "", "", min(b.Depth, maxDepth)
		for d := 1; d <= depth; d++ {
			if continues[i][d] {
				first, further = further+"├─ ", further+"│  "
			} else {
				first, further = further+"└─ ", further+"   "
			}
		}
		if depth < maxDepth && continues[i][depth+1] {
			further += "│ "
		} else {
			further += "  "
		}
		for j, text := range append([]string{b.Text}, b.Notes...) {
			for _, line := range source.Wrap(source.Visible(text), source.PageWidth-source.Columns(further)) {
				if j == 0 {
					line = palette.Paint(b.Role, line)
				}
				lines, first = append(lines, palette.Paint(report.Faint, first)+line), further
			}
		}
	}
	return strings.Join(lines, "\n")
}
