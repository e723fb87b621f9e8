package collection

import (
	"math"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// The operations that pass elements through one at a time. Each is written once, as a stage between two
// iterators, and so it is strict on a List and lazy on an Iterator, a LazyList or a view.

// unbounded stands for a count with no limit.
const unbounded = math.MaxInt

func mapElements(t *vm.Thread, self, f Value) Value {
	if list, ok := self.Ref().(*cons); ok {
		return list.mapped(t, f)
	}
	to := mappedTarget(t, self)
	if to.kind.isLazy() {
		return to.derive(t, self, func(_ *vm.Thread, in vm.Iterator) vm.Iterator { return &mapping{in, f} })
	}
	if kindOf(t, self) == stringKind {
		to.kind = arraySeqKind
	}
	return to.sized(t, self).choose(t, self, func(t *vm.Thread, item Value) (Value, bool) { return t.Apply(f, item), true })
}

// mapping yields what a function makes of each element.
type mapping struct {
	in vm.Iterator
	f  Value
}

func (m *mapping) hasNext(t *vm.Thread) bool { return hasNext(t, &m.in) }

// Next implements vm.Iterator.
func (m *mapping) Next(t *vm.Thread) (Value, bool) {
	t.Nest()
	item, ok := m.in.Next(t)
	if t.Unnest(); !ok {
		return end()
	}
	return t.Apply(m.f, item), true
}

func flatMap(t *vm.Thread, self, f Value) Value {
	return mappedTarget(t, self).derive(t, self, func(_ *vm.Thread, in vm.Iterator) vm.Iterator {
		return &flattening{outer: mapping{in, f}}
	})
}

// flattening yields the elements of each collection that a mapping yields.
type flattening struct {
	outer mapping
	inner Pass
}

func (f *flattening) hasNext(t *vm.Thread) bool {
	for !f.inner.hasNext(t) {
		if !f.advance(t) {
			return false
		}
	}
	return true
}

// Next implements vm.Iterator.
func (f *flattening) Next(t *vm.Thread) (Value, bool) {
	t.Nest()
	item, ok := f.inner.Next(t)
	for !ok && f.advance(t) {
		item, ok = f.inner.Next(t)
	}
	t.Unnest()
	return item, ok
}

// advance starts on the next collection, and reports false if there is none.
func (f *flattening) advance(t *vm.Thread) bool {
	t.Burn()
	f.inner = Pass{}
	collection, ok := f.outer.Next(t)
	if ok {
		settle(f.outer.in)
		f.inner = PassOver(t, collection)
	}
	return ok
}

// choosing passes on what choose makes of the elements that it accepts.
func choosing(in vm.Iterator, choose func(t *vm.Thread, item Value) (Value, bool)) step {
	return func(t *vm.Thread) (Value, bool) {
		for ; ; t.Burn() {
			item, ok := in.Next(t)
			if !ok {
				return end()
			}
			if result, ok := choose(t, item); ok {
				return result, true
			}
		}
	}
}

func filtering(keep bool) func(t *vm.Thread, self, p Value) Value {
	return func(t *vm.Thread, self, p Value) Value {
		test := func(t *vm.Thread, item Value) (Value, bool) { return item, t.Bool(t.Apply(p, item)) == keep }
		if k, ok := self.Ref().(*keyed); ok && k.isHashKeySet() {
			kept := asKeyed(t, target{kind: hashSetKind}.choose(t, self, test))
			kept.kind = keySetKind
			return rt.Of(kept)
		}
		return sameTarget(t, self).choose(t, self, test)
	}
}

func collect(t *vm.Thread, self, pf Value) Value {
	return mappedTarget(t, self).choose(t, self, func(t *vm.Thread, item Value) (Value, bool) { return t.ApplyPartial(pf, item) })
}

func distinctBy(t *vm.Thread, self, f Value) Value {
	return sameTarget(t, self).derive(t, self, func(_ *vm.Thread, in vm.Iterator) vm.Iterator {
		seen := newBucketTable(0, false)
		return choosing(in, func(t *vm.Thread, item Value) (Value, bool) {
			before := seen.count
			seen.node(t, t.Apply(f, item))
			return item, seen.count > before
		})
	})
}

func takeWhile(t *vm.Thread, self, p Value) Value {
	if _, ok := asIndexed(t, self); ok && !isCustom(self) {
		return slice(t, self, 0, prefixLength(t, self, p))
	}
	return sameTarget(t, self).derive(t, self, func(_ *vm.Thread, in vm.Iterator) vm.Iterator {
		taking := true
		return step(func(t *vm.Thread) (item Value, ok bool) {
			if taking {
				item, ok = in.Next(t)
				taking = ok && t.Bool(t.Apply(p, item))
			}
			return item, taking
		})
	})
}

func dropWhile(t *vm.Thread, self, p Value) Value {
	if to := sameTarget(t, self); to.kind.isLazy() {
		return to.derive(t, self, func(_ *vm.Thread, in vm.Iterator) vm.Iterator {
			return deferred(func(t *vm.Thread) vm.Iterator {
				for item := range rest(t, in) {
					if !t.Bool(t.Apply(p, item)) {
						return &lookahead{in, item, true}
					}
				}
				return over(nil)
			})
		})
	}
	return slice(t, self, prefixLength(t, self, p), unbounded)
}

// prefixLength counts the leading elements that satisfy p.
func prefixLength(t *vm.Thread, self, p Value) (length int) {
	for item := range Each(t, self) {
		if !t.Bool(t.Apply(p, item)) {
			break
		}
		length++
	}
	return length
}

// slicing leaves out the first elements of an iterator, and yields no more than so many.
type slicing struct {
	in            vm.Iterator
	skipped, left int
}

func sliced(in vm.Iterator, from, until int) *slicing {
	if from = max(from, 0); until != unbounded {
		until = max(until-from, 0)
	}
	return &slicing{in, from, until}
}

// start leaves out what must be, and reports false if there can be no more elements.
func (s *slicing) start(t *vm.Thread) bool {
	if s.skipped > 0 && s.left > 0 && skip(s.in, s.skipped) {
		s.skipped = 0
	}
	for ; s.skipped > 0 && s.left > 0; s.skipped-- {
		if _, ok := s.in.Next(t); !ok {
			s.left = 0
		}
		t.Burn()
	}
	return s.left > 0
}

func (s *slicing) hasNext(t *vm.Thread) bool { return s.start(t) && hasNext(t, &s.in) }

// Next implements vm.Iterator.
func (s *slicing) Next(t *vm.Thread) (item Value, ok bool) {
	if t.Nest(); s.start(t) {
		if item, ok = s.in.Next(t); s.left != unbounded {
			s.left--
		}
	}
	t.Unnest()
	return item, ok
}

func scanLeft(t *vm.Thread, self, start, op Value) Value {
	return mappedTarget(t, self).derive(t, self, func(_ *vm.Thread, in vm.Iterator) vm.Iterator {
		state, started := start, false
		return foreseen{func(t *vm.Thread) (Value, bool) {
			if started {
				item, ok := in.Next(t)
				if !ok {
					return end()
				}
				state = t.Apply(op, state, item)
			}
			started = true
			return state, true
		}, func(t *vm.Thread) bool { return !started || hasNext(t, &in) }}
	})
}
