package collection

import (
	"encoding/binary"
	"math"
	"slices"

	rt "zrepl/runtime"
)

// slots is the storage of an array. While all its elements are primitives of one kind, each takes its natural size.
// Their type is not always known, so it changes over to whole Values as soon as it is given anything else.
type slots struct {
	kind   rt.Kind // of every element, or KindRef if they are in values
	count  int
	packed []byte
	values []Value
}

// widths gives the bytes that a primitive of each kind takes.
var widths = [rt.KindRef + 1]int{
	rt.KindBool: 1, rt.KindByte: 1, rt.KindShort: 2, rt.KindChar: 2, rt.KindInt: 4, rt.KindFloat: 4, rt.KindLong: 8, rt.KindDouble: 8,
}

// blankSlots returns zeros of a kind, or nulls, with room for so many in all.
func blankSlots(kind rt.Kind, count, room int) slots {
	if kind == rt.KindRef {
		return slots{kind: kind, count: count, values: make([]Value, count, room)}
	}
	return slots{kind: kind, count: count, packed: make([]byte, count*widths[kind], room*widths[kind])}
}

func (s *slots) at(i int) Value {
	switch s.kind {
	case rt.KindRef:
		return s.values[i]
	case rt.KindBool:
		return rt.Bool(s.packed[i] != 0)
	case rt.KindByte:
		return rt.Byte(int8(s.packed[i]))
	case rt.KindShort:
		return rt.Short(int16(binary.NativeEndian.Uint16(s.packed[2*i:])))
	case rt.KindChar:
		return rt.Char(binary.NativeEndian.Uint16(s.packed[2*i:]))
	case rt.KindInt:
		return rt.Int(int(binary.NativeEndian.Uint32(s.packed[4*i:])))
	case rt.KindFloat:
		return rt.Float(math.Float32frombits(binary.NativeEndian.Uint32(s.packed[4*i:])))
	case rt.KindLong:
		return rt.Long(int64(binary.NativeEndian.Uint64(s.packed[8*i:])))
	case rt.KindDouble:
		return rt.Double(math.Float64frombits(binary.NativeEndian.Uint64(s.packed[8*i:])))
	}
	return rt.Unit()
}

func (s *slots) set(i int, item Value) {
	if s.kind != rt.KindRef && !item.Is(s.kind) {
		*s = slots{kind: rt.KindRef, count: s.count, values: s.items()}
	}
	switch s.kind {
	case rt.KindRef:
		s.values[i] = item
	case rt.KindBool, rt.KindByte:
		s.packed[i] = byte(item.Long())
	case rt.KindShort, rt.KindChar:
		binary.NativeEndian.PutUint16(s.packed[2*i:], uint16(item.Long()))
	case rt.KindInt:
		binary.NativeEndian.PutUint32(s.packed[4*i:], uint32(item.Long()))
	case rt.KindFloat:
		binary.NativeEndian.PutUint32(s.packed[4*i:], math.Float32bits(float32(item.Double())))
	case rt.KindLong:
		binary.NativeEndian.PutUint64(s.packed[8*i:], uint64(item.Long()))
	case rt.KindDouble:
		binary.NativeEndian.PutUint64(s.packed[8*i:], math.Float64bits(item.Double()))
	}
}

// add appends items, and the very first decides the kind. The guess is how many there will be in all.
func (s *slots) add(items []Value, guess int) {
	if len(items) == 0 {
		return
	}
	if s.count == 0 {
		*s = blankSlots(items[0].Kind(), 0, max(guess, len(items)))
	}
	from := s.count
	if s.count += len(items); s.kind == rt.KindRef {
		s.values = append(s.values, items...)
		return
	}
	s.packed = append(s.packed, make([]byte, len(items)*widths[s.kind])...)
	for i, item := range items {
		s.set(from+i, item)
	}
}

func (s *slots) items() []Value {
	items := make([]Value, s.count)
	for i := range items {
		items[i] = s.at(i)
	}
	return items
}

// part returns a stretch of s, in the same memory.
func (s *slots) part(from, until int) slots {
	if s.kind == rt.KindRef {
		return slots{kind: s.kind, count: until - from, values: s.values[from:until]}
	}
	return slots{kind: s.kind, count: until - from, packed: s.packed[from*widths[s.kind] : until*widths[s.kind]]}
}

func (s slots) clone() slots {
	s.packed, s.values = slices.Clone(s.packed), slices.Clone(s.values)
	return s
}

// fill overwrites s with a stretch of the same kind and length, which may overlap it.
func (s slots) fill(source slots) {
	copy(s.packed, source.packed)
	copy(s.values, source.values)
}
