package runtime

import (
	"fmt"
	"math"
	"unsafe"
)

// Value is anything that an effect can produce. It holds numbers, booleans and unit without allocating, and
// fits in two machine words. The zero Value is null. Go's == on two Values compares identity.
//
// A scalar keeps its bits in word and points at its entry in scalarTags. Any other Value is a Go interface
// taken apart: the type descriptor in word, which is safe because descriptors are static, and the data in ptr.
type Value struct {
	ptr  unsafe.Pointer
	word uint64
}

// Kind tells the scalars apart. The numbers are in order of widening.
type Kind uint8

// The kinds of Value.
const (
	KindUnit Kind = iota
	KindBool
	KindByte
	KindShort
	KindChar
	KindInt
	KindLong
	KindFloat
	KindDouble
	KindRef // null, or any Go value
)

// scalarTags exists for its addresses alone.
var scalarTags [KindRef]byte

// iface is the layout of an empty interface.
type iface struct {
	typ  uintptr
	data unsafe.Pointer
}

func scalar(kind Kind, word uint64) Value { return Value{unsafe.Pointer(&scalarTags[kind]), word} }

// Unit returns the value ().
func Unit() Value { return scalar(KindUnit, 0) }

// Bool wraps a boolean.
func Bool(b bool) Value {
	var word uint64
	if b {
		word = 1
	}
	return scalar(KindBool, word)
}

// Byte wraps an 8-bit integer.
func Byte(n int8) Value { return scalar(KindByte, uint64(n)) }

// Short wraps a 16-bit integer.
func Short(n int16) Value { return scalar(KindShort, uint64(n)) }

// Char wraps a UTF-16 code unit.
func Char(c uint16) Value { return scalar(KindChar, uint64(c)) }

// Int wraps a 32-bit integer, dropping any higher bits as the JVM does.
func Int(n int) Value { return scalar(KindInt, uint64(int32(n))) }

// Long wraps a 64-bit integer.
func Long(n int64) Value { return scalar(KindLong, uint64(n)) }

// Float wraps a single-precision number.
func Float(x float32) Value { return scalar(KindFloat, math.Float64bits(float64(x))) }

// Double wraps a double-precision number.
func Double(x float64) Value { return scalar(KindDouble, math.Float64bits(x)) }

// Of wraps any other Go value. A pointer costs no allocation.
func Of(ref any) Value {
	parts := *(*iface)(unsafe.Pointer(&ref))
	return Value{parts.data, uint64(parts.typ)}
}

// Is reports whether v is a scalar of the given kind, which must not be KindRef.
func (v Value) Is(kind Kind) bool { return v.ptr == unsafe.Pointer(&scalarTags[kind]) }

// Kind returns the kind of v.
func (v Value) Kind() Kind { return Kind(min(v.tag(), uintptr(KindRef))) }

func (v Value) tag() uintptr { return uintptr(v.ptr) - uintptr(unsafe.Pointer(&scalarTags)) }

// Width is 0 for an Int, 1 for a Long and more for anything else, so that one test of a.Width()|b.Width() tells
// whether two values are whole numbers, and of which kind their sum is.
func (v Value) Width() uintptr { return uintptr(v.ptr) - uintptr(unsafe.Pointer(&scalarTags[KindInt])) }

// IsNull reports whether v is the zero Value.
func (v Value) IsNull() bool { return v == Value{} }

// Bool returns the content of a boolean.
func (v Value) Bool() bool { return v.word != 0 }

// Long returns the content of a Byte, Short, Char, Int or Long.
func (v Value) Long() int64 { return int64(v.word) }

// Int returns the content of a Byte, Short, Char or Int.
func (v Value) Int() int { return int(v.word) }

// Double returns the content of a Float or Double.
func (v Value) Double() float64 { return math.Float64frombits(v.word) }

// Ref returns what was given to Of, and nil for a scalar.
func (v Value) Ref() any {
	if v.tag() < uintptr(KindRef) {
		return nil
	}
	parts := iface{uintptr(v.word), v.ptr}
	return *(*any)(unsafe.Pointer(&parts))
}

// Shape is the same for two values exactly if they have the same scalar kind or the same Go type.
// It is 0 for null. Dispatch caches use it as their key.
func (v Value) Shape() uintptr {
	if v.tag() < uintptr(KindRef) {
		return uintptr(v.ptr)
	}
	return uintptr(v.word)
}

// String prints v as Go would print its content.
func (v Value) String() string {
	switch v.Kind() {
	case KindUnit:
		return "()"
	case KindBool:
		return fmt.Sprint(v.Bool())
	case KindChar:
		return string(rune(v.word))
	case KindFloat, KindDouble:
		return fmt.Sprint(v.Double())
	case KindRef:
		return fmt.Sprint(v.Ref())
	}
	return fmt.Sprint(v.Long())
}
