package search

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"zrepl/internal/explore/replay"
	"zrepl/internal/recorded"
	"zrepl/internal/session"
	"zrepl/lang/source"
)

func load(t *testing.T, text string, options session.LoadOptions) *replay.Runner {
	t.Helper()
	subject := &replay.Subject{Files: []*source.File{source.NewFile("app.z", text)}}
	program, diagnostics := session.Load(subject.Files, options)
	if program == nil {
		t.Fatalf("%v\n%s", diagnostics, text)
	}
	return &replay.Runner{Subject: subject, Program: program}
}

// systematic searches with no samples, which would hide what the search misses.
func systematic(runner *replay.Runner, options Options, p probe) *search {
	s := newSearch(runner, options)
	s.explorer.probe, s.sampler.spentAlongside = p, s.options.Budget
	for !s.pass() && s.Limit == "" {
	}
	s.conclude()
	return s
}

func keysOf(s *search) outcomes {
	keys := outcomes{}
	for _, o := range s.Outcomes {
		keys[o.Witness.Key] = true
	}
	return keys
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Each NAME.out has outcomes that ZIO gave, most of them rarely.
func TestRareOutcomesOfZIOAreFound(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("../testdata/races/*.z")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, path := range paths {
		runner := load(t, readFile(t, path), session.LoadOptions{})
		for _, p := range []probe{{}, {everyState: true}} {
			s, found := systematic(runner, Options{Slack: 50 * time.Millisecond}, p), map[recorded.Outcome]bool{}
			for key := range keysOf(s) {
				found[recorded.Of(key.Status, key.End == replay.Hang, key.Stdout).Masked()] = true
			}
			for _, want := range recorded.Parse(readFile(t, strings.TrimSuffix(path, "z")+"out")) {
				if s.Limit != "" || !found[want] {
					t.Errorf("%s, with %+v and the limit %q, lacks\n%s", path, p, s.Limit, want)
				}
			}
		}
		runner.Close()
	}
}
