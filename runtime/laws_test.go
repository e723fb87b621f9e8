package runtime

import (
	"math/rand/v2"
	"testing"
	"time"
)

// generator makes programs that always end, and counts the resources that they hold.
type generator struct {
	random *rand.Rand
	held   int
	// probe is put around some parts of the program.
	probe func(part *Effect) *Effect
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
	if g.random.IntN(2) == 0 {
		a = g.probe(a)
	}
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
		Parallelism.Locally(0, Int(1+g.random.IntN(3)), ForeachPar([]Value{a.Value(), b.Value(), a.Value()}, Value.Effect).Value()),
	}[g.random.IntN(19)]
}

// trial is one run of a random program, under a random schedule.
type trial struct {
	generator
	t    *testing.T
	seed uint64

	events  map[EventKind]int
	asked   map[*Fiber]bool   // to stop
	parents map[*Fiber]*Fiber // of the live fibers
	orphans int
	// afterwards holds the checks for when every fiber has ended.
	afterwards []func()
}

func (r *trial) Observe(event Event) {
	switch r.events[event.Kind]++; event.Kind {
	case InterruptRequested:
		r.asked[event.Other] = true
	case Forked, Adopted:
		r.parents[event.Other] = event.Other.Parent()
	case Ended:
		delete(r.parents, event.Fiber)
		for _, parent := range r.parents {
			if parent == event.Fiber {
				r.orphans++
			}
		}
	}
}

func (r *trial) require(holds bool, otherwise string) {
	if !holds {
		r.t.Errorf("seed %d: %s", r.seed, otherwise)
	}
}

func step(do func(f *Fiber)) *Effect {
	return Do(func(f *Fiber) Next {
		do(f)
		return Return(Unit())
	})
}

// paired builds an effect around two marks, afresh each time that it runs. Once the first mark has run, the second must.
func (r *trial) paired(build func(first, second *Effect) *Effect) *Effect {
	return Do(func(*Fiber) Next {
		var firsts, seconds int
		r.afterwards = append(r.afterwards, func() {
			r.require(firsts <= seconds, "the second mark never ran")
			r.require(seconds <= 1, "the second mark ran again")
		})
		return Run(build(step(func(*Fiber) { firsts++ }), step(func(*Fiber) { seconds++ })))
	})
}

func (r *trial) status(interruptible bool) *Effect {
	return step(func(f *Fiber) { r.require(f.IsInterruptible() == interruptible, "the status is wrong") })
}

// A law has a probe to put around parts of a program, a check for when it has ended, or both.
var laws = map[string]struct {
	probe func(r *trial, part *Effect) *Effect
	check func(r *trial)
}{
	"a finalizer runs exactly once": {
		probe: func(r *trial, part *Effect) *Effect {
			return r.paired(func(begin, finalizer *Effect) *Effect { return begin.AndThen(part).Ensuring(finalizer) })
		},
		check: func(r *trial) {
			r.require(r.events[FinalizerEnded] == r.events[FinalizerStarted], "a finalizer was cut short")
		},
	},
	"what is acquired is released": {
		probe: func(r *trial, part *Effect) *Effect { return part.AndThen(r.count(1)).Releasing(r.release) },
		check: func(r *trial) { r.require(r.held == 0, "acquisitions and releases do not pair up") },
	},
	"restore gives back the enclosing status": {
		probe: func(r *trial, part *Effect) *Effect {
			return Do(func(f *Fiber) Next {
				enclosing, masked := r.status(f.IsInterruptible()), r.status(false)
				return Run(Masked(func(restore func(*Effect) *Effect) *Effect {
					return masked.AndThen(restore(enclosing.AndThen(part).AndThen(enclosing))).AndThen(masked)
				}).AndThen(enclosing))
			})
		},
	},
	"an interrupt is deferred": {
		probe: func(r *trial, part *Effect) *Effect {
			return r.paired(func(begin, end *Effect) *Effect {
				return begin.AndThen(part).Catch(func(*Cause) *Effect { return UnitEffect }).AndThen(end).Uninterruptible()
			})
		},
	},
	"an interrupt is never lost": {
		probe: func(r *trial, part *Effect) *Effect {
			// A fiber may finish the step that it has begun, but takes no other.
			next := step(func(f *Fiber) { r.require(!f.IsInterruptible(), "an open fiber went on") })
			onward := Do(func(f *Fiber) Next {
				if r.asked[f] {
					return Run(next)
				}
				return Return(Unit())
			})
			return part.Catch(func(*Cause) *Effect { return onward }).AndThen(onward)
		},
	},
	"no child outlives its parent": {
		check: func(r *trial) {
			r.require(r.orphans == 0, "a parent ended first")
			r.require(r.events[Ended] == r.events[Forked]+1, "a fiber never ended")
		},
	},
}

func TestLawsHoldUnderAnySchedule(t *testing.T) {
	for name, law := range laws {
		t.Run(name, func(t *testing.T) {
			for seed := uint64(0); seed < 1000 && !t.Failed(); seed++ {
				r := &trial{t: t, seed: seed, events: map[EventKind]int{}, asked: map[*Fiber]bool{}, parents: map[*Fiber]*Fiber{}}
				r.random = rand.New(rand.NewPCG(seed, 1))
				r.probe = func(part *Effect) *Effect {
					if law.probe == nil {
						return part
					}
					return law.probe(r, part)
				}
				if r.run(); law.check != nil {
					law.check(r)
				}
			}
		})
	}
}

func (r *trial) run() {
	config := Config{Observer: r}
	if r.seed%4 != 0 {
		config.Chooser = RandomOrder(r.seed)
	}
	s := New(config)
	defer s.Close()
	s.Start(r.program(4).Scoped())
	if err := s.Run(func() bool { return s.roots.first == nil }); err != nil {
		r.t.Fatalf("seed %d: %v", r.seed, err)
	}
	for _, check := range r.afterwards {
		check()
	}
}
