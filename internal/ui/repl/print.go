package repl

import (
	"fmt"
	"io"

	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/source"
)

// A value that is longer than this is shortened for a person.
const (
	maxValueLength = 2000
	maxValueLines  = 40
)

func (r *REPL) printValue(shown session.Shown) {
	text, rest, annotation := shown.Text, "", ""
	if r.lastValue = text; r.Interactive {
		text, rest = shorten(text)
	}
	if r.ShowTypes && shown.Type != "" {
		annotation = r.OutPalette.Paint(report.Faint, ": "+report.Inert(shown.Type))
	}
	switch text = report.Inert(text); {
	case shown.Name != "":
		text = r.OutPalette.Paint(report.Accent, report.Inert(shown.Name)) + " = " + text
	case shown.Exit == nil:
	case shown.Exit.Cause() == nil:
		text = r.OutPalette.Paint(report.Good, text)
	default:
		text = r.OutPalette.Paint(report.Bad, text)
	}
	r.println(text + r.OutPalette.Paint(report.Faint, rest) + annotation)
}

func shorten(text string) (start, rest string) {
	characters, lines := 0, 0
	for offset, character := range text {
		if character == '\n' {
			lines++
		}
		if characters++; characters > maxValueLength || lines == maxValueLines {
			return text[:offset], fmt.Sprintf("… (%d more bytes; :show prints all)", len(text)-offset)
		}
	}
	return text, ""
}

// println prints on a line of its own, even if the program has left one unfinished.
func (r *REPL) println(text string) {
	r.out.finishLine()
	_, _ = r.out.WriteString(text + "\n") // Like the program's own printing, this never fails.
}

func (r *REPL) diagnose(diagnostics ...*source.Diagnostic) {
	if len(diagnostics) > 0 && r.Interactive {
		r.out.finishLine()
	}
	r.ErrPalette.Write(r.World.Err, diagnostics...)
}

// lineWriter knows whether its last line is finished.
type lineWriter struct {
	to      io.Writer
	midLine bool
}

func (w *lineWriter) Write(data []byte) (int, error) { return w.WriteString(string(data)) }

func (w *lineWriter) WriteString(text string) (int, error) {
	if text != "" {
		w.midLine = text[len(text)-1] != '\n'
	}
	return io.WriteString(w.to, text)
}

func (w *lineWriter) finishLine() {
	if w.midLine {
		_, _ = w.WriteString("\n")
	}
}
