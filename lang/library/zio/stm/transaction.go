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
	opFold
	opOrElse
	opOrTry
	opProvide

	opFail
	opAbort
	opRetry
	opOnCommit
	opFiberID
	opEnvironment
	opMake
	opAccess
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

func refOf(v Value) *rt.TRef { return v.Ref().(*rt.TRef) }
