// Package persistent holds the immutable data structures behind the library's collections.
// An update gives a new structure that shares most of the old one.
package persistent

import rt "zrepl/runtime"

// width is the size of a block. An update copies one block at each level.
const width = 16

type block = [width]rt.Value

// Vector is a sequence with effectively constant indexing, update, slicing and growth at both ends.
// It keeps up to a block of elements at each end, and the full blocks between them in another Vector.
// The zero Vector is empty.
type Vector struct {
	front, back []rt.Value
	middle      *Vector
	size        int
}

// VectorOf returns a Vector of items, and keeps the slice.
func VectorOf(items []rt.Value) Vector {
	if len(items) <= width {
		return Vector{back: items, size: len(items)}
	}
	whole := len(items) / width * width
	return assemble(nil, VectorOf(blocks(items[:whole])), items[whole:])
}

func blocks(items []rt.Value) []rt.Value {
	cut := make([]rt.Value, len(items)/width)
	for i := range cut {
		cut[i] = rt.Of((*block)(items[i*width:]))
	}
	return cut
}

func assemble(front []rt.Value, middle Vector, back []rt.Value) Vector {
	v := Vector{front: front, back: back, size: len(front) + middle.size*width + len(back)}
	if middle.size > 0 {
		v.middle = new(middle)
	}
	return v
}

func (v *Vector) inner() Vector {
	if v.middle == nil {
		return Vector{}
	}
	return *v.middle
}

// Len returns the number of elements.
func (v *Vector) Len() int { return v.size }

// Run returns the element at index i and as many of the next ones as are stored beside it.
func (v *Vector) Run(i int) []rt.Value {
	if i < len(v.front) {
		return v.front[i:]
	}
	if inBack := i - (v.size - len(v.back)); inBack >= 0 {
		return v.back[inBack:]
	}
	i -= len(v.front)
	return v.middle.At(i / width).Ref().(*block)[i%width:]
}

// At returns the element at index i.
func (v *Vector) At(i int) rt.Value { return v.Run(i)[0] }

// Updated returns v with the element at index i replaced.
func (v Vector) Updated(i int, item rt.Value) Vector {
	switch inBack := i - (v.size - len(v.back)); {
	case i < len(v.front):
		v.front = replaced(v.front, i, item)
	case inBack >= 0:
		v.back = replaced(v.back, inBack, item)
	default:
		i -= len(v.front)
		changed := replaced(v.middle.At(i / width).Ref().(*block)[:], i%width, item)
		v.middle = new(v.middle.Updated(i/width, rt.Of((*block)(changed))))
	}
	return v
}

// Append returns v followed by items.
func (v Vector) Append(items ...rt.Value) Vector {
	v.back, v.size = joined(v.back, items), v.size+len(items)
	if len(v.back) > width {
		whole := len(v.back) / width * width
		v.middle, v.back = new(v.inner().Append(blocks(v.back[:whole])...)), v.back[whole:]
	}
	return v
}

// Prepend returns items followed by v.
func (v Vector) Prepend(items ...rt.Value) Vector {
	v.front, v.size = joined(items, v.front), v.size+len(items)
	if len(v.front) > width {
		spare := len(v.front) % width
		v.middle, v.front = new(v.inner().Prepend(blocks(v.front[spare:])...)), v.front[:spare]
	}
	return v
}

// Concat returns v followed by other, in time proportional to the shorter of the two.
func (v Vector) Concat(other Vector) Vector {
	if v.size < other.size {
		return other.Prepend(v.Items()...)
	}
	return v.Append(other.Items()...)
}

// Items returns the elements in a new slice.
func (v *Vector) Items() []rt.Value {
	items := make([]rt.Value, 0, v.size)
	for len(items) < v.size {
		items = append(items, v.Run(len(items))...)
	}
	return items
}

// Slice returns the elements from index from up to but excluding until.
func (v *Vector) Slice(from, until int) Vector {
	size := until - from
	if size == 0 {
		return Vector{}
	}
	front := v.Run(from)
	if size <= len(front) {
		return Vector{front: front[:size], size: size}
	}
	// What follows the first run starts on a block boundary.
	first := (from + len(front) - len(v.front)) / width
	count := (size - len(front) - 1) / width
	back := v.Run(from + len(front) + count*width)[:size-len(front)-count*width]
	if count == 0 {
		return Vector{front: front, back: back, size: size}
	}
	if count == v.middle.size {
		return Vector{front, back, v.middle, size}
	}
	return assemble(front, v.middle.Slice(first, first+count), back)
}

// cloned is slices.Clone with room for exactly so many more, which is quicker.
func cloned[T any](items []T, room int) []T {
	copied := make([]T, len(items)+room)
	copy(copied, items)
	return copied[:len(items)]
}

func replaced[T any](items []T, i int, item T) []T {
	items = cloned(items, 0)
	items[i] = item
	return items
}

func joined(a, b []rt.Value) []rt.Value { return append(cloned(a, len(b)), b...) }
