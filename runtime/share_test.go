package runtime

import "testing"

// spinner counts its steps for ever.
func spinner(steps *int) *Effect {
	var spin *Effect
	spin = Do(func(*Fiber) Next {
		*steps++
		return Run(spin)
	})
	return spin
}

func TestSpinnersShareStepsWithFibersThatWait(t *testing.T) {
	const handovers = 10 * stepsPerTurn
	var spun [3]int
	work := times(handovers, forked(UnitEffect, awaiting))
	for i := range spun {
		rest := work
		work = forked(spinner(&spun[i]), func(*Fiber) *Effect { return rest })
	}
	s := New(Config{})
	defer s.Close()
	main := s.Start(work)
	if err := s.Run(func() bool { return main.IsDone() || s.Steps() > 100*handovers }); err != nil || !main.IsDone() {
		t.Fatalf("the spinners took %v steps, and the error is %v", spun, err)
	}
	for _, steps := range spun {
		if steps < handovers {
			t.Errorf("a spinner was starved: they took %v steps", spun)
		}
	}
}

func TestYieldLetsASpinnerRun(t *testing.T) {
	const yields = 5
	var spun int
	work := forked(spinner(&spun), func(*Fiber) *Effect { return times(yields, OpYield.Of(Value{}, Value{})) })
	if _, err := Execute(work, Config{}); err != nil || spun < yields*stepsPerTurn {
		t.Errorf("it took %d steps, and the error is %v", spun, err)
	}
}
