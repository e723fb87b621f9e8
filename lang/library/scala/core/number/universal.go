package number

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/shopspring/decimal"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

func addUniversal(natives vm.Natives) {
	core.Define(natives, "scala.AnyNumber#", vm.Natives{
		"toString": func(_ *vm.Thread, v Value) Value { return vm.String(show(v)) },
		"equals":   func(t *vm.Thread, a, b Value) Value { return rt.Bool(equals(t, a, b)) },
		"hashCode": func(_ *vm.Thread, v Value) Value { return rt.Int(int(hashCode(v))) },
		"##":       func(_ *vm.Thread, v Value) Value { return rt.Int(int(hashByValue(v))) },
	})
}

func show(v Value) string {
	switch n := v.Ref().(type) {
	case *big.Int:
		return n.String()
	case *bigDecimal:
		return n.show()
	}
	switch {
	case v.Is(rt.KindChar):
		text, _ := vm.AsString(vm.StringOfUnits([]uint16{uint16(v.Int())}))
		return text
	case IsFloating(v):
		return showFloating(v)
	}
	return strconv.FormatInt(v.Long(), 10)
}

// equals is Java's for primitives, which must be of one kind, and Scala's for BigInt and BigDecimal.
func equals(t *vm.Thread, a, b Value) bool {
	if !isBig(a) {
		return a == b || a.Kind() == b.Kind() && isNaN(a) && isNaN(b)
	}
	if IsFloating(b) && (isNaN(b) || math.IsInf(b.Double(), 0)) {
		return false
	}
	return (isBig(b) || vm.IsNumber(b)) && compare(t, a, b) == 0
}

func hashCode(v Value) int32 {
	switch v.Kind() {
	case rt.KindRef:
		return hashByValue(v)
	case rt.KindDouble:
		return hashLong(doubleBits(v.Double()))
	case rt.KindFloat:
		return floatBits(float32(v.Double()))
	case rt.KindLong:
		return hashLong(v.Long())
	}
	return int32(v.Int())
}

func hashLong(n int64) int32 { return int32(n ^ n>>32) }

// hashByValue hashes a number in the narrowest kind that holds it, so that equal numbers hash alike.
func hashByValue(v Value) int32 {
	switch n := v.Ref().(type) {
	case *big.Int:
		if n.IsInt64() {
			return hashByValue(rt.Long(n.Int64()))
		}
		return hashBigInt(n)
	case *bigDecimal:
		if n.IsInteger() {
			return hashByValue(rt.Of(n.BigInt()))
		}
		if nearest := n.InexactFloat64(); !math.IsInf(nearest, 0) && decimal.NewFromFloat(nearest).Equal(n.Decimal) {
			return hashByValue(rt.Double(nearest))
		}
		stripped := decimal.RequireFromString(n.String())
		return int32(core.Murmur(hashBigInt(stripped.Coefficient())).MixLast(-stripped.Exponent()))
	}
	for _, kind := range [...]rt.Kind{rt.KindInt, rt.KindLong, rt.KindFloat} {
		narrow := convert(v, kind)
		if back := convert(narrow, v.Kind()); !isNaN(v) && (back == v || IsFloating(v) && back.Double() == v.Double()) {
			return hashCode(narrow)
		}
	}
	return hashCode(v)
}

// hashBigInt folds the magnitude's 32-bit words, from the most significant.
func hashBigInt(n *big.Int) (hash int32) {
	magnitude := n.FillBytes(make([]byte, (n.BitLen()+31)/32*4))
	for word := range slices.Chunk(magnitude, 4) {
		hash = 31*hash + int32(binary.BigEndian.Uint32(word))
	}
	return hash * int32(n.Sign())
}
