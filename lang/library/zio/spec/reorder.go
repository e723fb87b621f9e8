package spec

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// reordering is the Chooser while any test is being repeated. It picks at random among the fibers of such tests, and
// leaves all others in the default order.
type reordering struct {
	random rt.Chooser
	marked *rt.FiberRef
	tests  int
	// first has been at the head of the queue for the last streak turns.
	first  *rt.Fiber
	streak int
}

// maxStreak keeps a fiber that polls from starving the one that it waits for. Each of its turns ends in the middle of
// a step, where the scheduler never sets a fiber aside.
const maxStreak = 10240

// Choose implements rt.Chooser.
func (r *reordering) Choose(ready *rt.Ready) rt.Choice {
	if r.streak++; ready.At(0) != r.first {
		r.first, r.streak = ready.At(0), 0
	}
	if r.streak >= maxStreak {
		return r.random.Choose(ready)
	}
	if ready.At(0).Get(r.marked).Bool() {
		if choice := r.random.Choose(ready); ready.At(choice.Index).Get(r.marked).Bool() {
			return choice
		}
	}
	return rt.Choice{}
}

// beginReordering reports false if the schedule is another chooser's to decide.
func beginReordering(t *vm.Thread, marked, repeat vm.Value) vm.Value {
	scheduler := t.Fiber.Scheduler()
	if scheduler.Chooser() == nil {
		scheduler.SetChooser(&reordering{random: rt.RandomOrder(uint64(repeat.Int())), marked: marked.Ref().(*rt.FiberRef)})
	}
	r, isOwn := scheduler.Chooser().(*reordering)
	if isOwn {
		r.tests++
	}
	return rt.Bool(isOwn)
}

func endReordering(t *vm.Thread) vm.Value {
	scheduler := t.Fiber.Scheduler()
	if r, isOwn := scheduler.Chooser().(*reordering); isOwn {
		if r.tests--; r.tests == 0 {
			scheduler.SetChooser(nil)
		}
	}
	return rt.Unit()
}
