package fingerprint

import "unsafe"

// constants tells the program from a run's own state, where content cannot: for code, and for Go functions, whose
// captured variables reflection does not show. Runs share nothing that changes, so whatever is met in two of them is
// constant, and its address stands for it. Until then it is an obstacle.
type constants struct {
	run int
	// Both maps keep their keys alive, so that no address is used again.
	proven    map[unsafe.Pointer]struct{}
	suspected map[unsafe.Pointer]int // the run in which each was met
	recent    [256]unsafe.Pointer    // some of the proven
}

// maxSuspected bounds the memory that is kept alive by closures, which each run makes anew.
const maxSuspected = 1 << 12

func (c *constants) has(address unsafe.Pointer) bool {
	slot := &c.recent[uint64(uintptr(address))*spread>>56]
	if *slot == address {
		return true
	}
	if c.proven == nil {
		c.proven, c.suspected = map[unsafe.Pointer]struct{}{}, map[unsafe.Pointer]int{}
	}
	if _, isProven := c.proven[address]; !isProven {
		if run, isSuspected := c.suspected[address]; !isSuspected || run == c.run {
			if len(c.suspected) == maxSuspected {
				clear(c.suspected)
			}
			c.suspected[address] = c.run
			return false
		}
		delete(c.suspected, address)
		c.proven[address] = struct{}{}
	}
	*slot = address
	return true
}

// spread is 2^64 over the golden ratio. Multiplying by it spreads near numbers far apart.
const spread = 0x9E3779B97F4A7C15
