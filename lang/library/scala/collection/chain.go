package collection

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// chain yields the elements of several collections in turn. It absorbs any chain that it comes to, so that an
// iterator built by repeated or recursive ++ takes constant time for each element.
type chain struct {
	current     vm.Iterator
	first, last *chainLink
}

// chainLink holds a collection that is still to come, which may be given by name.
type chainLink struct {
	source Value
	next   *chainLink
}

func chained(in vm.Iterator, suffix Value) *chain {
	link := &chainLink{source: suffix}
	return &chain{in, link, link}
}

// Next implements vm.Iterator.
func (c *chain) Next(t *vm.Thread) (item Value, ok bool) {
	t.Nest()
	ok = c.seek(t, func() bool {
		item, ok = c.current.Next(t)
		return ok
	})
	t.Unnest()
	return item, ok
}

func (c *chain) hasNext(t *vm.Thread) bool {
	return c.seek(t, func() bool { return hasNext(t, &c.current) })
}

// seek moves on to the first collection of which found is true, and reports false if there is none.
func (c *chain) seek(t *vm.Thread, found func() bool) bool {
	for ; ; t.Burn() {
		if c.absorb(t) {
			continue
		}
		if c.current != nil && found() {
			return true
		}
		link := c.first
		if c.current = nil; link == nil {
			return false
		}
		c.first = link.next
		c.current = iterate(t, t.Force(link.source))
	}
}

// absorb takes over the work of the current iterator if that is another chain, and reports whether it was.
func (c *chain) absorb(t *vm.Thread) bool {
	current := c.current
	if wrapper, ok := current.(*iterator); ok {
		current = wrapper.source(t, rt.Wrote)
	}
	inner, ok := current.(*chain)
	if !ok || inner == c {
		return false
	}
	if inner.first != nil {
		if c.first == nil {
			c.last = inner.last
		}
		c.first, inner.last.next = inner.first, c.first
	}
	c.current, *inner = inner.current, chain{}
	return true
}

func followedBy(t *vm.Thread, self, suffix Value) Value {
	return mappedTarget(t, self).joined(t, self, suffix)
}

// joined builds the collection from the elements of two others, of which the second may be given by name.
func (to target) joined(t *vm.Thread, prefix, suffix Value) Value {
	return to.derive(t, to.operand(t, prefix), func(_ *vm.Thread, in vm.Iterator) vm.Iterator { return chained(in, suffix) })
}
