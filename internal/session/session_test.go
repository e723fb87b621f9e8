package session_test

import (
	"strings"
	"testing"

	"zrepl/internal/memory"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// TestMain collects garbage at the command's pace, which is much cheaper than Go's own.
func TestMain(m *testing.M) {
	memory.Tune()
	m.Run()
}

func load(t *testing.T, text string) *session.Program {
	program, diagnostics := session.Load([]*source.File{source.NewFile("a.z", text)}, session.LoadOptions{})
	if program == nil {
		t.Fatal(diagnostics)
	}
	return program
}

func TestEveryRunStartsAfresh(t *testing.T) {
	program := load(t, `object Count { var n = 0 }
var m = 0
foreachParDiscard(1 to 4)(i => succeed { Count.n += i; m += 1 } *> Console.print(i))
println(s" ${Count.n} $m")`)
	orders := map[string]bool{}
	for seed := range uint64(50) {
		var out strings.Builder
		outcome := program.Run(session.Options{World: &world.World{Out: &out}, Chooser: rt.RandomOrder(seed)})
		order, counts, _ := strings.Cut(out.String(), " ")
		if orders[order] = true; outcome.End != session.Success || counts != "10 4\n" {
			t.Fatalf("with seed %d, got %v and %q", seed, outcome, &out)
		}
	}
	if len(orders) < 2 {
		t.Error("the chooser made no difference")
	}
}

// interrupter presses Ctrl-C whenever the program prints.
type interrupter struct{ *session.Session }

func (i *interrupter) Observe(event rt.Event) {
	if event.Kind == rt.Printed && event.Text == "!\n" {
		i.Interrupt()
	}
}

func TestEnds(t *testing.T) {
	for text, want := range map[string]session.End{
		`unit`:                              session.Success,
		`fail(1)`:                           session.Failure,
		`throw new Exception`:               session.Failure,
		`never`:                             session.Hang,
		`never.uninterruptible.fork`:        session.Hang,
		`def f: Int = 1 + f; f`:             session.Fault,
		`unit.forever`:                      session.Cut,
		`while (true) {}`:                   session.Cut,
		`sleep(1s).forever`:                 session.Cut,
		`debug("!") *> never`:               session.Interrupted,
		`{ println("!"); while (true) {} }`: session.Interrupted,
		`(debug("!") *> never).ensuring(debug("!") *> unit.forever)`: session.Interrupted,
	} {
		keys := new(interrupter)
		keys.Session = load(t, text).Start(session.Options{World: &world.World{Out: new(strings.Builder)}, Observer: keys, MaxSteps: 100_000})
		if got := keys.Wait(); got.End != want || (got.Cause != nil) != (want == session.Failure) {
			t.Errorf("%s: got %+v, want %v", text, got, want)
		}
		keys.Close()
	}
}
