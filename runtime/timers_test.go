package runtime

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestSleepersWakeByDeadlineAndThenByAge(t *testing.T) {
	type sleeper struct {
		fiber *Fiber
		after time.Duration
	}
	for seed := range uint64(20) {
		random, s := rand.New(rand.NewPCG(seed, 0)), New(Config{})
		var sleepers, woken []*sleeper
		for range 300 {
			own := &sleeper{after: time.Duration(1 + random.IntN(40))}
			own.fiber = s.Start(Sleep(own.after).Map(func(v Value) Value {
				woken = append(woken, own)
				return v
			}))
			sleepers = append(sleepers, own)
		}
		_ = s.Run(func() bool { return s.Ready().Len() == 0 })
		sleepers = slices.DeleteFunc(sleepers, func(own *sleeper) bool {
			if deadline := own.fiber.Blocker().(*Timer).Deadline(); deadline != own.after {
				t.Fatalf("seed %d: a sleep of %v ends at %v", seed, own.after, deadline)
			}
			if random.IntN(2) == 0 {
				return false
			}
			own.fiber.ShutDown()
			return true
		})
		_ = s.Run(func() bool { return false })
		s.Close()
		slices.SortStableFunc(sleepers, func(a, b *sleeper) int { return cmp.Compare(a.after, b.after) })
		if !slices.Equal(woken, sleepers) {
			t.Errorf("seed %d: the %d sleepers that were left did not wake in order", seed, len(sleepers))
		}
	}
}
