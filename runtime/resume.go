package runtime

// A search fingerprints all that a fiber still has to do, and cannot look into a Go closure. So Go code that is to
// run in a later step captures nothing, and is given its state as an argument.

// DoWith is Do for a step that has state.
func DoWith[S any](state S, step func(f *Fiber, state S) Next) *Effect {
	return opResume.Of(Of(&stepWith[S]{state, step}), Value{})
}

// ThenWith is Then for code that has state.
func ThenWith[S any](f *Fiber, state S, next func(f *Fiber, state S, value Value) Next) {
	f.Push(thenResume, Of(&frameWith[S]{state, next}))
}

// resumable is Go code with its state.
type resumable interface {
	resume(f *Fiber, value Value) Next
}

var (
	opResume   = &Op{Perform: func(f *Fiber, code, _ Value) Next { return code.Ref().(resumable).resume(f, Value{}) }}
	thenResume = &Handler{OnValue: func(f *Fiber, code, value Value) Next { return code.Ref().(resumable).resume(f, value) }}
)

type stepWith[S any] struct {
	state S
	step  func(*Fiber, S) Next
}

func (s *stepWith[S]) resume(f *Fiber, _ Value) Next { return s.step(f, s.state) }

type frameWith[S any] struct {
	state S
	next  func(*Fiber, S, Value) Next
}

func (w *frameWith[S]) resume(f *Fiber, value Value) Next { return w.next(f, w.state, value) }

// split goes on with the rest of an operation, after a switch point if it IsSplit.
func split[S any](f *Fiber, state S, rest func(f *Fiber, state S) Next) Next {
	if !f.IsSplit() {
		return rest(f, state)
	}
	f.Push(thenResume, Of(&stepWith[S]{state, rest}))
	return Return(Unit())
}

// inParts calls part for as long as it reports that there is more, with a split between two calls, and then rest.
func inParts[S any](f *Fiber, state S, part func(f *Fiber, state *S) (more bool), rest func(f *Fiber, state *S) Next) Next {
	return (&parts[S]{state, part, rest}).resume(f, Value{})
}

type parts[S any] struct {
	state S
	part  func(*Fiber, *S) bool
	rest  func(*Fiber, *S) Next
}

func (p *parts[S]) resume(f *Fiber, _ Value) Next {
	for p.part(f, &p.state) {
		if f.IsSplit() {
			f.Push(thenResume, Of(p))
			return Return(Unit())
		}
	}
	return p.rest(f, &p.state)
}
