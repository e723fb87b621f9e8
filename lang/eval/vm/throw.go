package vm

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	rt "zrepl/runtime"
)

// Thrown is an exception, or a return from inside a try, on its way out of plain code.
type Thrown struct {
	Value Value
	// Target is the label of the method that a return leaves, and nil for an exception.
	Target *Instance
}

// Raise throws an exception. It does not return; its result only lets it end a function.
func (t *Thread) Raise(exception Value) Value { return t.Rethrow(&Thrown{Value: exception}) }

// Throw throws a new exception of a library class, such as java.lang.ArithmeticException.
func (t *Thread) Throw(class, message string) Value { return t.Raise(t.Static(class, String(message))) }

// Rethrow sends something that Try stopped on its way again.
func (t *Thread) Rethrow(thrown *Thrown) Value {
	t.thrown = thrown
	panic(thrown)
}

// Try runs body and returns what it threw, or nil. A Fault passes through.
func (t *Thread) Try(body func()) (thrown *Thrown) {
	top, depth := t.top, t.depth
	defer func() {
		if t.thrown != nil {
			thrown, t.thrown = recover().(*Thrown), nil
			t.top, t.depth = top, depth
		}
	}()
	body()
	return nil
}

// Fault stops a program. No handler in the program can catch it.
type Fault struct {
	Kind          FaultKind
	Message, Hint string
	// Sites is the script's call stack, innermost first.
	Sites []rt.Site
}

// FaultKind says who is to blame for a Fault.
type FaultKind uint8

// The kinds of Fault.
const (
	Mistake     FaultKind = iota // scalac would have refused the program
	Unsupported                  // the program is valid, but uses something that zrepl lacks
	Limit                        // the program ran away
	Internal                     // zrepl itself is at fault; the Hint holds the Go stack
)

func (f *Fault) Error() string { return f.Message }

// Stop ends the program with a Fault at the current site. It does not return.
func (t *Thread) Stop(kind FaultKind, message, hint string) Value {
	panic(t.fault(kind, message, hint))
}

// Exit ends the program at once with a status, and runs no finalizer. It does not return.
func (t *Thread) Exit(status int) Value { panic(rt.Halt{Status: status}) }

// Mismatch reports a value of the wrong type. What was wanted reads like "a function" or "an Int".
func (t *Thread) Mismatch(wanted string, got Value) Value {
	return t.Stop(Mistake, t.mismatch(wanted, got), "")
}

func (t *Thread) mismatch(wanted string, got Value) string {
	return fmt.Sprintf("expected %s here, but got %s", wanted, t.Describe(got))
}

func (t *Thread) fault(kind FaultKind, message, hint string) *Fault {
	sites := []rt.Site{t.Fiber.Site()}
	for _, caller := range slices.Backward(t.callers[:t.depth]) {
		sites = append(sites, caller.site)
	}
	sites = slices.DeleteFunc(sites, func(site rt.Site) bool { return site == 0 })
	if len(sites) > 1 && sites[0] == sites[1] {
		sites = sites[1:]
	}
	return &Fault{kind, message, hint, sites}
}

// Recover implements rt.Host. An exception that leaves a step is a defect.
func (t *Thread) Recover(f *rt.Fiber, panicked any) (*rt.Cause, error) {
	t.Fiber, t.thrown = f, nil
	defer func() { t.top, t.depth, t.nesting = 0, 0, 0 }()
	var fault *Fault
	switch p := panicked.(type) {
	case *rt.Cause:
		return p, nil
	case *Thrown:
		if f.Role() != rt.RoleThread && t.IsFatal(p.Value) {
			f.Abandon(func(f *rt.Fiber) rt.Next { return rt.Run(ThreadOf(f).Static("zio.Runtime.crash", p.Value).Effect()) })
		}
		return t.defect(p.Value), nil
	case rt.Mismatch:
		if p.Got.IsNull() {
			t.top, t.depth = 0, 0
			return t.defect(t.nullPointer(p.Wanted)), nil
		}
		fault = t.fault(Mistake, t.mismatch(p.Wanted, p.Got), "")
	case rt.Halt:
		return rt.Interrupt(f.ID(), f.Trace(false)), p
	case *Fault:
		fault = p
	default:
		fault = t.goFault(p)
	}
	return rt.Interrupt(f.ID(), f.Trace(false)), fault
}

// goFault blames zrepl for a Go panic, with one exception. Natives trust their receiver to be their own Go type,
// which it is not if the program has extended a @native class. Go tells which type it met only in the message.
func (t *Thread) goFault(panicked any) *Fault {
	if failed, ok := panicked.(*runtime.TypeAssertionError); ok && strings.Contains(failed.Error(), fmt.Sprintf("%T", new(Instance))+", not") {
		return t.fault(Unsupported, "zrepl does not support this member on a class that extends the built-in one",
			"override the member, or keep the built-in value in a field")
	}
	return t.fault(Internal, fmt.Sprint(panicked), string(debug.Stack()))
}

// IsFatal reports whether a throwable is one that ZIO never catches.
func (t *Thread) IsFatal(thrown Value) bool {
	return t.IsInstance(thrown, "java.lang.VirtualMachineError")
}

// defect returns the cause that ZIO makes of an exception thrown during a step.
func (t *Thread) defect(exception Value) *rt.Cause {
	defect := t.Fiber.Noted(rt.Die(exception, t.Fiber.Trace(true)))
	if t.IsInstance(exception, "java.lang.InterruptedException") {
		defect.Trace.Shown = false
		return rt.Interrupt(rt.NoFiber, defect.Trace).Then(defect)
	}
	return defect
}
