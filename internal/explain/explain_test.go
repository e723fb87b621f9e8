package explain_test

import (
	"io"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

func start(t *testing.T, e golden.Example, unfused bool, options session.Options) *session.Session {
	program, diagnostics := session.Load([]*source.File{source.NewFile("app.z", e.Program)}, session.LoadOptions{Unfused: unfused})
	if program == nil {
		t.Fatalf("%s: %v", e.Name, diagnostics)
	}
	options.World = &world.World{Out: io.Discard, Err: io.Discard}
	s := program.Start(options)
	t.Cleanup(s.Close)
	return s
}

func render(outcome session.Outcome) string {
	return outcome.End.String() + "\n" + report.Plain(outcome.Diagnostics...)
}

func TestHangs(t *testing.T) { checkHangs(t, "testdata/hangs.txt") }

// TestCauses holds programs that look as if they hung for another reason than they do.
func TestCauses(t *testing.T) { checkHangs(t, "testdata/causes.txt") }

// TestStreams holds hangs that lead through the hidden fibers of streams.
func TestStreams(t *testing.T) { checkHangs(t, "testdata/streams.txt") }

func checkHangs(t *testing.T, path string) {
	golden.Check(t, path, func(e golden.Example) string {
		fused := render(start(t, e, false, session.Options{}).Wait())
		if unfused := render(start(t, e, true, session.Options{}).Wait()); unfused != fused {
			t.Errorf("%s: unfused, the report is\n%s", e.Name, unfused)
		}
		return fused
	})
}

// TestCtrlC interrupts programs that never come to rest, and then abandons them.
func TestCtrlC(t *testing.T) {
	const turnsBetween = 50
	golden.Check(t, "testdata/ctrl-c.txt", func(e golden.Example) string {
		turns := 0
		var s *session.Session
		s = start(t, e, false, session.Options{Until: func() bool {
			if turns++; turns%turnsBetween == 0 {
				s.Interrupt()
			}
			return false
		}})
		return render(s.Wait())
	})
}
