package vm

import (
	"math"

	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// Code is a function, compiled into each of its forms when that is first called.
// Its registers start with its parameters, followed by the variables that it captures.
type Code struct {
	Function *ir.Function
	Arity    int
	// Plain computes the result. Run runs it as an effect, and so need not build it.
	Plain, Run Entry
	// Partial is a block of cases that gives NoMatch where none applies; Defined only tests whether one does.
	Partial, Defined Entry
	// Transact takes a journal before the parameters, and runs the transaction that the function gives.
	Transact Entry

	isWide bool // see Performing
}

// NewCode returns the code of a function, with nothing compiled yet.
func NewCode(fn *ir.Function) *Code {
	// No window is this large, so the test for room is also the test for being compiled.
	return &Code{Function: fn, Arity: len(fn.Params), Run: Entry{Size: math.MaxInt}}
}

// Entry is one compiled form of a function. Size, that of its window, grows as more of it is compiled.
type Entry struct {
	Start *Instr
	Size  int
}

// compile fills in an entry. One for run position has room for the operands of a node, which are put there with no check.
func (t *Thread) compile(code *Code, entry *Entry) {
	if t.compiler.Compile(code, entry); entry == &code.Run {
		entry.Size = max(entry.Size, 1+NodeOperands)
	}
	entry.verify()
	t.Fiber.ExcuseDelay()
}

// Compiler is what a Thread needs from the program that it runs.
type Compiler interface {
	// Compile fills in one of the entries of code.
	Compile(code *Code, entry *Entry)
	// Method returns the code that calls a method on its first argument, with count further ones.
	Method(name string, count int) *Code
	// Static returns the code that applies a library path to count arguments.
	Static(path string, count int) *Code
	// MethodOf returns the Name of the function that a call with count arguments reaches on v, if it reaches one.
	MethodOf(v Value, name string, count int) string
	Class(name string) *ir.Class
	ClassOf(v Value) *ir.Class
}

// Closure is a function value.
type Closure struct {
	Code     *Code
	Captured []Value
}

// Thunk is a by-name argument that has not been evaluated.
type Thunk Closure

// NewClosure returns a closure with room for its captured values, in one allocation if they are few.
func NewClosure(code *Code, captures int) *Closure {
	closure, captured := allocate[Closure](captures)
	closure.Code, closure.Captured = code, captured
	return closure
}

// Applier is a Go value that serves as a function of one argument, as a Map does, without a call by name.
type Applier interface {
	Apply(t *Thread, arg Value) Value
}

// Arity returns the number of parameters of a function value, and false for any other value.
func Arity(fn Value) (int, bool) {
	if closure, ok := fn.Ref().(*Closure); ok {
		return closure.Code.Arity, true
	}
	return 0, false
}

type noMatch struct{}

// NoMatch is the result of a Partial entry for which no case applies.
func NoMatch() Value { return rt.Of(noMatch{}) }
