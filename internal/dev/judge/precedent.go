package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"zrepl/internal/dev/judge/sketch"
	"zrepl/internal/recorded"
)

// precedentsFile holds the programs that zrepl once got wrong, from home.
const precedentsFile = "testdata/precedents.txt"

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

func addPrecedents(file string, added []precedent) error {
	precedents, err := readPrecedents(file)
	if err != nil {
		return err
	}
	for _, p := range added {
		precedents = append(slices.DeleteFunc(precedents, p.isOfSameTerm), p)
	}
	return writePrecedents(file, precedents)
}

func (p precedent) isOfSameTerm(other precedent) bool { return slices.Equal(p.term, other.term) }
