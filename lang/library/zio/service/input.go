package service

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Input is a run's standard input, and the Blocker of the fibers that wait for a line.
// A line stays here until a running fiber takes it, so an interrupted reader loses none.
type Input struct {
	line    *string       // has arrived, and is not taken yet
	ended   bool          // likewise; on a terminal, more lines may follow an end
	owedTo  *rt.Scheduler // to which the World owes a line, if any
	readers rt.WaitList
	// stopExpecting is set while there are readers, for whose sake the scheduler waits for the line.
	stopExpecting func()
}

// take returns the next line, or null at the end. If neither has arrived, it lists the running fiber as a reader.
func (in *Input) take(t *vm.Thread) (line Value, ok bool) {
	t.Fiber.Touch(rt.Wrote, in)
	switch {
	case in.line != nil:
		line, in.line = vm.String(*in.line), nil
		return line, true
	case in.ended || t.World.Input == nil:
		in.ended = false
		return Value{}, true
	}
	scheduler := t.Fiber.Scheduler()
	if in.readers.First() == nil {
		in.stopExpecting = scheduler.Expect()
	}
	in.readers.Add(t.Fiber)
	if in.owedTo != scheduler {
		in.owedTo = scheduler
		t.World.Input.ReadLine(func(line string, err error) { scheduler.Post(func() { in.receive(line, err) }) })
	}
	return Value{}, false
}

func (in *Input) receive(line string, err error) {
	if in.owedTo, in.ended = nil, err != nil && in.readers.First() != nil; err == nil {
		in.line = &line
	}
	in.stopExpecting()
	in.readers.ResumeAll(rt.Return(rt.Unit()))
}

// Cancel withdraws an interrupted reader.
func (in *Input) Cancel(reader *rt.Fiber) *rt.Effect {
	if in.readers.Remove(reader); in.readers.First() == nil {
		in.stopExpecting()
	}
	return nil
}

var opNextLine = &rt.Op{Perform: waitForLine}

func waitForLine(f *rt.Fiber, _, _ Value) rt.Next {
	t := vm.ThreadOf(f)
	in := vm.State[Input](t)
	if line, ok := in.take(t); ok {
		return rt.Return(line)
	}
	f.Push(&rt.Handler{OnValue: waitForLine}, Value{})
	return f.Park(in)
}

// blockForLine is waitForLine for plain code.
func blockForLine(t *vm.Thread) Value {
	for in := vm.State[Input](t); ; {
		if line, ok := in.take(t); ok {
			return line
		}
		t.Suspend(func(f *rt.Fiber) rt.Next { return f.Block(in) })
	}
}
