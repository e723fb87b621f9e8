package number

import (
	"fmt"
	"math/big"
	"math/bits"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// maxDigits is the length of the largest BigInt or BigDecimal, and maxBits about the same in binary.
const (
	maxDigits = 10_000_000
	maxBits   = maxDigits * 10 / 3
)

func checkBits(t *vm.Thread, size int) {
	if size > maxBits {
		t.Stop(vm.Limit, fmt.Sprintf("this number would be longer than the limit of %d million digits", maxDigits/1_000_000), "")
	}
}

// AsBigInt returns the value of a BigInt or of a primitive integer. The result must not be changed.
func AsBigInt(v Value) (*big.Int, bool) {
	if vm.IsNumber(v) && !IsFloating(v) {
		return big.NewInt(v.Long()), true
	}
	n, ok := v.Ref().(*big.Int)
	return n, ok
}

func asBigInt(t *vm.Thread, arg Value) *big.Int {
	if n, ok := AsBigInt(arg); ok {
		return n
	}
	return vm.As[*big.Int](t, arg, "a BigInt")
}

func operateOnBigInts(t *vm.Thread, op vm.Operator, x, y *big.Int) *big.Int {
	switch z := new(big.Int); {
	case op == vm.Add:
		return z.Add(x, y)
	case op == vm.Subtract:
		return z.Sub(x, y)
	case op == vm.Multiply:
		checkBits(t, x.BitLen()+y.BitLen())
		return z.Mul(x, y)
	case y.Sign() == 0:
		t.Throw(arithmeticException, "BigInteger divide by zero")
		return nil
	case op == vm.Divide:
		return z.Quo(x, y)
	default:
		return z.Rem(x, y)
	}
}

func addBigInt(natives vm.Natives) {
	natives["scala.math.BigInt.of"] = func(t *vm.Thread, n Value) Value { return rt.Of(asBigInt(t, n)) }
	natives["scala.math.BigInt.parse"] = parseBigInt
	core.Define(natives, "scala.math.BigInt#", vm.Natives{
		"<<": func(t *vm.Thread, n, by Value) Value {
			x, distance := asBigInt(t, n), t.Int(by)
			if distance < 0 {
				return rt.Of(new(big.Int).Rsh(x, uint(-distance)))
			}
			checkBits(t, x.BitLen()+distance)
			return rt.Of(new(big.Int).Lsh(x, uint(distance)))
		},
		"pow": func(t *vm.Thread, n, exponent Value) Value {
			if t.Int(exponent) < 0 {
				t.Throw(arithmeticException, "Negative exponent")
			}
			checkBits(t, (asBigInt(t, n).BitLen()-1)*exponent.Int())
			return rt.Of(new(big.Int).Exp(asBigInt(t, n), asBigInt(t, exponent), nil))
		},
		"modPow": func(t *vm.Thread, n, exponent, m Value) Value {
			modulus := asBigInt(t, m)
			if modulus.Sign() <= 0 {
				t.Throw(arithmeticException, "BigInteger: modulus not positive")
			}
			power := new(big.Int).Exp(new(big.Int).Mod(asBigInt(t, n), modulus), asBigInt(t, exponent), modulus)
			if power == nil {
				t.Throw(arithmeticException, "BigInteger not invertible.")
			}
			return rt.Of(power)
		},
		"gcd": func(t *vm.Thread, a, b Value) Value {
			return rt.Of(new(big.Int).GCD(nil, nil, asBigInt(t, a), asBigInt(t, b)))
		},
		"isProbablePrime": func(t *vm.Thread, n, certainty Value) Value {
			return rt.Bool(t.Int(certainty) <= 0 || new(big.Int).Abs(asBigInt(t, n)).ProbablyPrime(1))
		},
		"bitLength": func(t *vm.Thread, n Value) Value { return rt.Int(bitsUnlikeSign(asBigInt(t, n)).BitLen()) },
		"bitCount": func(t *vm.Thread, n Value) Value {
			count := 0
			for _, word := range bitsUnlikeSign(asBigInt(t, n)).Bits() {
				count += bits.OnesCount(uint(word))
			}
			return rt.Int(count)
		},
		"digits": func(t *vm.Thread, n, radix Value) Value { return rt.Of(asBigInt(t, n).Text(radixOrTen(t, radix))) },
	})
}

// bitsUnlikeSign has a one wherever the two's complement of n differs from its sign bit.
func bitsUnlikeSign(n *big.Int) *big.Int {
	if n.Sign() < 0 {
		return new(big.Int).Not(n)
	}
	return n
}

func parseBigInt(t *vm.Thread, arg, radixArg Value) Value {
	text, radix := t.Text(arg), t.Int(radixArg)
	switch {
	case radix < minRadix || radix > maxRadix:
		t.Throw(numberFormatException, "Radix out of range")
	case text == "":
		t.Throw(numberFormatException, "Zero length BigInteger")
	}
	checkBits(t, len(text)*3)
	n, ok := new(big.Int).SetString(asciiDigits(text), radix)
	if !ok {
		t.Throw(numberFormatException, badInput(text, radix))
	}
	return rt.Of(n)
}
