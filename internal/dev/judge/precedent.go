package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"zrepl/internal/dev/judge/sketch"
	"zrepl/internal/explore"
	"zrepl/internal/recorded"
	"zrepl/lang/source"
)

// precedentsFile holds the programs that zrepl once got wrong, from home.
const precedentsFile = "testdata/precedents.txt"

// How many steps the search of one program may take at first, and if it has then missed an outcome.
const firstBudget, secondBudget = 300_000, 20_000_000

// precedent is a program, with the outcomes that ZIO has shown for it.
type precedent struct {
	term     sketch.Term
	outcomes []recorded.Outcome
}

// String returns a line that has the term, and an indented line for each outcome.
func (p precedent) String() string { return p.term.String() + "\n" + listed(p.outcomes) }

const lineBreak = " | "

func listed(outcomes []recorded.Outcome) string {
	var text strings.Builder
	for _, outcome := range outcomes {
		text.WriteString(strings.TrimRight("  "+outcome.End+": "+strings.ReplaceAll(outcome.Stdout, "\n", lineBreak), " ") + "\n")
	}
	return text.String()
}

func readPrecedents(file string) (precedents []precedent, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(text)) {
		if outcome, indented := strings.CutPrefix(line, "  "); indented && len(precedents) > 0 {
			end, stdout, _ := strings.Cut(outcome, ":")
			last := &precedents[len(precedents)-1]
			last.outcomes = append(last.outcomes, recorded.Outcome{End: end, Stdout: strings.ReplaceAll(strings.TrimSpace(stdout), lineBreak, "\n")})
			continue
		}
		term, err := sketch.Parse(line)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		precedents = append(precedents, precedent{term: term})
	}
	return precedents, nil
}

func writePrecedents(file string, precedents []precedent) error {
	var text strings.Builder
	for _, p := range precedents {
		text.WriteString(p.String())
	}
	return os.WriteFile(file, []byte(text.String()), 0o644)
}

// verdict sets what zrepl lists for a program beside a precedent.
type verdict struct {
	precedent
	listed   []recorded.Outcome // by zrepl
	missed   []recorded.Outcome // shown by ZIO, and not listed
	complete bool
}

func (p precedent) try() (verdict, error) {
	v, err := p.search(firstBudget)
	if err != nil || v.complete || v.agrees() {
		return v, err
	}
	return p.search(secondBudget)
}

func (p precedent) search(budget int64) (verdict, error) {
	subject := &explore.Subject{Files: []*source.File{source.NewFile("sketch.z", p.term.Source())}}
	report, diagnostics := explore.Explore(context.Background(), subject, explore.Options{Budget: budget, Workers: 1})
	if report == nil {
		return verdict{}, fmt.Errorf("zrepl refuses %s: %v", p.term.Expression(), diagnostics)
	}
	v := verdict{precedent: p, complete: report.Complete}
	for _, found := range report.Outcomes {
		v.listed = append(v.listed, recorded.Of(found.Status, found.End == explore.Hang, strings.TrimSuffix(found.Stdout, "\n")))
	}
	v.missed = slices.DeleteFunc(slices.Clone(p.outcomes), func(o recorded.Outcome) bool { return slices.Contains(v.listed, o) })
	return v, nil
}

func (v verdict) agrees() bool { return len(v.missed) == 0 }

// disagrees reports whether no schedule at all gives some outcome. A verdict may neither agree nor disagree.
func (v verdict) disagrees() bool { return v.complete && !v.agrees() }

func (v verdict) String() string {
	search := "zrepl lists only"
	if !v.complete {
		search = "zrepl's search, which is not complete, lists"
	}
	return fmt.Sprintf("%v\n%s\nZIO shows\n%s%s\n%s", v.term, v.term.Expression(), listed(v.missed), search, listed(v.listed))
}

func (p precedent) isOfSameTerm(other precedent) bool { return slices.Equal(p.term, other.term) }
