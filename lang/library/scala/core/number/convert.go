package number

import (
	"math"
	"math/big"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

func addConversions(natives vm.Natives) {
	to := func(kind rt.Kind) func(*vm.Thread, Value) Value {
		return func(_ *vm.Thread, v Value) Value { return convert(v, kind) }
	}
	core.Define(natives, "scala.AnyNumber#", vm.Natives{
		"toByte": to(rt.KindByte), "toShort": to(rt.KindShort), "toChar": to(rt.KindChar), "toInt": to(rt.KindInt),
		"toLong": to(rt.KindLong), "toFloat": to(rt.KindFloat), "toDouble": to(rt.KindDouble),
	})
	core.Define(natives, "scala.PrimitiveNumber#", vm.Natives{
		"floor": rounding(math.Floor),
		"ceil":  rounding(math.Ceil),
		"round": round,
	})
	core.Define(natives, "java.lang.", vm.Natives{
		"Double.doubleToLongBits": func(t *vm.Thread, x Value) Value { return rt.Long(doubleBits(t.Double(x))) },
		"Double.longBitsToDouble": func(t *vm.Thread, n Value) Value { return rt.Double(math.Float64frombits(uint64(t.Long(n)))) },
		"Float.floatToIntBits":    func(t *vm.Thread, x Value) Value { return rt.Int(int(floatBits(float32(t.Double(x))))) },
		"Float.intBitsToFloat":    func(t *vm.Thread, n Value) Value { return rt.Float(math.Float32frombits(uint32(t.Int(n)))) },
	})
}

// convert casts any number to a primitive kind as the JVM does: an integer loses its high bits, and a fraction
// is cut toward zero and kept within range.
func convert(v Value, to rt.Kind) Value {
	switch n := v.Ref().(type) {
	case *big.Int:
		if to >= rt.KindFloat {
			x, _ := n.Float64()
			return convert(rt.Double(x), to)
		}
		v = rt.Long(int64(new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64()))
	case *bigDecimal:
		if to >= rt.KindFloat {
			return convert(rt.Double(n.InexactFloat64()), to)
		}
		return convert(rt.Of(n.BigInt()), to)
	}
	switch {
	case to == rt.KindFloat && IsFloating(v):
		return rt.Float(float32(v.Double()))
	case to == rt.KindLong && IsFloating(v):
		return rt.Long(saturate(v.Double(), math.MinInt64, math.MaxInt64))
	case to >= rt.KindLong:
		return vm.Widen(v, to)
	case IsFloating(v):
		return vm.Widen(rt.Int(int(saturate(v.Double(), math.MinInt32, math.MaxInt32))), to)
	}
	return vm.Widen(rt.Int(v.Int()), to)
}

func saturate(x float64, lowest, highest int64) int64 {
	switch {
	case math.IsNaN(x):
		return 0
	case x <= float64(lowest):
		return lowest
	case x >= float64(highest):
		return highest
	}
	return int64(x)
}

// rounding makes a method that gives a Double for a Double, and a Float for anything else, as Scala's do.
func rounding(f func(float64) float64) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, v Value) Value {
		return convert(rt.Double(f(t.Double(v))), max(v.Kind(), rt.KindFloat))
	}
}

// round takes halves upward. A Double becomes a Long, and a Float an Int.
func round(_ *vm.Thread, v Value) Value {
	if !IsFloating(v) {
		return inWidthOf(v, v.Long())
	}
	nearest := math.Floor(v.Double())
	if v.Double()-nearest >= 0.5 {
		nearest++
	}
	if v.Is(rt.KindFloat) {
		return convert(rt.Double(nearest), rt.KindInt)
	}
	return convert(rt.Double(nearest), rt.KindLong)
}

// doubleBits and floatBits give every NaN the same bits.
func doubleBits(x float64) int64 {
	if math.IsNaN(x) {
		return 0x7ff8000000000000
	}
	return int64(math.Float64bits(x))
}

func floatBits(x float32) int32 {
	if math.IsNaN(float64(x)) {
		return 0x7fc00000
	}
	return int32(math.Float32bits(x))
}
