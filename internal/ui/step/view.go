package step

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"zrepl/internal/explain"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// The view shows so many fibers, and so many finalizers of each.
const (
	maxFibers     = 12
	maxFinalizers = 4
)

func (s *Stepper) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(s.Out, format, args...) // Like the program's own printing, this never fails.
}

// show writes what has happened since the last time, and then where each fiber stands.
func (s *Stepper) show() {
	r, paint := s.run, s.Palette.Paint
	for _, l := range r.narrator.take() {
		if l.printed {
			s.printf("%s%s\n", paint(report.Accent, "┃ "), paint(report.Strong, report.Inert(l.text)))
		} else {
			s.printf("%s\n", paint(l.role, "· "+l.text))
		}
	}
	if r.isEnded() {
		s.Palette.Write(s.Out, r.outcome.Diagnostics...)
		s.printf("\n%s %s\n", s.describeEnd(), paint(report.Faint, "`b` goes back, `r` restarts and `q` quits."))
		return
	}
	s.printf("\n%s\n", paint(report.Faint, fmt.Sprintf("step %d, at %s", r.steps, explain.Duration(r.Scheduler().LogicalTime()))))
	count, next := 0, r.proposed()
	for f := range r.Scheduler().Fibers() {
		if count++; count <= maxFibers || f == next {
			s.showFiber(f, f == next)
		}
	}
	if count > maxFibers {
		s.printf("  %s\n", paint(report.Faint, fmt.Sprintf("%d fibers in all", count)))
	}
	if deadline, sleeps := r.Scheduler().NextDeadline(); next == nil && sleeps {
		s.printf("%s\n", paint(report.Faint, fmt.Sprintf("No fiber is ready. Enter moves the clock to %s.", explain.Duration(deadline))))
	} else if r.outcome != nil {
		s.Palette.Write(s.Out, r.outcome.Diagnostics...)
		s.printf("%s\n", paint(report.Faint, "`i N` interrupts a fiber, and `b` goes back."))
	}
}

func (s *Stepper) describeEnd() string {
	switch outcome := s.run.outcome; {
	case outcome.End == session.Exited:
		return s.Palette.Paint(report.Strong, fmt.Sprintf("The program has exited with status %d.", outcome.Status))
	case outcome.End != session.Success:
		return s.Palette.Paint(report.Bad, "The program has failed.")
	case s.run.main.Pending() != nil:
		return s.Palette.Paint(report.Doubtful, "The program has stopped, interrupted.")
	}
	return s.Palette.Paint(report.Good, "The program has succeeded.")
}

func (s *Stepper) showFiber(f *rt.Fiber, isNext bool) {
	n, paint := &s.run.narrator, s.Palette.Paint
	mark, state := " ", paint(report.Good, "is ready")
	if isNext {
		mark = paint(report.Accent, "▸")
	}
	switch recipients := f.Recipients(); {
	case len(recipients) > 1:
		state = paint(report.Good, fmt.Sprintf("has %d fibers to signal", len(recipients)))
	case len(recipients) == 1:
		state = paint(report.Good, "has "+name(recipients[0])+" to signal")
	case f.Blocker() != nil:
		state = n.Activity(f)
	case f.IsEnding():
		state = paint(report.Good, "is about to end")
	case f.IsMidStep():
		state = paint(report.Good, "is in the middle of a step")
	}
	facts := []string{state}
	if f.HasUnreadSignal() {
		facts = append(facts, paint(report.Doubtful, "interrupt on its way"))
	} else if f.Pending() != nil {
		facts = append(facts, paint(report.Doubtful, "interrupt pending"))
	}
	facts = append(facts, s.region(f))
	s.printf("%s %s %s\n", mark, paint(report.Strong, n.Title(f)), strings.Join(facts, " · "))
	if origin, placed := n.Sites.Origin(f.NextSite()); placed && !f.IsWindingDown() {
		s.showSource(origin.Span, n.lineOf(f.NextSite()))
	}
	sites := slices.DeleteFunc(f.Finalizers(), func(site rt.Site) bool { return site == 0 })
	var finalizers []string
	for i, site := range sites {
		if more := len(sites) - i; i == maxFinalizers && more > 1 {
			finalizers = append(finalizers, fmt.Sprintf("%d more", more))
			break
		}
		finalizers = append(finalizers, n.Place(site))
	}
	if len(finalizers) > 0 {
		s.printf("    %s %s\n", paint(report.Faint, "finalizers:"), strings.Join(finalizers, ", then "))
	}
}

func (s *Stepper) region(f *rt.Fiber) string {
	switch {
	case f.IsWindingDown():
		return "winding down"
	case f.IsInterruptible():
		return s.Palette.Paint(report.Faint, "interruptible")
	}
	return s.Palette.Paint(report.Doubtful, s.run.narrator.Status(f))
}

// maxContext is how many characters of a long line are shown on either side of the operator.
const maxContext = 48

// showSource writes a line with a mark before the operator that comes next.
func (s *Stepper) showSource(operator, whole source.Span) {
	text := whole.File.Text
	before := []rune(strings.TrimLeftFunc(text[whole.Start:max(operator.Start, whole.Start)], unicode.IsSpace))
	after := []rune(text[min(operator.Start, whole.End):whole.End])
	if len(before) > maxContext {
		before = append([]rune("…"), before[len(before)-maxContext:]...)
	}
	if len(after) > maxContext {
		after = append(after[:maxContext], '…')
	}
	code := func(runes []rune) string { return s.Palette.Code(source.Visible(string(runes))) }
	s.printf("  %s %s%s%s\n", s.Palette.Paint(report.Faint, fmt.Sprintf("%4s │", s.run.narrator.Line(operator))), code(before), s.Palette.Paint(report.Accent, "»"), code(after))
}
