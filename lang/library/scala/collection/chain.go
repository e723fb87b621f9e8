package collection

import "zrepl/lang/eval/vm"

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
func (c *chain) Next(t *vm.Thread) (Value, bool) {
	for ; ; t.Burn() {
		if c.absorb() {
			continue
		}
		if c.current != nil {
			if item, ok := c.current.Next(t); ok {
				return item, true
			}
		}
		link := c.first
		if c.current = nil; link == nil {
			return end()
		}
		c.first = link.next
		c.current = iterate(t, t.Force(link.source))
	}
}

// absorb takes over the work of the current iterator if that is another chain, and reports whether it was.
func (c *chain) absorb() bool {
	wrapper, ok := c.current.(*iterator)
	if !ok || wrapper.hasAhead {
		return false
	}
	inner, ok := wrapper.source.(*chain)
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
	to := mappedTarget(t, self)
	if to.kind == iteratorKind {
		return Iterator(chained(iterate(t, self), suffix))
	}
	return to.derive(t, self, func(in vm.Iterator) step { return chained(in, suffix).Next })
}
