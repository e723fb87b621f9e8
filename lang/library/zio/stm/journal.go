package stm

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// An attempt is also the Journal of journal.z, through which compiled code runs a transaction without building it.
// Such code gives the transaction's result. If it has none yet it stalls: it gives the Journal itself, having
// recorded how the attempt goes on.

// maxDepth bounds the Go stack. Beyond it transactions are built, and so use the attempt's own frames.
const maxDepth = 32

// enterCode goes on with the transaction that a function or by-name operand gives.
func (a *attempt) enterCode(fn Value, count int, arg Value) (outcome, Value) {
	if a.depth < maxDepth {
		if result, ran := a.Transact(rt.Of(a), fn, count, arg); ran {
			return a.after(result)
		}
	}
	return running, a.Call(a.Fiber, fn, count, arg, Value{})
}

// after returns how the attempt goes on once such code has given a result.
func (a *attempt) after(result Value) (outcome, Value) {
	if result == rt.Of(a) {
		return a.state, a.value
	}
	return succeeded, result
}

func (a *attempt) stall(state outcome, value Value) Value {
	a.state, a.value = state, value
	return rt.Of(a)
}

func now(_ *vm.Thread, journal, stm Value) Value { return attemptOf(journal).stall(running, stm) }

// settle finishes code that has stalled only because it met a transaction that was built.
func settle(_ *vm.Thread, journal, result Value) Value {
	if result != journal {
		return result
	}
	a := attemptOf(journal)
	if a.state != running {
		return result
	}
	a.depth++
	state, value := a.finish(a.value)
	if a.depth--; state == succeeded {
		return value
	}
	return a.stall(state, value)
}

func attemptOf(journal Value) *attempt { return journal.Ref().(*attempt) }

func journalNatives() vm.Natives {
	return vm.Natives{
		"zio.stm.ZSTM.Journal#now":       vm.Intrinsic{Form: ir.JournalNow, Native: now},
		"zio.stm.ZSTM.Journal#settle":    settle,
		"zio.stm.ZSTM.Journal#isStalled": func(_ *vm.Thread, journal, result Value) Value { return rt.Bool(result == journal) },
		"zio.stm.ZSTM.Journal#getNow": func(t *vm.Thread, journal, ref Value) Value {
			return attemptOf(journal).journal.Get(t.Fiber, refOf(ref))
		},
		"zio.stm.ZSTM.Journal#setNow": func(t *vm.Thread, journal, ref, value Value) Value {
			attemptOf(journal).journal.Set(t.Fiber, refOf(ref), value)
			return rt.Unit()
		},
	}
}
