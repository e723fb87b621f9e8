package number

import (
	"math/big"
	"math/bits"
	"strconv"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

func addBits(natives vm.Natives) {
	core.Define(natives, "scala.WholeNumber#", vm.Natives{
		"&": bitwise(func(x, y int64) int64 { return x & y }, (*big.Int).And),
		"|": bitwise(func(x, y int64) int64 { return x | y }, (*big.Int).Or),
		"^": bitwise(func(x, y int64) int64 { return x ^ y }, (*big.Int).Xor),
	})
	core.Define(natives, "scala.FixedWidthNumber#", vm.Natives{
		"<<":  shift(func(v Value, by int) int64 { return v.Long() << by }),
		">>":  shift(func(v Value, by int) int64 { return v.Long() >> by }),
		">>>": shift(func(v Value, by int) int64 { return int64(unsigned(v) >> by) }),
		"unsignedDigits": func(t *vm.Thread, v, radix Value) Value {
			return rt.Of(strconv.FormatUint(unsigned(v), radixOrTen(t, radix)))
		},
		"ones":          func(_ *vm.Thread, v Value) Value { return rt.Int(bits.OnesCount64(unsigned(v))) },
		"leadingZeros":  func(_ *vm.Thread, v Value) Value { return rt.Int(width(v) - bits.Len64(unsigned(v))) },
		"trailingZeros": func(_ *vm.Thread, v Value) Value { return rt.Int(min(bits.TrailingZeros64(unsigned(v)), width(v))) },
		"reversedBits": func(_ *vm.Thread, v Value) Value {
			return inWidthOf(v, int64(bits.Reverse64(unsigned(v))>>(64-width(v))))
		},
	})
}

// width is the number of bits in which the JVM calculates with an integer.
func width(v Value) int {
	if v.Is(rt.KindLong) {
		return 64
	}
	return 32
}

func inWidthOf(v Value, n int64) Value {
	if v.Is(rt.KindLong) {
		return rt.Long(n)
	}
	return rt.Int(int(n))
}

func unsigned(v Value) uint64 { return uint64(v.Long()) << (64 - width(v)) >> (64 - width(v)) }

func bitwise(small func(x, y int64) int64, large func(z, x, y *big.Int) *big.Int) func(*vm.Thread, Value, Value) Value {
	return func(t *vm.Thread, a, b Value) Value {
		if a.Is(rt.KindInt) && b.Is(rt.KindInt) {
			return rt.Int(int(small(a.Long(), b.Long())))
		}
		if isBig(a) || isBig(b) {
			return rt.Of(large(new(big.Int), asBigInt(t, a), asBigInt(t, b)))
		}
		return convert(rt.Long(small(a.Long(), t.Long(b))), vm.Promote(a, b))
	}
}

// shift makes an operator that, like the JVM's, reads only the low bits of its distance.
func shift(move func(v Value, by int) int64) func(*vm.Thread, Value, Value) Value {
	return func(t *vm.Thread, v, by Value) Value { return inWidthOf(v, move(v, int(t.Long(by))&(width(v)-1))) }
}

// radixOrTen falls back on ten for an impossible radix, as Java's printing does.
func radixOrTen(t *vm.Thread, arg Value) int {
	if radix := t.Int(arg); minRadix <= radix && radix <= maxRadix {
		return radix
	}
	return 10
}
