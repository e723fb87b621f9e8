package vm

import (
	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// Registers is the window of one call as other packages see it: only instructions can write to it.
type Registers struct{ window rt.Window }

// Instr is one instruction. Code is a graph of them and not an array, so that any part can be compiled late
// and put in place. An instruction reads A and B, writes To, and goes on with Next.
type Instr struct {
	Op       Opcode
	Operator Operator
	Site     rt.Site // where the fiber is once it has run, if it can fail or wait
	Next     *Instr
	To, A    rt.Register
	B        Operand
	Else     *Instr // follows a test that does not hold
	Other    *Instr // takes over an operation on a value of a kind that it is not for
	Number   int
	Data     any
	Note     *Note

	size int // of the window for which it has been verified, or zero
}

// Note describes the Go code in an instruction's Data, for the verifier and the listing.
type Note struct {
	Name string
	Args []Operand // what an Eval or a Finish reads
}

// Operand is a register or, if that is zero, a constant.
type Operand struct {
	Slot  rt.Register
	Value Value
}

// In returns the operand's value.
func (o *Operand) In(r Registers) Value { return o.in(r.window) }

func (o *Operand) in(r rt.Window) Value {
	if o.Slot == 0 {
		return o.Value
	}
	return *r.At(o.Slot)
}

// first returns what A holds, or null if there is no A.
func (in *Instr) first(r rt.Window) Value {
	if in.A == 0 {
		return Value{}
	}
	return *r.At(in.A)
}

// Opcode says what an Instr does. Only what is both frequent and quick has one of its own.
type Opcode uint8

// The instructions of plain code.
const (
	OpJump   Opcode = iota // goes on, and turns itself into a copy of Next
	OpLoop                 // goes back, and now and then lets other fibers run
	OpMove                 // copies B
	OpEval                 // calls Data, an Eval
	OpSwitch               // goes on with the code that Data, a Switch, has for A. Number is 1 in run position. The registers in scope end at To

	OpIncrease // adds Number to A, if that is an Int
	OpAdd      // applies an Operator to A and B, as the next four do
	OpSubtract
	OpMultiply
	OpDivide
	OpRemainder

	OpIfWithin  // tests whether A, if it is an Int, lies from Number to B above that
	OpIfNumber  // tests A
	OpIfCompare // tests A and B with the Operator
	OpIfEqual   // tests A == B
	OpIfTrue    // tests A, which must be a Boolean

	// The guards test the class of A, and that the window has Number registers.
	OpIfInstance // of the *ir.Class in Data
	OpIfShape    // the Shape that B holds as a Long
	OpIfVariant  // that shape, and the *Variant in Data

	OpField     // reads field Number of A, an *Instance
	OpSelect    // reads a field of A, if the *FieldCache in Data knows where
	OpGlobal    // reads global Number, unless that is null or lazy and more than a value
	OpLoad      // reads the var in A, a *Cell, whose declaration is at the site in Number
	OpStore     // writes B to such a var
	OpNext      // takes the next element of A, an Iterator, and goes on with Else if there is none
	OpRefGet    // reads A, a *rt.Ref
	OpRefCommit // sets that Ref to B if it still holds what is in To, and otherwise goes on with Else

	OpNative1 // calls Data, a native, on B
	OpNative2 // calls Data, a native, on A and B
	OpNativeN // calls Data, an Eval that may take long
	OpNode    // builds the effect that performs Data, a *rt.Op, on A or null, and B
	OpCall    // moves the fiber to the site in Number, and makes the *Call in Data
	OpReturn  // ends a plain call with B
)

// The instructions of code in run position, which runs the effect that it would otherwise have built.
// Its registers are a window of the fiber's.
const (
	OpStep      Opcode = OpReturn + 1 + iota // claims a step, before which the scheduler may have a word
	OpPush                                   // pushes a frame for Data, a *Resumption, that protects Number registers
	OpPushAhead                              // pushes one before its effect is built; see Resumption.Built
	OpPop                                    // takes such a frame off again
	OpMask                                   // defers interrupts, and gives the *rt.Restorer
	OpRegion                                 // gives what follows the status of B, a *rt.Restorer
	OpSucceed                                // hands B to the fiber's frames
	OpPerform                                // takes a step that performs Data, a *rt.Op, on A or null, and B
	OpFinish                                 // goes on as Data says, which is a Finish
	OpRun                                    // runs B, an effect
	OpContinue                               // runs what the function in A makes of the operands in Data, a *Call
	OpTailCall                               // runs Data, a *Code, whose arguments are in place above the protected registers: from the one at Number up to To
)

// Eval computes a value in Go.
type Eval = func(t *Thread, r Registers) Value

// Switch returns the code for the class of a value, which it compiles when it first meets that class.
type Switch = func(t *Thread, v Value) Entry

// Finish decides in Go how an effect goes on.
type Finish = func(t *Thread, r Registers) rt.Next

// Variant recognises one of the classes that a Go type stands for.
type Variant struct {
	Of   func(Value) string
	Name string // as Of gave it, so that comparing the two is comparing addresses
}

// FieldCache remembers where a field was in the last class seen.
type FieldCache struct {
	Class *ir.Class
	Index int
}

// Call is a call of known code. Its arguments are followed by the variables that the code captures.
type Call struct {
	Code *Code
	Args []Operand

	isLinked bool // the code is compiled, and has room for the arguments
}

// Resumption is a frame that goes back to its activation, puts the value in a register and goes on.
type Resumption struct {
	handler rt.Handler
	to      rt.Register
	next    *Instr
	// Built is for a map or flatMap whose frame is pushed ahead of building the effect under it. If that turns out to
	// be an Exit, or no effect, then the operator is another method. The frame is popped, and Built gets that value.
	Built *Instr

	onCause *Resumption
}

// NewResumption returns a frame that lets causes pass.
//
//go:noinline
func NewResumption(to rt.Register, next *Instr) *Resumption {
	at := &Resumption{to: to, next: next}
	at.handler = rt.Handler{Host: at, Local: true, OnValue: func(f *rt.Fiber, data, value Value) rt.Next {
		r := f.Reenter(data)
		*r.At(at.to) = value
		return ThreadOf(f).execute(f, at.next, r)
	}}
	return at
}

// Catch makes the frame a fold, which hands causes to another.
func (at *Resumption) Catch(onCause *Resumption) {
	at.onCause = onCause
	at.handler.OnCause = func(f *rt.Fiber, data Value, cause *rt.Cause) rt.Next {
		return onCause.handler.OnValue(f, data, rt.Of(cause))
	}
}

// Guard puts a test in the place of an OpSwitch, which leads straight to a target. It returns the switch's new place.
func (in *Instr) Guard(test Instr, target Entry) *Instr {
	target.verify()
	moved := new(*in)
	test.A, test.Number, test.Next, test.Else, test.size = in.A, target.Size, target.Start, moved, in.size
	*in = test
	return moved
}
