package stm

import (
	"slices"

	"zrepl/lang/eval/library/layer"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// transaction describes reads and writes of TRefs, as an effect describes work.
type transaction struct {
	op      operation
	a, b, c Value
}

type operation uint8

// The operations up to opProvide run their first operand under a frame, and then act on its outcome.
const (
	opFlatMap operation = iota
	opMap
	opFold
	opOrElse
	opOrTry
	opProvide

	opSucceed
	opSuspend
	opFail
	opAbort
	opRetry
	opOnCommit
	opFiberID
	opEnvironment
	opMake
	opGet
	opSet
	opUpdate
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
}

type frame struct {
	*transaction
	mark        int
	environment Value
}

// spareAttempt keeps the memory of the last attempt for the next.
type spareAttempt struct{ *attempt }

// commit is the operation that runs a whole transaction in one step.
func commit(f *rt.Fiber, stm, _ Value) rt.Next {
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
	var rest *rt.Effect
	switch end {
	case retrying:
		return a.journal.Await(f, (&rt.Op{Perform: commit}).Of(stm, Value{}))
	case failed:
		rest = rt.Failure(rt.Fail(value, f.Trace(true))).Effect()
	case aborted:
		rest = t.Effect(value)
	default:
		if a.journal.Commit(f); len(a.afterCommit) == 0 {
			return rt.Return(value)
		}
		rest = rt.Success(value).Effect()
	}
	for _, effect := range slices.Backward(a.afterCommit) {
		next := rest.Value()
		rest = rt.OpFlatMap.Of(effect.Value(), vm.Function1(func(*vm.Thread, Value) Value { return next }))
	}
	return rt.Run(rest)
}

func (a *attempt) run(stm Value) (outcome, Value) {
	a.journal.Reset()
	a.frames, a.environment, a.afterCommit = a.frames[:0], Value{}, nil
	state, value := running, stm
	for {
		switch last := len(a.frames) - 1; {
		case state == running:
			a.Burn()
			state, value = a.perform(vm.As[*transaction](a.Thread, value, "an STM transaction"))
		case state == aborted || last < 0:
			return state, value
		default:
			top := a.frames[last]
			a.frames = a.frames[:last]
			state, value = a.resume(top, state, value)
		}
	}
}

func (a *attempt) perform(stm *transaction) (outcome, Value) {
	switch stm.op {
	case opSucceed:
		return succeeded, a.Force(stm.a)
	case opSuspend:
		return running, a.Force(stm.a)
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
	case opGet:
		return succeeded, a.journal.Get(a.Fiber, stm.a.Ref().(*rt.TRef))
	case opSet:
		a.journal.Set(a.Fiber, stm.a.Ref().(*rt.TRef), stm.b)
	case opUpdate:
		ref := stm.a.Ref().(*rt.TRef)
		updated := a.Apply(stm.b, a.journal.Get(a.Fiber, ref))
		a.journal.Set(a.Fiber, ref, updated)
	default:
		a.frames = append(a.frames, frame{stm, a.journal.Mark(), a.environment})
		if stm.op == opProvide {
			a.environment = stm.b
		}
		return running, stm.a
	}
	return succeeded, rt.Unit()
}

// resume hands an outcome to a frame. Of those that recover, only orElse undoes the writes made beneath it.
func (a *attempt) resume(top frame, state outcome, value Value) (outcome, Value) {
	switch op := top.op; {
	case op == opProvide:
		a.environment = top.environment
	case op == opMap && state == succeeded:
		return succeeded, a.Apply(top.b, value)
	case (op == opFlatMap || op == opFold) && state == succeeded:
		return running, a.Apply(top.b, value)
	case op == opFold && state == failed:
		return running, a.Apply(top.c, value)
	case op == opOrElse && state != succeeded:
		a.journal.Rewind(top.mark)
		return running, a.Force(top.b)
	case op == opOrTry && state == retrying:
		return running, a.Force(top.b)
	}
	return state, value
}
