package runtime

import (
	"slices"
	"testing"
	"unsafe"
)

func TestFiberFitsItsAllocations(t *testing.T) {
	if fiber, active := unsafe.Sizeof(Fiber{}), unsafe.Sizeof(activity{}); fiber > 96 || active > 256 {
		t.Errorf("a Fiber takes %d bytes and its activity %d", fiber, active)
	}
}

func TestWavesOfFibersReuseActivities(t *testing.T) {
	items := make([]Value, 5*batchSize)
	for i := range items {
		items[i] = Int(i)
	}
	wave := ForeachPar(items, func(item Value) *Effect { return Sleep(1).AndThen(Succeed(item)) })
	exit, err := Execute(wave.AndThen(wave).AndThen(wave), Config{})
	if err != nil || !slices.Equal(exit.Result().Ref().(*Values).Items, items) {
		t.Errorf("the third wave did not give its items, and the error is %v", err)
	}
}

func TestSkippedTestsStillSeeTheEnd(t *testing.T) {
	s := New(Config{})
	defer s.Close()
	var spin func(Value) *Effect
	spin = func(Value) *Effect { return OpYield.Of(Value{}, Value{}).FlatMap(spin) }
	s.Start(spin(Value{}))
	var endedAt int64
	main := s.Start(Sleep(1).Map(func(v Value) Value {
		endedAt = s.Steps()
		return v
	}))
	tests := 0
	err := s.Run(func() bool {
		tests++
		s.SkipCondition(s.Steps() + busyStretch)
		return main.IsDone()
	})
	if err != nil || tests > 5 || s.Steps() != endedAt {
		t.Errorf("stopped %d steps late after %d tests, and the error is %v", s.Steps()-endedAt, tests, err)
	}
}
