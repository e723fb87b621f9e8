package vm

import (
	"fmt"
	"strings"
	"testing"

	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

func reg(index int) Operand { return Operand{Slot: rt.Nth(index)} }

func returning(index int) *Instr { return &Instr{Op: OpReturn, B: reg(index)} }

func panicOf(action func()) (message string) {
	defer func() {
		if thrown := recover(); thrown != nil {
			message = fmt.Sprint(thrown)
		}
	}()
	action()
	return ""
}

func TestEveryOpcodeHasAForm(t *testing.T) {
	for op := OpJump; op <= OpTailCall; op++ {
		if forms[op].name == "" {
			t.Errorf("opcode %d has none", op)
		}
	}
}

func TestVerifierRefusesCodeThatLeavesItsWindow(t *testing.T) {
	const size = 3 // the header and two registers
	end := func() *Instr { return returning(1) }
	folding := NewResumption(rt.Nth(1), end())
	folding.Catch(NewResumption(rt.Nth(size), end()))
	forLarger := Entry{returning(size), size + 1}
	forLarger.verify()
	for name, in := range map[string]*Instr{
		"a write above":        {Op: OpMove, To: rt.Nth(size), Next: end()},
		"a write to the head":  {Op: OpMove, Next: end()},
		"a write in between":   {Op: OpMove, To: rt.Nth(1) + 8, Next: end()},
		"a read of A":          {Op: OpIfTrue, A: rt.Nth(size), Next: end(), Else: end()},
		"a read of B":          returning(size),
		"an argument":          {Op: OpCall, To: rt.Nth(1), Data: &Call{Args: []Operand{reg(size)}}, Next: end()},
		"what Go code reads":   {Op: OpFinish, Note: &Note{Args: []Operand{reg(size)}}},
		"the other branch":     {Op: OpIfTrue, A: rt.Nth(1), Next: end(), Else: returning(size)},
		"a blank":              {},
		"a frame's value":      {Op: OpPush, Number: 1, Data: NewResumption(rt.Nth(size), end()), Next: end()},
		"a frame's code":       {Op: OpPush, Number: 1, Data: NewResumption(rt.Nth(1), returning(size)), Next: end()},
		"a frame's cause":      {Op: OpPush, Number: 1, Data: folding, Next: end()},
		"a frame that is deep": {Op: OpPush, Number: size + 1, Data: NewResumption(rt.Nth(1), end()), Next: end()},
		"a weak guard":         {Op: OpIfShape, A: rt.Nth(1), Number: size, Next: returning(size), Else: end()},
		"a guard that fails":   {Op: OpIfShape, A: rt.Nth(1), Number: size + 1, Next: end(), Else: returning(size)},
		"a jump to wider code": {Op: OpJump, Next: forLarger.Start},
	} {
		if message := panicOf(Entry{in, size}.verify); !strings.HasPrefix(message, "`") {
			t.Errorf("%s gives %q", name, message)
		}
	}
	guarded := &Instr{Op: OpIfShape, A: rt.Nth(1), Number: size + 1, Next: returning(size), Else: end()}
	if message := panicOf(Entry{guarded, size}.verify); message != "" {
		t.Errorf("code behind a guard is refused: %s", message)
	}
}

// assembler is a Compiler that has one piece of code for every entry.
type assembler struct {
	Compiler
	entry Entry
}

func (a assembler) Compile(_ *Code, entry *Entry) { *entry = a.entry }

// onThread takes one step with a thread that runs the given code for every function.
func onThread(entry Entry, step func(t *Thread, code *Code) rt.Next) (*rt.Exit, error) {
	code := NewCode(&ir.Function{Name: "f", Params: []*ir.Var{{}}})
	return rt.Execute(rt.Do(func(f *rt.Fiber) rt.Next { return step(ThreadOf(f), code) }), rt.Config{Host: NewThread(assembler{entry: entry}, nil, nil)})
}

func TestCallsRefuseMoreArgumentsThanRegisters(t *testing.T) {
	many := make([]Value, 1000)
	for name, call := range map[string]func(*Thread, *Code) rt.Next{
		"arguments": func(t *Thread, code *Code) rt.Next { return rt.Return(t.CallCode(code, many...)) },
		"captures":  func(t *Thread, code *Code) rt.Next { return rt.Return(t.Apply(rt.Of(&Closure{code, many}), Value{})) },
		"operands": func(t *Thread, code *Code) rt.Next {
			return rt.Return(t.Enter(&Call{Code: code, Args: make([]Operand, len(many))}, Registers{}))
		},
		"in run position": func(t *Thread, code *Code) rt.Next { return t.Fiber.Continue(rt.Of(&Closure{code, many}), Value{}) },
		"of a node": func(_ *Thread, code *Code) rt.Next {
			node, _ := NewWideNode(Performing(code, len(many)), 0, len(many))
			return rt.Run(node)
		},
	} {
		if _, err := onThread(Entry{returning(1), 2}, call); err == nil || err.Error() != tooManyArguments {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}

// A switch whose target needs more registers than the activation has must keep the values in those that it had.
func TestSwitchWidensTheWindow(t *testing.T) {
	const wide = 500
	for position, last := range []Opcode{OpReturn, OpSucceed} {
		add := &Instr{Op: OpIncrease, To: rt.Nth(wide - 1), A: rt.Nth(1), Number: 1, Next: &Instr{Op: last, B: reg(wide - 1)}, Other: returning(1)}
		start := &Instr{Op: OpSwitch, A: rt.Nth(1), Number: position, Data: func(*Thread, Value) Entry { return Entry{add, wide} }}
		exit, err := onThread(Entry{start, 2}, func(t *Thread, code *Code) rt.Next {
			if last == OpReturn {
				return rt.Return(t.CallCode(code, rt.Int(41)))
			}
			return t.Fiber.Continue(rt.Of(&Closure{Code: code}), rt.Int(41))
		})
		if err != nil || exit.Result() != rt.Int(42) {
			t.Errorf("with %s, the error is %v", forms[last].name, err)
		}
	}
}

func TestListing(t *testing.T) {
	test := &Instr{Op: OpIfCompare, Operator: Less, A: rt.Nth(1), B: Operand{Value: rt.Int(9)}, Else: returning(1), Other: &Instr{Op: OpReturn, B: Operand{Value: String("no")}}}
	test.Next = &Instr{Op: OpIncrease, To: rt.Nth(1), A: rt.Nth(1), Number: 2, Other: test.Other, Next: &Instr{Op: OpJump, Next: test}}
	code := NewCode(&ir.Function{Name: "count"})
	code.Plain = Entry{test, 2}
	const want = `count, plain, up to r1
   1  if-compare < r1 9; else 4; other 3
   2  r1 = increase r1 2; next 1; other 3
   3  return "no"
   4  return r1
`
	if got := code.Listing(); got != want {
		t.Errorf("got\n%s", got)
	}
}
