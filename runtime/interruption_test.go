package runtime

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

// journal collects what a test's effects say.
type journal []string

func (j *journal) say(text string) *Effect {
	return Compute(func() Value {
		*j = append(*j, text)
		return Unit()
	})
}

func (j *journal) String() string { return strings.Join(*j, " ") }

// shape writes a cause with I for each interrupt.
func shape(c *Cause) string {
	switch {
	case c == nil:
		return "success"
	case c.Kind == CauseInterrupt:
		return "I"
	case c.Right() != nil:
		return fmt.Sprintf("%v(%s,%s)", c.Kind, shape(c.Left()), shape(c.Right()))
	}
	return c.Kind.String()
}

func mustRun(t *testing.T, e *Effect) *Exit {
	t.Helper()
	exit, err := Execute(e, Config{})
	if err != nil {
		t.Fatal(err)
	}
	return exit
}

// interruptedAfter runs e on a child that is interrupted after a second, and returns the shape of how that ends.
func interruptedAfter(t *testing.T, e *Effect) string {
	t.Helper()
	exit := mustRun(t, e.Fork(func(child *Fiber) *Effect { return Sleep(time.Second).AndThen(child.Interrupt()) }))
	return shape(exit.Result().Ref().(*Exit).Cause())
}

func keep(v Value) Value { return v }

func keepLeft(left, _ Value) Value { return left }

