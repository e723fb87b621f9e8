package vm

import rt "zrepl/runtime"

// IsNumber reports whether v is of a primitive numeric type, which includes Char.
func IsNumber(v Value) bool {
	kind := v.Kind()
	return rt.KindByte <= kind && kind <= rt.KindDouble
}

// Widen converts a number to the given kind. An Int also narrows to a Byte, Short or Char, as a literal does.
// Any other value is returned as it is.
func Widen(v Value, to rt.Kind) Value {
	from := v.Kind()
	if from == to || from < rt.KindByte || from > max(to, rt.KindInt) {
		return v
	}
	if from == rt.KindFloat {
		return rt.Double(v.Double())
	}
	switch n := v.Long(); to {
	case rt.KindByte:
		return rt.Byte(int8(n))
	case rt.KindShort:
		return rt.Short(int16(n))
	case rt.KindChar:
		return rt.Char(uint16(n))
	case rt.KindInt:
		return rt.Int(int(n))
	case rt.KindLong:
		return rt.Long(n)
	case rt.KindFloat:
		return rt.Float(float32(n))
	default:
		return rt.Double(float64(n))
	}
}

// Promote returns the kind in which the JVM combines two numbers, or KindRef unless both are numbers.
func Promote(a, b Value) rt.Kind {
	if !IsNumber(a) || !IsNumber(b) {
		return rt.KindRef
	}
	return max(a.Kind(), b.Kind(), rt.KindInt)
}
