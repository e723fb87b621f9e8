package search

// clock is a vector clock: for each actor, one more than the last of its steps that is known. The zero clock knows nothing.
//
// It is a tree in a store of clocks. Clocks share the parts in which they agree, so that a run with thousands of
// fibers does not take memory for steps times fibers. With few fibers the tree is a single leaf.
type clock struct {
	root  int32
	shift uint8 // takes an actor to its cell in the root
}

const (
	clockBits = 4
	clockFan  = 1 << clockBits
)

// clockNode holds steps in a leaf, and other nodes above. Node 0 is all zeros, and so serves on every level.
type clockNode [clockFan]int32

// clocks is the store for one trace.
type clocks struct {
	nodes []clockNode
	// Nodes from fresh on belong to the clock that is being made, and may change in place.
	fresh int32
	// visited counts the nodes that were copied or compared.
	visited int64
}

// cutBack keeps so many nodes.
func (c *clocks) cutBack(count int32) {
	if c.nodes = c.nodes[:count]; count == 0 {
		c.nodes = append(c.nodes, clockNode{})
	}
}

// seal ends changes to the clocks that have been made so far.
func (c *clocks) seal() { c.fresh = int32(len(c.nodes)) }

func (c *clocks) at(k clock, actor int32) int32 {
	if actor>>k.shift >= clockFan {
		return 0
	}
	node := k.root
	for shift := k.shift; shift > 0; shift -= clockBits {
		node = c.nodes[node][actor>>shift%clockFan]
	}
	return c.nodes[node][actor%clockFan]
}

// writable returns a node, or else a copy of it, that may be changed.
func (c *clocks) writable(node int32) int32 {
	if node >= c.fresh {
		return node
	}
	c.visited++
	c.nodes = append(c.nodes, c.nodes[node])
	return int32(len(c.nodes)) - 1
}

// raise returns the same clock as a tree of at least some height.
func (c *clocks) raise(k clock, shift uint8) clock {
	for ; k.shift < shift; k.shift += clockBits {
		if k.root != 0 {
			c.nodes = append(c.nodes, clockNode{k.root})
			k.root = int32(len(c.nodes)) - 1
		}
	}
	return k
}

// with returns a clock that has another value for one actor.
func (c *clocks) with(k clock, actor, value int32) clock {
	for actor>>k.shift >= clockFan {
		k = c.raise(k, k.shift+clockBits)
	}
	k.root = c.writable(k.root)
	node := k.root
	for shift := k.shift; shift > 0; shift -= clockBits {
		cell := actor >> shift % clockFan
		child := c.writable(c.nodes[node][cell])
		c.nodes[node][cell], node = child, child
	}
	c.nodes[node][actor%clockFan] = value
	return k
}

// join returns the clock that knows all that either of two does. The second must be sealed.
func (c *clocks) join(a, b clock) clock {
	a, b = c.raise(a, b.shift), c.raise(b, a.shift)
	return clock{c.joinAt(a.root, b.root, a.shift), a.shift}
}

func (c *clocks) joinAt(a, b int32, shift uint8) int32 {
	if a == b || b == 0 {
		return a
	}
	if a == 0 {
		return b
	}
	c.visited++
	isSecond := true
	for i := range clockFan {
		x, y := c.nodes[a][i], c.nodes[b][i]
		if x == y {
			continue
		}
		joined := max(x, y)
		if shift > 0 {
			joined = c.joinAt(x, y, shift-clockBits)
		}
		if isSecond = isSecond && joined == y; joined != x {
			a = c.writable(a)
			c.nodes[a][i] = joined
		}
	}
	if isSecond {
		return b // so that the next comparison of the two ends here
	}
	return a
}