func TestCauseOfAnInterruptedFiber(t *testing.T) {
	never, slow, boom := WaitForever(), Sleep(time.Minute), FailWith(Of("boom"))
	recovering := func(*Cause) *Effect { return UnitEffect }
	for _, c := range []struct {
		name   string
		effect *Effect
		want   string
	}{
		{"a wait", never, "I"},
		{"a handler is skipped", never.Catch(recovering), "I"},
		{"a finalizer", never.Ensuring(UnitEffect), "Then(I,I)"},
		{"adjacent finalizers", never.Ensuring(UnitEffect).Ensuring(UnitEffect), "Then(I,I)"},
		{"finalizers apart", never.Ensuring(UnitEffect).Map(keep).Ensuring(UnitEffect), "Then(Then(I,I),I)"},
		{"a masked success", slow.Uninterruptible(), "I"},
		{"a masked failure", slow.AndThen(boom).Uninterruptible(), "Then(Fail,I)"},
		{"a masked failure under a fold", slow.AndThen(boom).Uninterruptible().Catch(recovering), "Then(Empty,I)"},
		{"a race", never.Race(never), "I"},
		{"a timeout", never.Timeout(time.Hour), "I"},
		{"a disconnect", never.Disconnect(), "Then(I,I)"},
		{"a scope", never.Scoped(), "Then(I,I)"},
		{"zipPar", never.ZipPar(never, keepLeft), "Then(Both(I,Both(I,I)),I)"},
	} {
		if got := interruptedAfter(t, c.effect); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

// In ZIO 2.1 every canceler but the first leaves the fiber uninterruptible, so that it survives its interrupt.
func TestEveryKindOfCancelerLeavesTheFiberInterrupted(t *testing.T) {
	for name, c := range map[string]struct {
		canceler *Effect
		want     string
	}{
		"one step":     {UnitEffect, "I"},
		"an exit":      {Success(Unit()).Effect(), "I"},
		"a sequence":   {UnitEffect.AndThen(UnitEffect), "I"},
		"a wait":       {Sleep(time.Minute), "I"},
		"a region":     {UnitEffect.Uninterruptible(), "I"},
		"a finalizer":  {UnitEffect.Ensuring(UnitEffect), "I"},
		"a fork":       {Sleep(time.Second).Fork((*Fiber).Join), "I"},
		"a failure":    {Failure(Die(Of("bug"), Trace{})).Effect(), "Then(I,Die)"},
		"a panic":      {Compute(func() Value { panic("bug") }), "Then(I,Die)"},
		"an open part": {WaitForever().Interruptible(), "Then(I,I)"},
	} {
		var said journal
		waiting := Async(func(*Callback) *Effect { return c.canceler })
		got := interruptedAfter(t, waiting.Catch(func(*Cause) *Effect { return said.say("survived") }))
		if got != c.want || len(said) > 0 {
			t.Errorf("%s: got %s and %q, want %s and nothing said", name, got, said, c.want)
		}
	}
}

func TestOrderOfCleanup(t *testing.T) {
	for _, c := range []struct {
		name    string
		program func(j *journal) *Effect
		want    string
	}{
		{"a canceler comes before finalizers", func(j *journal) *Effect {
			return Async(func(*Callback) *Effect { return Sleep(time.Minute).AndThen(j.say("cancel")) }).Ensuring(j.say("close"))
		}, "cancel close"},
		{"a signal during acquire skips use", func(j *journal) *Effect {
			return Sleep(time.Minute).AndThen(j.say("acquire")).Using(
				func(Value) *Effect { return j.say("release") }, func(Value) *Effect { return j.say("use") })
		}, "acquire release"},
		{"onInterrupt misses a masked body", func(j *journal) *Effect {
			return Sleep(time.Minute).Uninterruptible().OnInterrupt(j.say("fired")).Ensuring(j.say("close"))
		}, "close"},
		{"a race does not wait for its sides", func(j *journal) *Effect {
			return WaitForever().OnInterrupt(Sleep(time.Second).AndThen(j.say("side"))).Race(WaitForever()).Ensuring(j.say("caller"))
		}, "caller side"},
		{"zipPar waits for its sides", func(j *journal) *Effect {
			side := WaitForever().OnInterrupt(Sleep(time.Second).AndThen(j.say("side")))
			return side.ZipPar(WaitForever(), keepLeft).Ensuring(j.say("caller"))
		}, "side caller"},
	} {
		var said journal
		if interruptedAfter(t, c.program(&said)); said.String() != c.want {
			t.Errorf("%s: got %q, want %q", c.name, &said, c.want)
		}
	}
}

func TestAbandonedTimeoutLeavesNoTimer(t *testing.T) {
	s := New(Config{})
	defer s.Close()
	main := s.Start(WaitForever().Timeout(time.Hour).Timeout(time.Second).AndThen(WaitForever()))
	if err := s.Run(main.IsDone); !errors.Is(err, ErrStuck) || s.LogicalTime() != time.Second {
		t.Errorf("got %v at %v, want to be stuck after a second", err, s.LogicalTime())
	}
}

func TestApplication(t *testing.T) {
	for _, c := range []struct {
		name     string
		last     *Effect
		shutDown bool
		status   int
		want     string
	}{
		{"success", UnitEffect, false, StatusSuccess, "scope child daemon"},
		{"failure", FailWith(Unit()), false, StatusFailure, "scope child report daemon"},
		{"shutdown", WaitForever(), true, StatusShutDown, "scope child daemon"},
		{"halt", OpHalt.Of(Int(7), Value{}), false, 7, ""},
	} {
		var said journal
		program := OpForkDaemon.on(WaitForever().OnInterrupt(said.say("daemon")), Value{}).
			AndThen(OpFork.on(WaitForever().OnInterrupt(said.say("child")), Value{})).
			AndThen(OpAddFinalizer.on(said.say("scope"), Value{})).
			AndThen(Sleep(time.Second)).AndThen(c.last)
		s := New(Config{})
		main := s.Start(OpApplication.on(program, continuation(func(Value) *Effect { return said.say("report") })))
		err := s.Run(main.IsDone)
		if c.shutDown {
			s.Post(main.ShutDown)
			err = s.Run(main.IsDone)
		}
		var halt Halt
		if !errors.As(err, &halt) {
			halt.Status = main.Exit().Result().Int()
		}
		if halt.Status != c.status || said.String() != c.want {
			t.Errorf("%s: got %d and %q, want %d and %q", c.name, halt.Status, &said, c.status, c.want)
		}
		s.Close()
	}
}
