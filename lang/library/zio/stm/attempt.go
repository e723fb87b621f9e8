package stm

import (
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/zio/layer"
	rt "zrepl/runtime"
)

// outcome is how a transaction, or a part of one, goes on. The value of running is a transaction,
// and that of aborted is the effect that takes the place of the whole commit.
type outcome uint8

const (
	running outcome = iota
	succeeded
	failed
	retrying
	aborted
)

// attempt is one run of a transaction. Its stack is explicit, so recursion through flatMap cannot overflow.
type attempt struct {
	*vm.Thread
	journal     rt.Journal
	frames      []frame
	environment Value // null unless the transaction has provided its own
	afterCommit []*rt.Effect

	// state and value are how the attempt goes on after code that has stalled.
	state outcome
	value Value
	depth int // of the runs that such code has begun
}

type frame struct {
	*transaction
	saved Value // the journal's mark for opOrElse, and the outer environment for opProvide
}

// spareAttempt keeps the memory of the last attempt for the next.
type spareAttempt struct{ *attempt }

// opCommit runs a whole transaction in one step, and gives its result in the next, so an interrupt can come between.
// opCommitMasked takes that next step inside a mask, and so does opRecommit, which follows a wait.
var opCommit, opCommitMasked, opRecommit rt.Op

func init() {
	for _, op := range []*rt.Op{&opCommit, &opCommitMasked, &opRecommit} {
		op.Perform = func(f *rt.Fiber, stm, _ Value) rt.Next { return commit(f, stm, op) }
	}
}

func commit(f *rt.Fiber, stm Value, op *rt.Op) rt.Next {
	t := vm.ThreadOf(f)
	spare := vm.State[spareAttempt](t)
	a := spare.attempt
	if spare.attempt = nil; a == nil {
		a = &attempt{Thread: t}
	}
	end, value := a.run(stm)
	for !a.journal.IsValid() {
		end, value = a.run(stm)
	}
	spare.attempt = a
	if end == retrying {
		return a.journal.Await(f, op != &opRecommit, &opRecommit, stm)
	}
	if op != &opCommit {
		f.Mask()
	}
	var rest *rt.Effect
	switch end {
	case failed:
		rest = rt.Failure(rt.Fail(value, f.Trace(true))).Effect()
	case aborted:
		rest = t.Effect(value)
	default:
		if a.journal.Commit(f); len(a.afterCommit) == 0 {
			return f.Repeat(rt.Return(value))
		}
		rest = rt.Success(value).Effect()
	}
	for _, effect := range slices.Backward(a.afterCommit) {
		rest = rt.OpFlatMap.Of(effect.Value(), rt.Of(giving{rest.Value()}))
	}
	return rt.Run(rest)
}

// giving is the function that gives one value.
type giving struct{ value Value }

// Apply implements vm.Applier.
func (g giving) Apply(*vm.Thread, Value) Value { return g.value }

func (a *attempt) run(stm Value) (outcome, Value) {
	a.journal.Reset()
	a.frames, a.environment, a.afterCommit = a.frames[:0], Value{}, nil
	return a.finish(stm)
}

// finish runs a transaction above the frames that there are.
func (a *attempt) finish(stm Value) (outcome, Value) {
	state, value, floor := running, stm, len(a.frames)
	for state == running {
		a.Burn()
		next := a.transaction(value)
		for ; next.op <= opProvide; next = a.transaction(next.a) {
			a.enter(next)
		}
		state, value = a.perform(next)
		for state != running && state != aborted && len(a.frames) > floor {
			top := a.frames[len(a.frames)-1]
			a.frames = a.frames[:len(a.frames)-1]
			state, value = a.resume(top, state, value)
		}
	}
	return state, value
}

func (a *attempt) transaction(v Value) *transaction {
	if stm, ok := v.Ref().(*transaction); ok {
		return stm
	}
	return vm.As[*transaction](a.Thread, v, "an STM transaction")
}

// enter pushes the frame of an operation that acts on the outcome of another.
func (a *attempt) enter(stm *transaction) {
	var saved Value
	switch stm.op {
	case opOrElse:
		saved = rt.Int(a.journal.Mark())
	case opProvide:
		saved, a.environment = a.environment, stm.b
	}
	a.frames = append(a.frames, frame{stm, saved})
}

func (a *attempt) perform(stm *transaction) (outcome, Value) {
	switch stm.op {
	case opAccess:
		return a.after(a.Apply(stm.a, rt.Of(a)))
	case opFail:
		return failed, a.Force(stm.a)
	case opAbort:
		return aborted, a.Force(stm.a)
	case opRetry:
		return retrying, Value{}
	case opOnCommit:
		a.afterCommit = append(a.afterCommit, a.Effect(stm.a))
	case opFiberID:
		return succeeded, rt.Of(a.Fiber.ID())
	case opEnvironment:
		if a.environment.IsNull() {
			return succeeded, rt.Of(layer.Current(a.Thread))
		}
		return succeeded, a.environment
	case opMake:
		initial := a.Force(stm.a)
		return succeeded, rt.Of(rt.NewTRef(a.Fiber, initial))
	}
	return succeeded, rt.Unit()
}

// resume hands an outcome to a frame. Of those that recover, only orElse undoes the writes made beneath it.
func (a *attempt) resume(top frame, state outcome, value Value) (outcome, Value) {
	switch op := top.op; {
	case op == opProvide:
		a.environment = top.saved
	case op == opFlatMap && state == succeeded:
		return a.enterCode(top.b, 1, value)
	case op == opFold && state == succeeded:
		return a.enterCode(top.b.Ref().(*handlers).onValue, 1, value)
	case op == opFold && state == failed:
		return a.enterCode(top.b.Ref().(*handlers).onError, 1, value)
	case op == opOrElse && state != succeeded:
		a.journal.Rewind(top.saved.Int())
		return a.enterCode(top.b, 0, Value{})
	case op == opOrTry && state == retrying:
		return a.enterCode(top.b, 0, Value{})
	}
	return state, value
}
