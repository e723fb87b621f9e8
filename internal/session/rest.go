package session

import rt "zrepl/runtime"

// stepsBetween bounds the turn that other fibers get between two top-level statements.
const stepsBetween = 100_000

// rest is the wait of a main fiber between two statements. It ends when no other fiber is ready,
// or when they have had their share of steps.
type rest struct {
	fiber *rt.Fiber
	until int64
}

// Cancel makes rest an rt.Blocker.
func (r *rest) Cancel(*rt.Fiber) *rt.Effect {
	r.fiber = nil
	return nil
}

// Resting makes rest an explain.Rest.
func (*rest) Resting() {}

func (r *rest) begin(f *rt.Fiber) rt.Next {
	if f.Scheduler().Ready().Len() == 0 && !f.Scheduler().IsSearched() {
		return rt.Return(rt.Unit())
	}
	r.fiber, r.until = f, f.Scheduler().Steps()+stepsBetween
	f.Scheduler().SkipCondition(0)
	return f.Park(r)
}

func (r *rest) endIfDue(scheduler *rt.Scheduler) {
	if r.fiber != nil && hadTurn(scheduler, r.until) {
		r.fiber.Resume(rt.Return(rt.Unit()))
		r.fiber = nil
	}
}

func hadTurn(scheduler *rt.Scheduler, until int64) bool {
	return scheduler.Ready().Len() == 0 || scheduler.Steps() >= until
}
