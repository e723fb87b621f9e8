package stm

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// transaction describes reads and writes of TRefs, as an effect describes work.
type transaction struct {
	op   operation
	a, b Value
}

type operation uint8

// The operations up to opProvide run their first operand, and then act on its outcome.
const (
	opFlatMap operation = iota
	opMap
	opAs
	opZipRight
	opRetryUntil
	opFold
	opOrElse
	opOrTry
	opProvide

	opValue
	opSucceed
	opSuspend
	opCheck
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
	opDirect
)

// handlers are the second operand of opFold.
type handlers struct{ onError, onValue Value }

func constant(op operation, a Value) func(*vm.Thread) Value {
	stm := rt.Of(&transaction{op: op, a: a})
	return func(*vm.Thread) Value { return stm }
}

func unary(op operation) func(*vm.Thread, Value) Value {
	return func(_ *vm.Thread, a Value) Value { return rt.Of(&transaction{op: op, a: a}) }
}

func binary(op operation) func(*vm.Thread, Value, Value) Value {
	return func(_ *vm.Thread, a, b Value) Value { return rt.Of(&transaction{op, a, b}) }
}

// reading returns the transaction that reads a TRef, which keeps it for the next time.
func reading(_ *vm.Thread, variable Value) Value {
	ref := refOf(variable)
	if ref.Note.IsNull() {
		ref.Note = rt.Of(&transaction{op: opGet, a: variable})
	}
	return ref.Note
}

func refOf(v Value) *rt.TRef { return v.Ref().(*rt.TRef) }
