package explore

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"zrepl/internal/explore/search"
	"zrepl/internal/report"
	"zrepl/lang/source"
)

// Style is how a report is written for a person.
type Style struct {
	Palette report.Palette
	// Replay returns the command that replays an outcome, given its number and its token.
	Replay func(number int, token string) string
	// All lifts the limits on how many outcomes are shown, and how many lines of each.
	All bool
	// CanRaiseBudget is set where the reader can give --budget.
	CanRaiseBudget bool
}

const (
	maxShownOutcomes = 20
	maxShownLines    = 16
	maxShownRaces    = 5
	// Lines that an output shares with the first outcome's are left out, all but a few around those that differ.
	contextLines = 2
)

type writer struct {
	Style
	strings.Builder
	*Report
}

// Write prints the report.
func (r *Report) Write(out io.Writer, style Style) {
	w := &writer{Style: style, Report: r}
	shown := r.Outcomes
	if !style.All {
		shown = shown[:min(len(shown), maxShownOutcomes)]
	}
	for i, outcome := range shown {
		w.outcome(i, outcome)
	}
	if more := len(r.Outcomes) - len(shown); more > 0 {
		w.printf("%s\n\n", w.Palette.Paint(report.Faint, fmt.Sprintf("and %s more; `zrepl explore --all` shows them", humanize.Comma(int64(more)))))
	}
	_, _ = io.WriteString(out, w.String()+r.Conclusion(style)) // Like the program's own printing, this never fails.
}

// Conclusion is what follows the outcomes: the data races, and whether the search is complete.
func (r *Report) Conclusion(style Style) string {
	w := &writer{Style: style, Report: r}
	for _, race := range r.Races[:min(len(r.Races), maxShownRaces)] {
		w.race(race)
	}
	w.verdict()
	return w.String()
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.Builder, format, args...) }

func (w *writer) outcome(index int, o *Outcome) {
	w.printf("%s\n", w.Heading(index, w.Palette))
	w.output(o.Stdout, w.Outcomes[0].Stdout, index > 0)
	if len(o.InterruptedAt) > 0 {
		w.moments(o.InterruptedAt)
	}
	w.field("how", o.Story...)
	if len(o.Diagnostics) > 0 {
		w.field("why", strings.Split(strings.TrimRight(w.Palette.Render(o.Diagnostics...), "\n"), "\n")...)
	}
	w.field("replay", w.Replay(index+1, o.Replay))
	w.printf("\n")
}

// Heading says how the outcome with an index ends, and how often it came about.
func (r *Report) Heading(index int, p report.Palette) string {
	role, verb := describeEnd(r.Outcomes[index])
	detail := english.Plural(r.Outcomes[index].Runs, "run", "")
	if index == 0 {
		detail = "the default order; " + detail
	}
	return p.Paint(report.Strong, fmt.Sprintf("Outcome %d", index+1)) + " " + p.Paint(role, verb) + " " + p.Paint(report.Faint, "("+detail+")")
}

func describeEnd(o *Outcome) (report.Role, string) {
	role, verb := report.Good, "succeeds"
	switch {
	case o.Livelock:
		role, verb = report.Bad, "hangs in a livelock"
	case o.End == Hang:
		role, verb = report.Bad, "hangs"
	case o.End == Cut:
		role, verb = report.Doubtful, "was still running at the limit"
	case o.End == Failure && o.Status != 1:
		role, verb = report.Bad, fmt.Sprintf("exits with status %d", o.Status)
	case o.End == Failure:
		role, verb = report.Bad, "fails"
	case o.Interrupted:
		role, verb = report.Doubtful, "stops"
	}
	if o.Interrupted {
		verb = "is interrupted and " + verb
	}
	return role, verb
}

const fieldWidth = 7

// field writes lines with a label before the first.
func (w *writer) field(label string, lines ...string) {
	for _, line := range lines {
		w.printf("%s\n", strings.TrimRight(fmt.Sprintf("  %s %s", w.Palette.Paint(report.Faint, fmt.Sprintf("%-*s", fieldWidth, label)), line), " "))
		label = ""
	}
}

// maxShownMoments is how many lines are shown on which an interrupt leads to one outcome.
const maxShownMoments = 10

func (w *writer) moments(moments []search.Moment) {
	label := "when"
	for i, m := range moments {
		if i == maxShownMoments && !w.All {
			w.field("", w.Palette.Paint(report.Faint, "⋮ "+english.Plural(len(moments)-i, "more line", "")))
			break
		}
		at := ""
		if len(m.Operators) > 0 {
			at = "at `" + source.Visible(strings.Join(m.Operators, "`, `")) + "` "
		}
		w.field(label, "interrupted "+at+"on "+w.Palette.Paint(report.Accent, m.String()), "  "+w.Palette.Code(source.Visible(m.Text)))
		label = ""
	}
}

func (w *writer) lines(locations []Location) {
	width := 0
	for _, l := range locations {
		width = max(width, len(l.String()))
	}
	for _, l := range locations {
		w.field("", w.Palette.Paint(report.Accent, fmt.Sprintf("%-*s", width, l))+"  "+w.Palette.Code(source.Visible(l.Text)))
	}
}

