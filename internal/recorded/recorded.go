// Package recorded reads and writes the .out files that say what a program did on real ZIO, and masks what differs from
// run to run so that zrepl's output can be compared with them.
//
// A file holds one or more outcomes. Each is a header such as "== exit 0 (3 of 3 runs)" or
// "== hangs (1 of 1 runs)", followed by the program's standard output.
package recorded

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Hangs is the End of a run that can never go on.
const Hangs = "hangs"

// Exit returns the End of a run that exits with a status.
func Exit(status int) string { return fmt.Sprintf("exit %d", status) }

// Outcome is how a run ended and what it printed.
type Outcome struct{ End, Stdout string }

// Of returns the outcome of a run. If that hangs, its status does not count.
func Of(status int, hangs bool, stdout string) Outcome {
	if hangs {
		return Outcome{Hangs, stdout}
	}
	return Outcome{Exit(status), stdout}
}

func (o Outcome) String() string { return "== " + o.End + "\n" + o.Stdout }

// Masked returns the outcome with the variable parts of its output replaced.
func (o Outcome) Masked() Outcome { return Outcome{o.End, Mask(o.Stdout)} }

var header = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^== (exit \d+|hangs) \(.*\)\n`) })

// Parse returns the masked outcomes in the text of a .out file.
func Parse(text string) []Outcome {
	var outcomes []Outcome
	outputs := header().Split(text, -1)
	for i, match := range header().FindAllStringSubmatch(text, -1) {
		outcomes = append(outcomes, Outcome{match[1], Mask(outputs[i+1])})
	}
	return outcomes
}

// mask has a pattern that starts with plain text, which makes it many times faster to find.
type mask struct {
	pattern     *regexp.Regexp
	replacement string
}

var masks = sync.OnceValue(func() []mask {
	const trace = `(Stack trace for thread "zio-fiber-N?":)`
	return []mask{
		{regexp.MustCompile(`\x1b\[[0-9;]*m`), ""},
		{regexp.MustCompile(`\n[ \t]+at [^\n(]*\([^()\n]*\)`), ""},
		{regexp.MustCompile(` location=\S* file=\S* line=\d+`), ""},
		{regexp.MustCompile(`(?m)\n+"$`), `"`},
		{regexp.MustCompile(`Runtime\(\d+,(?:[^()]|\([^()]*\))*\)`), "Runtime(N,...)"},
		{regexp.MustCompile(`zio-fiber-[\d,]*\d`), "zio-fiber-N"},
		{regexp.MustCompile(trace + `(?:\.\.\.|\n([),])|)`), "$1...$2"},
		{regexp.MustCompile(`timestamp=\S+`), "timestamp=T"},
		{regexp.MustCompile(`ZScheduler-Worker-\d+`), "THREAD"},
		{regexp.MustCompile(`zio-default-blocking-\d+`), "THREAD"},
	}
})

// Mask removes colour, stack frames and trailing space, and replaces fiber numbers, thread names and timestamps.
func Mask(output string) string {
	for _, m := range masks() {
		output = m.pattern.ReplaceAllString(output, m.replacement)
	}
	lines := strings.Split(output, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}
