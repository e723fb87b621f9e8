package runtime

import (
	"fmt"
	"maps"
	"slices"
)

// LeafKey names a leaf. Two leaves count as the same exactly if their keys are equal.
type LeafKey func(leaf *Cause) int

// Equal compares causes as ZIO does: the leaves that come first on any path must be the same set, as must those
// that come second, and so on. So nesting, Empty, Stackless and repeats in parallel make no difference.
func (c *Cause) Equal(other *Cause, key LeafKey) bool {
	return maps.Equal(c.placesOfLeaves(key), other.placesOfLeaves(key))
}

// place says that a leaf comes at some position on some path.
type place struct{ position, key int }

func (c *Cause) placesOfLeaves(key LeafKey) map[place]bool {
	places := map[place]bool{}
	// Paths reach a node at a sorted set of positions, and walk returns those at which they leave it.
	var walk func(c *Cause, starts []int) []int
	walk = func(c *Cause, starts []int) []int {
		switch c.Kind {
		case CauseEmpty:
			return starts
		case CauseStackless:
			return walk(c.Left(), starts)
		case CauseThen:
			return walk(c.right, walk(c.Left(), starts))
		case CauseBoth:
			ends := slices.Concat(walk(c.Left(), starts), walk(c.right, starts))
			slices.Sort(ends)
			return slices.Compact(ends)
		}
		ends, own := make([]int, len(starts)), key(c)
		for i, start := range starts {
			places[place{start, own}], ends[i] = true, start+1
		}
		return ends
	}
	walk(c, []int{0})
	return places
}

// Paths splits c into its distinct sequences of events, which are causes without Both or Empty.
// Both joins the paths of its sides, and Then pairs each path on its left with each on its right.
// Empty has no path, so neither has anything that precedes or follows it.
func (c *Cause) Paths(key LeafKey) []*Cause {
	seen := map[string]bool{}
	return slices.DeleteFunc(c.appendPaths(nil), func(path *Cause) bool {
		var name []byte
		for _, leaf := range path.Leaves() {
			name = fmt.Append(name, key(leaf), ",")
		}
		repeated := seen[string(name)]
		seen[string(name)] = true
		return repeated
	})
}

func (c *Cause) appendPaths(paths []*Cause) []*Cause {
	switch c.Kind {
	case CauseEmpty:
	case CauseBoth:
		paths = c.right.appendPaths(c.Left().appendPaths(paths))
	case CauseThen:
		rights := c.right.appendPaths(nil)
		for _, left := range c.Left().appendPaths(nil) {
			for _, right := range rights {
				paths = append(paths, left.Then(right))
			}
		}
	case CauseStackless:
		for _, path := range c.Left().appendPaths(nil) {
			paths = append(paths, path.Hiding(c.Stackless))
		}
	default:
		paths = append(paths, c)
	}
	return paths
}
