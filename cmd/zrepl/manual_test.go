package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
)

// TestTracingManual runs each block that starts with a command, in the folder of the scripts that the pages are about.
func TestTracingManual(t *testing.T) {
	block := regexp.MustCompile("(?s)```\\w*\n\\$ (zrepl|cat) ([^\n]*)\n.*?```")
	for _, page := range []string{"../../docs/confusions.md", "../../docs/tracing.md"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			h := &home{T: t, path: "../../scripts/confusions"}
			text, err := os.ReadFile(page)
			h.must(err)
			updated := block.ReplaceAllStringFunc(string(text), func(shown string) string {
				match := block.FindStringSubmatch(shown)
				heading, _, _ := strings.Cut(shown, match[2]+"\n")
				actual := heading + match[2] + "\n" + h.outputOf(match[1], match[2]) + "```"
				if actual != shown && !golden.Updating() {
					t.Errorf("got\n%s\nbut the page has\n%s", actual, shown)
				}
				return actual
			})
			if golden.Updating() {
				h.must(os.WriteFile(page, []byte(updated), 0o644))
			}
		})
	}
}

// outputOf splits the arguments at spaces. A final one in single quotes stays whole.
func (h *home) outputOf(program, arguments string) string {
	if program == "cat" {
		return h.read(arguments)
	}
	words, quoted, hasQuoted := strings.Cut(arguments, "'")
	args := strings.Fields(words)
	if hasQuoted {
		args = append(args, strings.TrimSuffix(quoted, "'"))
	}
	output, err := h.command(args...).CombinedOutput()
	h.status(err)
	return string(output)
}