// output writes what an outcome printed. If compared, the part that differs from the usual output is marked.
func (w *writer) output(stdout, usual string, compared bool) {
	if stdout == "" {
		w.field("prints", w.Palette.Paint(report.Faint, "nothing"))
		return
	}
	lines, start, end := Difference(stdout, usual)
	if !compared {
		start, end = 0, len(lines)
	}
	from, to := 0, len(lines)
	if !w.All && len(lines) > maxShownLines {
		from = max(start-contextLines, 0)
		to = min(end+contextLines, from+maxShownLines, len(lines))
	}
	var shown []string
	omit := func(n int) {
		if n > 0 {
			shown = append(shown, w.Palette.Paint(report.Faint, "⋮ "+english.Plural(n, "more line", "")))
		}
	}
	omit(from)
	for i := from; i < to; i++ {
		if text := report.Inert(lines[i]); compared && start <= i && i < end {
			shown = append(shown, w.Palette.Paint(report.Accent, "┃ ")+w.Palette.Paint(report.Strong, text))
		} else {
			shown = append(shown, w.Palette.Paint(report.Faint, "│ ")+text)
		}
	}
	omit(len(lines) - to)
	w.field("prints", shown...)
}

func splitLines(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// Difference returns the lines of an output, and the part that is left without the start and the end that they share
// with the usual output.
func Difference(stdout, usual string) (lines []string, start, end int) {
	lines, others := splitLines(stdout), splitLines(usual)
	shortest := min(len(lines), len(others))
	for start < shortest && lines[start] == others[start] {
		start++
	}
	tail := 0
	for tail < shortest-start && lines[len(lines)-1-tail] == others[len(others)-1-tail] {
		tail++
	}
	return lines, start, len(lines) - tail
}

// What every report of a data race says.
const (
	RaceMeaning = "two fibers use it in no fixed order, and one writes it"
	RaceHint    = "keep shared state in a Ref, whose `update` is one step"
)

func (w *writer) race(race DataRace) {
	w.printf("%s on %s: %s\n", w.Palette.Paint(report.Doubtful, "Data race"), race.Subject(), RaceMeaning)
	if race.Lines[0] != race.Lines[1] {
		w.lines(race.Lines[:])
	} else {
		w.lines(race.Lines[:1])
		w.field("", w.Palette.Paint(report.Faint, "both fibers run this line"))
	}
	w.field("hint", RaceHint)
	w.printf("\n")
}

func (w *writer) verdict() {
	found := english.Plural(len(w.Outcomes), "outcome", "") + " in " + english.Plural(w.Runs, "run", "")
	if w.Full {
		w.printf("There was memory for only %s, and the search went on without; --max-memory sets the limit.\n", english.Plural(w.States, "state", ""))
	}
	if w.Complete {
		w.printf("%s %s. No schedule gives another%s\n", w.Palette.Paint(report.Good, "Complete:"), found, w.proviso())
		return
	}
	why := reason(w.Limit)
	if w.CanRaiseBudget && (w.Limit == search.Budget || w.Limit == search.Endless) {
		why += ", which --budget raises"
	}
	w.printf("%s %s.\nThere may be others, because %s.\n", w.Palette.Paint(report.Doubtful, "Not complete:"), found, why)
	if w.CanRaiseBudget && w.Limit == search.Budget && w.hasDelays {
		w.printf("With --slack 0 timers would not overtake work, and the schedules would be fewer.\n")
	}
	c := w.Coverage
	if w.Sampled == 0 {
		return
	}
	parts := []string{english.Plural(c.Systematic, "schedule", "") + " in systematic order"}
	if c.Switches > 0 {
		parts = append(parts, "every schedule with up to "+english.Plural(c.Switches, "switch", "")+" from the default order")
	} else if c.Bounded > 1 {
		parts = append(parts, english.Plural(c.Bounded-1, "schedule", "")+" close to the default order")
	}
	if c.Random > 0 {
		parts = append(parts, english.Plural(c.Random, "random schedule", ""))
	}
	w.printf("Covered: %s.\n", strings.Join(parts, "; "))
}

// proviso ends the sentence that says that the search is complete.
func (w *writer) proviso() string {
	if len(w.Assumptions) == 0 {
		return "."
	}
	return " if\n  " + strings.Join(w.Assumptions, ", and\n  ") + "."
}

func reason(l Limit) string {
	switch l {
	case search.Budget:
		return "the schedules are too many for the budget"
	case search.Spinning:
		return "a fiber seems to spin without waiting, and how long it does so may matter"
	case search.Endless:
		return "a run was still going when it had had its share of the budget"
	case search.Size:
		return "one run has too many steps or fibers to compare with others"
	case search.Outcomes:
		return "the search stops at so many outcomes"
	case search.First:
		return "the search was to stop at the first failure or hang"
	case search.Stopped:
		return "the search was stopped"
	}
	return "a run did not repeat the steps of an earlier one"
}
