package runtime

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

type deaf struct{}

func (deaf) Observe(Event) {}

// An observer has signals sent and read one by one, and without one they go in runs.
func TestSignalsInRunsGiveTheSameCauses(t *testing.T) {
	causes := func(seed uint64, observer Observer) (seen []string) {
		random := rand.New(rand.NewPCG(seed, 0))
		var node func(depth int) *Effect
		node = func(depth int) *Effect {
			body := WaitForever()
			if random.IntN(3) == 0 {
				body = Sleep(time.Duration(random.IntN(5))).Uninterruptible().AndThen(body)
			}
			for range min(depth, 1+random.IntN(2)) {
				rest := body
				body = node(depth - 1).Fork(func(*Fiber) *Effect { return rest })
			}
			return body.OnExit(func(exit *Exit) *Effect {
				seen = append(seen, exit.String())
				return Sleep(time.Duration(depth % 3))
			})
		}
		_, err := Execute(node(6).Fork(func(root *Fiber) *Effect {
			return Sleep(1).AndThen(root.InterruptFork()).AndThen(root.InterruptFork()).AndThen(Sleep(1)).AndThen(root.Interrupt())
		}), Config{Observer: observer})
		if err != nil || len(seen) < 7 {
			t.Fatalf("seed %d: %d finalizers ran, and the error is %v", seed, len(seen), err)
		}
		return seen
	}
	for seed := range uint64(100) {
		if inRuns, singly := causes(seed, nil), causes(seed, deaf{}); !slices.Equal(inRuns, singly) {
			t.Fatalf("seed %d: got\n%v\nbut with an observer\n%v", seed, inRuns, singly)
		}
	}
}
