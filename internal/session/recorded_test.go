package session_test

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"zrepl/internal/recorded"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// maxSteps turns a program that wrongly never ends into a failure.
const maxSteps = 200_000_000

// TestRecorded runs every program that has a record of what real ZIO made of it, such as
// go test ./internal/session -run Recorded/core/race
func TestRecorded(t *testing.T) {
	data := os.DirFS("../../lang/eval/testdata")
	err := fs.WalkDir(data, ".", func(name string, _ fs.DirEntry, err error) error {
		if stem, isRecord := strings.CutSuffix(name, ".out"); isRecord {
			t.Run(stem, func(t *testing.T) {
				t.Parallel()
				checkRecorded(t, data, stem)
			})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkRecorded(t *testing.T, data fs.FS, stem string) {
	read := func(name string) string {
		text, err := fs.ReadFile(data, name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	file, want := source.NewFile(path.Base(stem)+".z", read(stem+".z")), recorded.Parse(read(stem+".out"))
	if len(want) == 0 {
		t.Fatal("the record holds no outcome")
	}
	fused, stderr := observe(file, session.LoadOptions{})
	if !slices.Contains(want, fused.Masked()) {
		t.Fatalf("zrepl gives\n%v\n%s\nbut ZIO gave\n%v", fused.Masked(), stderr, want[0])
	}
	if unfused, stderr := observe(file, session.LoadOptions{Unfused: true}); unfused != fused {
		t.Errorf("unfused, zrepl gives\n%v\n%s\nbut fused\n%v", unfused, stderr, fused)
	}
}

// observe runs a file with no input and with scratch files, and returns its outcome and its standard error.
func observe(file *source.File, options session.LoadOptions) (recorded.Outcome, string) {
	var stdout, stderr strings.Builder
	program, diagnostics := session.Load([]*source.File{file}, options)
	outcome := session.Outcome{End: session.Refused, Status: session.StatusRefused, Diagnostics: diagnostics}
	if program != nil {
		outside := &world.World{Out: &stdout, Err: &stderr, Files: new(world.Scratch)}
		outcome = program.Run(session.Options{World: outside, Start: time.Unix(1_800_000_000, 0), MaxSteps: maxSteps})
	}
	report.Palette(nil).Write(&stderr, outcome.Diagnostics...)
	end := recorded.Exit(outcome.Status)
	switch outcome.End {
	case session.Hang:
		end = recorded.Hangs
	case session.Fault, session.Cut:
		end = outcome.End.String()
	}
	return recorded.Outcome{End: end, Stdout: stdout.String()}, stderr.String()
}
