// Package transcript finds the prompt sessions that documentation shows, and checks that they still go that way.
//
// A transcript is a block whose first line starts with "z> ". An entry's further lines start with " | ", and
// every other line is output, standard error included. In output, … stands for any text within the line,
// and a line that is only … for any lines.
package transcript

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"zrepl/internal/session"
	"zrepl/internal/ui/repl"
	"zrepl/lang/eval/world"
)

// Transcript is one session at the prompt.
type Transcript struct {
	Line    int // where it starts, counted from 1
	Entries []Entry
}

// Entry is what was typed, and what came of it.
type Entry struct{ Input, Output string }

// InMarkdown returns the transcripts in fenced code blocks.
func InMarkdown(text string) []Transcript { return between(text, "```", "```") }

// InDocComments returns the transcripts between {{{ and }}}, with or without a comment's margin of stars.
func InDocComments(text string) []Transcript { return between(text, "{{{", "}}}") }

// between takes whatever precedes an opening mark as the margin of the whole block.
func between(text, opening, closing string) (found []Transcript) {
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		margin, _, opens := strings.Cut(lines[i], opening)
		if !opens || strings.Trim(margin, " *") != "" {
			continue
		}
		t := Transcript{Line: i + 2}
		var block []string
		for i++; i < len(lines) && !strings.HasPrefix(strings.TrimLeft(lines[i], " *"), closing); i++ {
			block = append(block, lines[i][min(len(margin), len(lines[i])):])
		}
		if len(block) > 0 && strings.HasPrefix(block[0], repl.Prompt) {
			t.Entries = entries(block)
			found = append(found, t)
		}
	}
	return found
}

func entries(lines []string) (all []Entry) {
	for _, line := range lines {
		if input, ok := strings.CutPrefix(line, repl.Prompt); ok {
			all = append(all, Entry{Input: input})
		} else if last := &all[len(all)-1]; last.Output == "" && strings.HasPrefix(line+" ", repl.Continuation) {
			last.Input += "\n" + line[min(len(repl.Continuation), len(line)):]
		} else {
			last.Output += line + "\n"
		}
	}
	return all
}

// maxSteps turns an example that never ends into a mismatch.
const maxSteps = 50_000_000

// Check plays the transcript in a fresh session, with an instant clock that starts in 1970, a seed of 0, no input
// and scratch files. It returns the first entry that goes another way, as an error.
func (t Transcript) Check() error {
	var output strings.Builder
	prompt := repl.New(repl.Config{Interactive: true, Options: session.Options{
		World: &world.World{Out: &output, Err: &output, Files: new(world.Scratch)}, Start: time.Unix(0, 0), MaxSteps: maxSteps,
	}})
	defer prompt.Close()
	for _, entry := range t.Entries {
		output.Reset()
		if prompt.Enter(entry.Input); !matches(entry.Output, output.String()) {
			return fmt.Errorf("%s%s\nprints\n%sbut the transcript has\n%s", repl.Prompt, entry.Input, &output, entry.Output)
		}
	}
	return nil
}

func matches(want, got string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(tidy(want)) {
		if line == "…\n" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), "…", ".*"))
		}
	}
	return regexp.MustCompile("^" + pattern.String() + "$").MatchString(tidy(got))
}

// tidy drops the white space that a reader cannot see.
func tidy(text string) string {
	var tidied strings.Builder
	for line := range strings.Lines(strings.TrimRight(text, " \n")) {
		tidied.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return tidied.String()
}
