// Package shared holds mutable state that several fibers may reach.
//
// A search must hear of each use before it happens, and may run other fibers at that moment. So the state is hidden
// in this package, and the only way to it is a method that declares the use first. What such a method returns is good
// for one operation: anything learnt from an earlier call, such as a length, may be out of date.
package shared

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// State is mutable state of any of the sorts below. The access is rt.Read or rt.Wrote.
type State[T any] interface {
	Use(t *vm.Thread, access rt.EventKind) *T
}

// Plain is state with no protection against races.
type Plain[T any] struct{ state T }

// PlainOf returns state that starts as given.
func PlainOf[T any](state T) Plain[T] { return Plain[T]{state} }

// Use implements State.
func (p *Plain[T]) Use(t *vm.Thread, access rt.EventKind) *T {
	t.Fiber.TouchPlain(access, p, 0)
	return &p.state
}

// Guarded is the state of a concurrent collection.
type Guarded[T any] struct{ state T }

// GuardedOf returns state that starts as given.
func GuardedOf[T any](state T) Guarded[T] { return Guarded[T]{state} }

// Use implements State.
func (g *Guarded[T]) Use(t *vm.Thread, access rt.EventKind) *T {
	t.Fiber.TouchGuarded(access, g)
	return &g.state
}

// Elements is Plain for an array, where another fiber may run between any two uses.
type Elements[T any] struct{ state T }

// ElementsOf returns state that starts as given.
func ElementsOf[T any](state T) Elements[T] { return Elements[T]{state} }

// Use implements State.
func (e *Elements[T]) Use(t *vm.Thread, access rt.EventKind) *T {
	t.Fiber.TouchPlain(access, e, 0)
	return &e.state
}

// Elementwise implements vm.Elementwise.
func (*Elements[T]) Elementwise() {}
