package runtime

import (
	"testing"
	"time"
)

// repeatOn runs an effect b.N times on one fiber, and allocates nothing itself.
func repeatOn(b *testing.B, e *Effect) {
	b.ReportAllocs()
	again := new(Handler)
	again.OnValue = func(f *Fiber, left, _ Value) Next {
		if left.Int() == 0 {
			return Return(Unit())
		}
		f.Push(again, Int(left.Int()-1))
		return Run(e)
	}
	if _, err := Execute(Do(func(f *Fiber) Next { return again.OnValue(f, Int(b.N), Value{}) }), Config{}); err != nil {
		b.Fatal(err)
	}
}

func BenchmarkForkJoin(b *testing.B) {
	repeatOn(b, Do(func(f *Fiber) Next { return f.join(f.Spawn(UnitEffect, f)) }))
}

func BenchmarkRace(b *testing.B) { repeatOn(b, WaitForever().Race(UnitEffect)) }

func BenchmarkTimeout(b *testing.B) { repeatOn(b, OpYield.Of(Value{}, Value{}).Timeout(time.Minute)) }
