package explain

import (
	"strings"

	"zrepl/internal/report"
	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// Cause draws a cause as a tree, given how to show the value of a leaf.
func Cause(cause *rt.Cause, sites *ir.Sites, show func(rt.Value) string, palette report.Palette) string {
	var lines []string
	var draw func(c *rt.Cause, first, further string)
	draw = func(c *rt.Cause, first, further string) {
		label := [...]string{"Empty", "Fail", "Die", "Interrupt", "Then", "Both", "Stackless"}[c.Kind]
		if c.IsLeaf() {
			label = palette.Paint(report.Bad, label) + " " + report.Inert(show(c.Value)) + palette.Paint(report.Faint, at(c.Trace.Site, sites))
		}
		lines = append(lines, first+label)
		switch {
		case c.Right != nil:
			draw(c.Left, further+"├─ ", further+"│  ")
			draw(c.Right, further+"└─ ", further+"   ")
		case c.Left != nil:
			draw(c.Left, further+"└─ ", further+"   ")
		}
	}
	draw(cause, "", "")
	return strings.Join(lines, "\n")
}
