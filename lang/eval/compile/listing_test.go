package compile_test

import (
	"io"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// TestListings runs each script, and pins the code of its function f.
func TestListings(t *testing.T) {
	golden.Check(t, "testdata/listings.txt", func(e golden.Example) string {
		program, diagnostics := session.Load([]*source.File{source.NewFile("a.z", e.Program)}, session.LoadOptions{})
		if program == nil {
			t.Fatalf("%s: %s", e.Name, report.Plain(diagnostics...))
		}
		outcome := program.Run(session.Options{World: &world.World{Out: io.Discard, Err: io.Discard}})
		if outcome.End != session.Success {
			t.Errorf("%s ends with %v: %s", e.Name, outcome.End, report.Plain(outcome.Diagnostics...))
		}
		return program.Listing("f")
	})
}
