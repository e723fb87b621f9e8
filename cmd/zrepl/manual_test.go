package main

import (
	"cmp"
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

// TestProjectsManual follows the pages that test the example project, in a copy of it. In a block that starts with a
// command, … stands for anything, and the token is the latest that was printed. A diff is applied to the file that it names.
func TestProjectsManual(t *testing.T) {
	block := regexp.MustCompile("(?s)```(\\w*)\n(?:\\$ zrepl ([^\n]*)|--- ([^\n]*))\n(.*?)```")
	token := regexp.MustCompile(`--replay \S+`)
	for _, page := range []string{"../../docs/projects.md", "../../README.md"} {
		t.Run(page, func(t *testing.T) {
			h := newHome(t, nil)
			h.must(os.CopyFS(h.path, os.DirFS("../../scripts")))
			text, err := os.ReadFile(page)
			h.must(err)
			latest := ""
			for _, match := range block.FindAllStringSubmatch(string(text), -1) {
				if match[1] == "diff" {
					h.patch(strings.TrimPrefix(match[3], "scripts/"), match[4])
					continue
				}
				output := h.outputOf("zrepl", token.ReplaceAllString(strings.ReplaceAll(match[2], "scripts/", ""), latest))
				if !regexp.MustCompile("^" + like(strings.ReplaceAll(match[4], "scripts/", "")) + "$").MatchString(output) {
					t.Errorf("zrepl %s gives\n%s\nbut the page has\n%s", match[2], output, match[4])
				}
				latest = cmp.Or(token.FindString(output), latest)
			}
		})
	}
}

func (h *home) patch(name, diff string) {
	side := func(other string) string {
		return regexp.MustCompile(`(?m)^`+other+`.*\n|^.`).ReplaceAllString(diff, "")
	}
	h.write(name, strings.Replace(h.read(name), side(`\+`), side("-"), 1))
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
