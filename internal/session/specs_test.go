package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"zrepl/internal/session"
	"zrepl/lang/source"
)

// TestSpecs runs the zio-test programs. Their reports vary, so the first line of each gives its counts and status.
func TestSpecs(t *testing.T) {
	promise := regexp.MustCompile(`^//.* (\d+) tests? pass(?:es)?, (\d+) fails? and (\d+) (?:is|are) ignored, with exit status (\d)`)
	for _, file := range readAll(t, "../../lang/eval/testdata/specs/*.z") {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			want := promise.FindStringSubmatch(file.Text)
			if want == nil {
				t.Fatal("the first line gives no counts")
			}
			counts := fmt.Sprintf("\n%s tests passed. %s tests failed. %s tests ignored.\n", want[1], want[2], want[3])
			for _, unfused := range []bool{false, true} {
				got, stderr := observe(file, session.LoadOptions{Unfused: unfused})
				if got.End != "exit "+want[4] || !strings.Contains(got.Stdout, counts) {
					t.Errorf("want %q and status %s, but got\n%v\n%s", counts, want[4], got, stderr)
				}
			}
		})
	}
}

// TestSaid runs programs for which ZIO is no judge: scalac refuses them, or what they print is zrepl's own wording.
// Each comment that starts with "// says: " gives something that must be printed, on either stream.
func TestSaid(t *testing.T) {
	for _, file := range readAll(t, "../../lang/eval/testdata/said/*.z") {
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			got, stderr := observe(file, session.LoadOptions{})
			sayings := 0
			for line := range strings.Lines(file.Text) {
				if want, ok := strings.CutPrefix(strings.TrimSpace(line), "// says: "); ok {
					if sayings++; !strings.Contains(got.Stdout+stderr, want) {
						t.Errorf("%q is not in\n%v\n%s", want, got, stderr)
					}
				}
			}
			if sayings == 0 {
				t.Error("the program has no says comment")
			}
		})
	}
}

func readAll(t *testing.T, pattern string) (files []*source.File) {
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, source.NewFile(filepath.Base(name), string(text)))
	}
	return files
}
