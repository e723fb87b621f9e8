package repl

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"zrepl/internal/desugar"
	"zrepl/internal/explain"
	"zrepl/internal/reference"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/parser"
)

// maxEnvValue is how many characters of each value :env shows.
const maxEnvValue = 60

func (r *REPL) env(string) error {
	definitions := r.Session().Definitions()
	if len(definitions) == 0 {
		r.println("nothing is defined yet")
	}
	for _, d := range definitions {
		line := r.OutPalette.Paint(report.Keyword, d.Keyword) + " " + r.OutPalette.Paint(report.Accent, report.Inert(d.Name))
		line += report.Inert(d.Signature)
		if d.HasValue {
			text := r.Session().ShowDefinition(d)
			if first, _, hasMore := strings.Cut(text, "\n"); hasMore {
				text = first + "…"
			}
			line += " = " + report.Inert(explain.Clip(text, maxEnvValue))
		}
		r.println(line)
	}
	return nil
}

func (r *REPL) typeOf(code string) error {
	text, diagnostics := r.Session().TypeOf(r.newEntry(code))
	if r.diagnose(diagnostics...); text == "" {
		r.failWith(session.StatusRefused)
	} else {
		r.println(report.Inert(text))
	}
	return nil
}

func (r *REPL) show(string) error {
	if r.lastValue == "" {
		return errors.New("there is no result to show yet")
	}
	r.println(report.Inert(r.lastValue))
	return nil
}

func (r *REPL) fibers(string) error {
	s := r.Session()
	r.println(explain.Fibers(s.Scheduler(), s.Sites(), r.OutPalette))
	return nil
}

func (r *REPL) cause(string) error {
	if r.lastCause == nil {
		return errors.New("nothing has failed yet")
	}
	s := r.Session()
	r.println(explain.Cause(r.lastCause, s.Sites(), s.Show, r.OutPalette))
	return nil
}

func (r *REPL) desugar(code string) error {
	tree, err := parser.Parse(r.newEntry(code))
	if err != nil {
		return err
	}
	for _, statement := range tree.Stmts {
		r.println(r.OutPalette.Code(report.Inert(desugar.Source(statement))))
	}
	return nil
}

func (r *REPL) doc(name string) error {
	text, err := reference.New().Describe(name, r.OutPalette)
	if err == nil {
		r.println(text)
	}
	return err
}

func (r *REPL) time(code string) error {
	scheduler := r.Session().Scheduler()
	began, logical, steps := time.Now(), scheduler.LogicalTime(), scheduler.Steps()
	r.enterSource(code)
	text := fmt.Sprintf("took %v, %d steps", time.Since(began).Round(10*time.Microsecond), scheduler.Steps()-steps)
	if skipped := scheduler.LogicalTime() - logical; !r.Paced && skipped > 0 {
		text += fmt.Sprintf(", %v on the instant clock", skipped)
	}
	r.println(r.OutPalette.Paint(report.Faint, text))
	return nil
}
