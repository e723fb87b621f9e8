package runtime

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// shuffler picks any ready fiber for each step.
type shuffler struct{ *rand.Rand }

func (s shuffler) Choose(ready *Ready) Choice {
	index := s.IntN(ready.Len())
	return Choice{index, s.IntN(ready.At(index).Variants())}
}

// underSchedules builds and runs a scene under many seeded schedules. Once no fiber can run, it calls the check
// that the scene returned.
func underSchedules(t *testing.T, scene func(main *Fiber) (check func())) {
	t.Helper()
	for seed := range uint64(300) {
		s := New(Config{Chooser: shuffler{rand.New(rand.NewPCG(seed, 1))}})
		var check func()
		s.Start(Do(func(main *Fiber) Next {
			check = scene(main)
			return Return(Unit())
		}))
		_ = s.Run(func() bool { return false }) // It always ends with ErrStuck.
		check()
		s.Close()
		if t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
}

// repeatedly runs a step count times, and hands each value to keep.
func repeatedly(count int, step func(f *Fiber, turn int) Next, keep func(Value)) *Effect {
	var from func(turn int) *Effect
	from = func(turn int) *Effect {
		return Do(func(f *Fiber) Next {
			if turn == count {
				return Return(Unit())
			}
			f.Then(func(value Value) Next {
				keep(value)
				return Run(from(turn + 1))
			})
			return step(f, turn)
		})
	}
	return from(0)
}

func interruptSoon(main, target *Fiber) {
	main.Spawn(repeatedly(3, func(f *Fiber, turn int) Next {
		if turn == 2 {
			return OpInterruptFork.Perform(f, Of(target), Value{})
		}
		return Return(Unit())
	}, func(Value) {}), nil)
}

func producer(q *Queue, count int) *Effect {
	return repeatedly(count, func(f *Fiber, turn int) Next { return q.Offer(f, Int(turn)) }, func(Value) {})
}

func consumer(take func(f *Fiber) Next, count int, into *[]int) *Effect {
	return repeatedly(count, func(f *Fiber, _ int) Next { return take(f) }, func(item Value) { *into = append(*into, item.Int()) })
}

func TestQueueLosesAnItemOnlyToAnUnmaskedTaker(t *testing.T) {
	for _, masked := range []bool{false, true} {
		lost := false
		underSchedules(t, func(main *Fiber) func() {
			q := NewQueue(main, 2, BackPressure)
			var got []int
			victim := main.Spawn(Do(func(f *Fiber) Next {
				if masked {
					f.Mask()
				}
				f.Then(func(item Value) Next {
					got = append(got, item.Int())
					return Return(Unit())
				})
				f.EnterRegion(true)
				return q.Take(f)
			}), nil)
			interruptSoon(main, victim)
			main.Spawn(producer(q, 5), nil)
			main.Spawn(consumer(q.Take, 5, &got), nil)
			return func() {
				slices.Sort(got)
				lost = lost || !slices.Equal(got, []int{0, 1, 2, 3, 4})
			}
		})
		if lost == masked {
			t.Errorf("masked = %v, but lost = %v", masked, lost)
		}
	}
}

func TestQueueWithdrawsTheRestOfAnInterruptedBatch(t *testing.T) {
	underSchedules(t, func(main *Fiber) func() {
		q := NewQueue(main, 1, BackPressure)
		interruptSoon(main, main.Spawn(Do(func(f *Fiber) Next {
			return q.OfferAll(f, []Value{Int(0), Int(1), Int(2), Int(3)}, func([]Value) Value { return Unit() })
		}), nil))
		var got []int
		main.Spawn(consumer(q.Take, 5, &got), nil)
		return func() {
			if !slices.Equal(got, []int{0, 1, 2, 3}[:len(got)]) || q.surplus != 0 || q.demand != 1 {
				t.Errorf("got %v, leaving a surplus of %d and a demand of %d", got, q.surplus, q.demand)
			}
		}
	})
}

func TestHubGivesEverySubscriberEveryItem(t *testing.T) {
	underSchedules(t, func(main *Fiber) func() {
		hub := NewHub(main, 2, BackPressure)
		var first, second []int
		main.Spawn(consumer(hub.Subscribe(main).Take, 6, &first), nil)
		main.Spawn(consumer(hub.Subscribe(main).Take, 6, &second), nil)
		idle := hub.Subscribe(main)
		main.Spawn(repeatedly(8, func(f *Fiber, turn int) Next {
			if turn == 7 {
				return idle.Shutdown(f)
			}
			return Return(Unit())
		}, func(Value) {}), nil)
		main.Spawn(producer(&hub.Queue, 6), nil)
		return func() {
			if want := []int{0, 1, 2, 3, 4, 5}; !slices.Equal(first, want) || !slices.Equal(second, want) {
				t.Errorf("got %v and %v", first, second)
			}
		}
	})
}

func TestSemaphoreKeepsItsPermitsUnderInterruption(t *testing.T) {
	underSchedules(t, func(main *Fiber) func() {
		s := NewSemaphore(main, 3)
		var fibers []*Fiber
		for i := range 6 {
			fibers = append(fibers, main.Spawn(Do(func(f *Fiber) Next {
				return s.WithPermits(f, int64(1+i%3), Do(func(f *Fiber) Next {
					held := s.available
					for c := range s.Claims() {
						held += c.Wanted - c.Missing
						if c.Owner == f && c.Missing > 0 {
							t.Errorf("a body runs with %d permits missing", c.Missing)
						}
					}
					if held != 3 {
						t.Errorf("there are %d permits", held)
					}
					return Run(UnitEffect)
				}))
			}), nil))
		}
		interruptSoon(main, fibers[2])
		interruptSoon(main, fibers[4])
		return func() {
			if slices.ContainsFunc(fibers, func(f *Fiber) bool { return !f.IsDone() }) || s.available != 3 || s.waiting != 0 {
				t.Errorf("%d permits are free and %d claims wait", s.available, s.waiting)
			}
		}
	})
}

func TestTransactionsWaitForEachOtherAndRewind(t *testing.T) {
	underSchedules(t, func(main *Fiber) func() {
		turn := NewTRef(main, Int(0))
		scratch := make([]*TRef, 2*maxSearchedEntries)
		for i := range scratch {
			scratch[i] = NewTRef(main, Int(0))
		}
		for own := range 4 {
			transaction := new(Op)
			transaction.Perform = func(f *Fiber, _, _ Value) Next {
				var journal Journal
				mark := journal.Mark()
				for _, ref := range scratch {
					journal.Set(f, ref, Int(1))
				}
				if journal.Rewind(mark); journal.Get(f, turn).Int() != own {
					return journal.Await(f, false, transaction, Value{})
				}
				journal.Set(f, turn, Int(own+1))
				journal.Commit(f)
				return Return(Unit())
			}
			main.Spawn(transaction.Of(Value{}, Value{}), nil)
		}
		return func() {
			if turn.value.Int() != 4 || slices.ContainsFunc(scratch, func(ref *TRef) bool { return ref.version != 0 }) {
				t.Errorf("stopped at turn %d, or published a write that was undone", turn.value.Int())
			}
		}
	})
}

func TestWaitingAllocatesNothing(t *testing.T) {
	s := New(Config{})
	defer s.Close()
	rounds := 0
	loop := func(step func(f *Fiber) Next) *Effect {
		var again *Effect
		again = Do(func(f *Fiber) Next {
			rounds++
			f.Push(runHeld, again.Value())
			return step(f)
		})
		return again
	}
	s.Start(Do(func(main *Fiber) Next {
		q, permits, pause := NewQueue(main, 1, BackPressure), NewSemaphore(main, 1), OpYield.Of(Value{}, Value{})
		for range 2 {
			main.Spawn(loop(q.Take), nil)
			main.Spawn(loop(func(f *Fiber) Next { return q.Offer(f, Unit()) }), nil)
			main.Spawn(loop(func(f *Fiber) Next { return permits.WithPermits(f, 1, pause) }), nil)
		}
		return Return(Unit())
	}))
	enough := func() bool { return rounds >= 1000 }
	if count := testing.AllocsPerRun(5, func() {
		rounds = 0
		_ = s.Run(enough)
	}); count > 0 {
		t.Errorf("1000 operations allocate %v times", count)
	}
}
