package runtime

import (
	"testing"
	"time"
)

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
