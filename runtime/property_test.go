package runtime

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// generator makes programs that always end, and counts the resources that they hold.
type generator struct {
	random *rand.Rand
	held   int
}

func (g *generator) count(change int) *Effect {
	return Compute(func() Value {
		g.held += change
		return Unit()
	})
}

func (g *generator) release(Value) *Effect { return Sleep(time.Second).AndThen(g.count(-1)) }

func (g *generator) program(depth int) *Effect {
	if depth == 0 {
		return []*Effect{
			UnitEffect, Sleep(time.Second), Sleep(2 * time.Second), FailWith(Unit()), OpYield.Of(Value{}, Value{}),
			g.count(1).Releasing(g.release),
			Do(func(f *Fiber) Next { return f.BlockFor(time.Second) }),
		}[g.random.IntN(7)]
	}
	a, b := g.program(depth-1), g.program(depth-1)
	return []*Effect{
		a.AndThen(b), a.Ensuring(b), a.OnInterrupt(b), a.Catch(func(*Cause) *Effect { return b }),
		a.Uninterruptible(), a.Scoped(), a.Race(b), OpRaceFirst.on(a, b.Value()), a.Timeout(time.Second),
		a.ZipPar(b, keepLeft), a.Disconnect(),
		Masked(func(restore func(*Effect) *Effect) *Effect { return a.AndThen(restore(b)) }),
		g.count(1).Using(g.release, func(Value) *Effect { return a }),
		a.Fork(func(*Fiber) *Effect { return b }),
		a.Fork(func(child *Fiber) *Effect { return b.AndThen(child.Interrupt()) }),
		a.Fork(func(child *Fiber) *Effect { return child.InterruptFork().AndThen(child.Join()) }),
		Do(func(f *Fiber) Next { return Run(OpForkIn.on(a, Of(f.Scope()))) }),
		OpMemoize.on(a, Value{}).FlatMap(func(once Value) *Effect { return once.Effect().Race(once.Effect()) }),
		Parallelism.Locally(Int(1+g.random.IntN(3)), ForeachPar([]Value{a.Value(), b.Value(), a.Value()}, Value.Effect).Value()),
	}[g.random.IntN(19)]
}

// tally counts events by kind.
type tally map[EventKind]int

func (t tally) Observe(event Event) { t[event.Kind]++ }

// Whatever the program and the schedule, each fiber ends, each finalizer that starts ends, and nothing leaks.
func TestNothingLeaksUnderAnySchedule(t *testing.T) {
	for seed := range uint64(3000) {
		g, events := &generator{random: rand.New(rand.NewPCG(seed, 1))}, tally{}
		config := Config{Observer: events}
		if seed%4 != 0 {
			config.Chooser = RandomOrder(seed)
		}
		s := New(config)
		s.Start(g.program(4).Scoped())
		err := s.Run(func() bool { return s.roots.first == nil })
		s.Close()
		switch {
		case err != nil:
			t.Fatalf("seed %d: %v, with %d roots left", seed, err, len(slices.Collect(s.Roots())))
		case g.held != 0:
			t.Fatalf("seed %d: %d resources are still held", seed, g.held)
		case events[Ended] != events[Forked]+1 || events[FinalizerEnded] != events[FinalizerStarted]:
			t.Fatalf("seed %d: the events do not pair up: %v", seed, events)
		}
	}
}

func TestDeepSequencesNeedNoGoStack(t *testing.T) {
	const depth = 200_000
	increment := func(n Value) *Effect { return Succeed(Int(n.Int() + 1)) }
	left := Succeed(Int(0))
	for range depth {
		left = left.FlatMap(increment)
	}
	var right func(n Value) *Effect
	right = func(n Value) *Effect {
		if n.Int() == depth {
			return Succeed(n)
		}
		return increment(n).FlatMap(right).Ensuring(UnitEffect)
	}
	for _, e := range []*Effect{left, right(Int(0))} {
		if got := mustRun(t, e).Result().Int(); got != depth {
			t.Errorf("got %d, want %d", got, depth)
		}
	}
}

func TestSpinnersCanBeTimedOut(t *testing.T) {
	var spin *Effect
	spin = UnitEffect.FlatMap(func(Value) *Effect { return spin })
	if mustRun(t, spin.Timeout(20*time.Millisecond)).Result() != Expired() {
		t.Error("the timeout did not expire")
	}
}

func TestForkerYieldsNowAndThen(t *testing.T) {
	forked, seen := 0, false
	first := Compute(func() Value {
		seen = true
		return Int(forked)
	})
	var loop *Effect
	loop = UnitEffect.Fork(func(*Fiber) *Effect {
		if forked++; seen {
			return UnitEffect
		}
		return loop
	})
	exit := mustRun(t, first.Fork(func(child *Fiber) *Effect { return loop.AndThen(child.Join()) }))
	if got := exit.Result().Int(); got != forksPerTurn-2 {
		t.Errorf("the first child ran after %d more forks, want %d", got, forksPerTurn-2)
	}
}
