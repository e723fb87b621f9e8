package explore

// clock is a vector clock: for each fiber, one more than the last of its steps that is known. Zero knows nothing.
//
// It is the root of a tree in a store of clocks. Clocks share the parts in which they agree, so that a run with
// thousands of fibers does not take memory for steps times fibers. With few fibers the tree is a single leaf.
type clock = int32

const (
	clockBits = 5
	clockFan  = 1 << clockBits
)

// clocks is the store for one run. A node is a stretch of cells, which hold steps in a leaf and other nodes above.
type clocks struct {
	cells []int32
	width int32 // of a node
	shift uint8 // takes a fiber to its cell in a root
	// Nodes from fresh on belong to the clock that is being made, and may change in place.
	fresh int32
	// visited counts the cells that were copied or compared.
	visited int64
}

func (c *clocks) reset(fibers int) {
	c.width, c.shift, c.visited = int32(min(fibers, clockFan)), 0, 0
	for fibers > clockFan<<c.shift {
		c.shift += clockBits
	}
	c.cells = append(c.cells[:0], make([]int32, c.width)...)
}

// seal ends changes to the clocks that have been made so far.
func (c *clocks) seal() { c.fresh = int32(len(c.cells)) }

func (c *clocks) at(node clock, fiber int32) int32 {
	for shift := c.shift; shift > 0; shift -= clockBits {
		node = c.cells[node+fiber>>shift&(clockFan-1)]
	}
	return c.cells[node+fiber&(clockFan-1)]
}

func (c *clocks) node(node int32) []int32 { return c.cells[node : node+c.width] }

// writable returns a node, or else a copy of it, that may be changed.
func (c *clocks) writable(node int32) int32 {
	if node >= c.fresh {
		return node
	}
	c.visited += int64(c.width)
	c.cells = append(c.cells, c.node(node)...)
	return int32(len(c.cells)) - c.width
}

// with returns a clock that has another value for one fiber.
func (c *clocks) with(root clock, fiber, value int32) clock {
	root = c.writable(root)
	node := root
	for shift := c.shift; shift > 0; shift -= clockBits {
		cell := node + fiber>>shift&(clockFan-1)
		node = c.writable(c.cells[cell])
		c.cells[cell] = node
	}
	c.cells[node+fiber&(clockFan-1)] = value
	return root
}

// join returns the clock that knows all that either of two does. The second must be sealed.
func (c *clocks) join(a, b clock) clock { return c.joinAt(a, b, c.shift) }

func (c *clocks) joinAt(a, b int32, shift uint8) int32 {
	if a == b || b == 0 {
		return a
	}
	if a == 0 {
		return b
	}
	c.visited += int64(c.width)
	isSecond := true
	for i := range c.width {
		x, y := c.cells[a+i], c.cells[b+i]
		if x == y {
			continue
		}
		joined := max(x, y)
		if shift > 0 {
			joined = c.joinAt(x, y, shift-clockBits)
		}
		if isSecond = isSecond && joined == y; joined != x {
			a = c.writable(a)
			c.cells[a+i] = joined
		}
	}
	if isSecond {
		return b // so that the next comparison of the two ends here
	}
	return a
}
