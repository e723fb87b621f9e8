package spectest

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"zrepl/internal/report"
	"zrepl/lang/source"
)

const (
	labelSeparator = " / "
	// shownOutput is how many of the last lines that a failing test printed are shown.
	shownOutput = 10
)

// Printer writes results for a person, as a tree that grows while they come.
type Printer struct {
	Out     io.Writer
	Palette report.Palette
	// Searched says that a pass is to tell how many schedules it holds for.
	Searched bool
	// Commands, if set, returns the ways to replay a token, each on a line.
	Commands func(token string) []string

	open    []string // the headings above the latest result
	owesGap bool     // that had details, which a blank line sets apart from the next
}

// Print writes one result, under the headings that it does not share with the one before.
func (p *Printer) Print(r *Result) {
	if p.owesGap {
		p.line(0, "")
	}
	path := append([]string{r.Spec}, r.Labels...)
	depth, shared := len(path)-1, 0
	for shared < min(depth, len(p.open)) && path[shared] == p.open[shared] {
		shared++
	}
	for ; shared < depth; shared++ {
		p.line(shared, p.Palette.Paint(report.Strong, source.Visible(path[shared])))
	}
	p.open = path[:depth]
	mark, role := map[Status]string{Passed: "+", Failed: "-", Ignored: "~", Unsupported: "?"}[r.Status], r.Status.Role()
	heading := p.Palette.Paint(role, mark+" "+source.Visible(path[depth]))
	if remarks := p.Remarks(r); remarks != nil {
		heading += p.Palette.Paint(report.Faint, " ("+source.Visible(strings.Join(remarks, ", "))+")")
	}
	p.line(depth, heading)
	for _, line := range p.details(r) {
		p.line(depth+2, line)
	}
	p.owesGap = r.Status == Failed
}

// Role returns the colour of a verdict.
func (status Status) Role() report.Role {
	return map[Status]report.Role{Passed: report.Good, Failed: report.Bad, Ignored: report.Faint, Unsupported: report.Doubtful}[status]
}

func (p *Printer) line(depth int, text string) {
	_, _ = io.WriteString(p.Out, strings.TrimRight(strings.Repeat("  ", depth)+text, " ")+"\n")
}

// Remarks returns what stands in brackets after the label of a test.
func (p *Printer) Remarks(r *Result) []string {
	switch {
	case r.Status == Ignored || r.Status == Unsupported:
		return []string{string(r.Status)}
	case !p.Searched, slices.Contains(r.Remarks, onRealClock):
		return r.Remarks
	case r.Status == Failed && r.Story != nil:
		return []string{"fails on some schedules; found in " + runs(r.Runs)}
	case r.Status == Failed:
		return nil
	case r.Complete:
		return []string{"every schedule"}
	}
	return []string{"a sample of " + runs(r.Runs)}
}

func runs(n int) string { return humanize.Comma(int64(n)) + " " + english.PluralWord(n, "run", "") }

func (p *Printer) details(r *Result) (lines []string) {
	if r.Status == Unsupported {
		return linesOf(report.Inert(r.Reason))
	}
	if r.Status != Failed {
		return nil
	}
	lines = slices.Concat(linesOf(report.Inert(strings.Join(r.lines, "\n"))), linesOf(p.Palette.Render(r.diagnostics...)))
	field := func(name string, texts []string) {
		for _, text := range texts {
			lines, name = append(lines, p.Palette.Paint(report.Faint, fmt.Sprintf("%-8s", name))+text), ""
		}
	}
	printed := linesOf(report.Inert(r.Output))
	if more := len(printed) - shownOutput; more > 1 {
		printed = append([]string{fmt.Sprintf("… %d lines before", more)}, printed[more:]...)
	}
	field("prints", printed)
	if field("how", r.Story); r.Replay != "" && p.Commands != nil {
		field("replay", p.Commands(r.Replay))
	}
	return lines
}

func linesOf(text string) []string {
	if text = strings.TrimRight(text, "\n"); text == "" {
		return nil
	}
	return strings.Split(text, "\n")
}

// Summarise writes the counts, what a pass on every schedule takes for granted, and the names of the tests that failed.
func (p *Printer) Summarise(results []*Result) {
	tally := Count(results)
	passed := english.Plural(tally.Count[Passed], "test", "") + " passed"
	if sampled := tally.Count[Passed] - tally.Complete; p.Searched && tally.Count[Passed] > 0 {
		passed += fmt.Sprintf(" (%d on every schedule, %d on a sample)", tally.Complete, sampled)
	}
	counts := []string{passed, fmt.Sprintf("%d failed", tally.Count[Failed])}
	for _, status := range []Status{Ignored, Unsupported} {
		if tally.Count[status] > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", tally.Count[status], status))
		}
	}
	p.line(0, "\n"+p.Palette.Paint(report.Strong, strings.Join(counts, ", ")+"."))
	var assumed []string
	for _, r := range results {
		if r.Status == Failed {
			p.line(1, p.Palette.Paint(report.Bad, "- "+source.Visible(strings.Join(append([]string{r.Spec}, r.Labels...), labelSeparator))))
		}
		assumed = append(assumed, r.Assumptions...)
	}
	if slices.Sort(assumed); assumed != nil {
		p.line(0, p.Palette.Paint(report.Faint, "\"Every schedule\" takes for granted that\n  "+strings.Join(slices.Compact(assumed), ";\n  ")+"."))
	}
}
