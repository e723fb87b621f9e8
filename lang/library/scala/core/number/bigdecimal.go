package number

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// bigDecimal is a scala.math.BigDecimal: a number, and how the results of calculating with it are rounded.
type bigDecimal struct {
	decimal.Decimal
	context mathContext
}

// defaultPrecision is that of MathContext.DECIMAL128.
const defaultPrecision = 34

// exactly keeps every digit of d, with a context that is wide enough for them.
func exactly(d decimal.Decimal) *bigDecimal {
	return &bigDecimal{d, mathContext{max(d.NumDigits(), defaultPrecision), halfEven}}
}

// AsDecimal returns the value of a BigDecimal, or the decimal that a finite Float or Double prints as.
func AsDecimal(v Value) (decimal.Decimal, bool) {
	if n, ok := v.Ref().(*bigDecimal); ok {
		return n.Decimal, true
	}
	if !IsFloating(v) || isNaN(v) || math.IsInf(v.Double(), 0) {
		return decimal.Decimal{}, false
	}
	return printedDecimal(rt.Double(v.Double())), true
}

// asDecimal converts any number.
func asDecimal(t *vm.Thread, arg Value) *bigDecimal {
	if n, ok := AsBigInt(arg); ok {
		return exactly(decimal.NewFromBigInt(n, 0))
	}
	if IsFloating(arg) {
		return parseDecimal(t, showFloating(rt.Double(arg.Double())))
	}
	return vm.As[*bigDecimal](t, arg, "a BigDecimal")
}

func parseDecimal(t *vm.Thread, text string) *bigDecimal {
	checkDigits(t, len(text))
	d, err := decimal.NewFromString(asciiDigits(text))
	if err == nil {
		checkDigits(t, int(d.Exponent()))
		return exactly(d)
	}
	if stray := strings.TrimLeft(strings.TrimLeft(text, "+-"), "0123456789.eE"); stray != "" {
		t.Throw(numberFormatException, fmt.Sprintf(
			`Character %c is neither a decimal digit number, decimal point, nor "e" notation exponential mark.`, []rune(stray)[0]))
	}
	if strings.Count(text, ".") > 1 {
		t.Throw(numberFormatException, "Character array contains more than one decimal point.")
	}
	t.Raise(t.Static(numberFormatException))
	return nil
}

func checkDigits(t *vm.Thread, count int) { checkBits(t, max(count, -count)*10/3) }

func (d *bigDecimal) scale() int { return -int(d.Exponent()) }

// derived rounds a result by the context of d.
func (d *bigDecimal) derived(t *vm.Thread, result decimal.Decimal) *bigDecimal {
	checkDigits(t, int(result.Exponent()))
	return &bigDecimal{d.context.round(t, result), d.context}
}

func (d *bigDecimal) operate(t *vm.Thread, op vm.Operator, other *bigDecimal) *bigDecimal {
	switch op {
	case vm.Add:
		return d.derived(t, d.Add(other.Decimal))
	case vm.Subtract:
		return d.derived(t, d.Sub(other.Decimal))
	case vm.Multiply:
		checkDigits(t, d.NumDigits()+other.NumDigits())
		return d.derived(t, d.Mul(other.Decimal))
	case vm.Divide:
		return d.derived(t, d.divide(t, other))
	default:
		return d.derived(t, d.Sub(d.wholeQuotient(t, other).Mul(other.Decimal)))
	}
}

func (d *bigDecimal) checkDivisor(t *vm.Thread, divisor *bigDecimal) {
	switch {
	case !divisor.IsZero():
	case d.IsZero():
		t.Throw(arithmeticException, "Division undefined")
	default:
		t.Throw(arithmeticException, "Division by zero")
	}
}

// divide returns the quotient, exactly or else with enough digits for the context to round it.
func (d *bigDecimal) divide(t *vm.Thread, divisor *bigDecimal) decimal.Decimal {
	d.checkDivisor(t, divisor)
	precision, preferredScale := d.context.precision, d.scale()-divisor.scale()
	if precision == 0 {
		// A quotient that ends at all ends within this many digits.
		precision = d.NumDigits() + 4*divisor.NumDigits()
	}
	checkDigits(t, precision)
	quotient, isExact := d.quotient(divisor, preferredScale+precision+divisor.NumDigits()+1)
	if isExact {
		return stripZeros(quotient, preferredScale)
	}
	if d.context.precision == 0 {
		t.Throw(arithmeticException, "Non-terminating decimal expansion; no exact representable decimal result.")
	}
	return quotient
}

// quotient divides to a scale. If more digits follow, a last 1 stands for them, so that rounding sees them.
func (d *bigDecimal) quotient(divisor *bigDecimal, scale int) (_ decimal.Decimal, isExact bool) {
	quotient, remainder := d.QuoRem(divisor.Decimal, int32(scale))
	if remainder.IsZero() {
		return quotient, true
	}
	return quotient.Add(decimal.New(int64(d.Sign()*divisor.Sign()), int32(-scale-1))), false
}

func (d *bigDecimal) wholeQuotient(t *vm.Thread, divisor *bigDecimal) decimal.Decimal {
	d.checkDivisor(t, divisor)
	whole, _ := d.QuoRem(divisor.Decimal, 0)
	preferredScale := d.scale() - divisor.scale()
	return stripZeros(whole.Round(int32(max(preferredScale, 0))), preferredScale)
}

// stripZeros drops zeros from the right of d while its scale is above the given one.
func stripZeros(d decimal.Decimal, scale int) decimal.Decimal {
	if d.IsZero() {
		return decimal.New(0, int32(-scale))
	}
	digits := d.Coefficient().String()
	zeros := len(digits) - len(strings.TrimRight(digits, "0"))
	return d.Round(int32(min(max(-int(d.Exponent())-zeros, scale), -int(d.Exponent()))))
}

// show turns to scientific notation for a negative scale, or for more than six zeros after the point.
func (d *bigDecimal) show() string {
	exponent := d.NumDigits() - 1 - d.scale()
	if d.scale() >= 0 && exponent >= -6 {
		return d.StringFixed(int32(d.scale()))
	}
	return d.Shift(int32(-exponent)).StringFixed(int32(d.NumDigits()-1)) + fmt.Sprintf("E%+d", exponent)
}

func addBigDecimal(natives vm.Natives) {
	core.Define(natives, "scala.math.BigDecimal.", vm.Natives{
		"of": func(t *vm.Thread, v Value) Value {
			if text, ok := vm.AsString(v); ok {
				return rt.Of(parseDecimal(t, text))
			}
			return rt.Of(asDecimal(t, v))
		},
		"binary": func(t *vm.Thread, x Value) Value {
			digits := strconv.FormatFloat(t.Double(x), 'f', -doubleMinExponent, 64)
			return rt.Of(exactly(stripZeros(parseDecimal(t, digits).Decimal, 0)))
		},
	})
	core.Define(natives, "scala.math.BigDecimal#", vm.Natives{
		"scale":            func(t *vm.Thread, v Value) Value { return rt.Int(asDecimal(t, v).scale()) },
		"precision":        func(t *vm.Thread, v Value) Value { return rt.Int(asDecimal(t, v).NumDigits()) },
		"contextPrecision": func(t *vm.Thread, v Value) Value { return rt.Int(asDecimal(t, v).context.precision) },
		"contextMode":      func(t *vm.Thread, v Value) Value { return rt.Int(int(asDecimal(t, v).context.mode)) },
		"toBigInt":         func(t *vm.Thread, v Value) Value { return rt.Of(asDecimal(t, v).BigInt()) },
		"unscaled":         func(t *vm.Thread, v Value) Value { return rt.Of(asDecimal(t, v).Coefficient()) },
		"plain": func(t *vm.Thread, v Value) Value {
			d := asDecimal(t, v)
			return rt.Of(d.StringFixed(int32(max(d.scale(), 0))))
		},
		"inContext": func(t *vm.Thread, v, precision, mode Value) Value {
			context := mathContext{t.Int(precision), roundingMode(t.Int(mode))}
			return rt.Of(&bigDecimal{context.round(t, asDecimal(t, v).Decimal), context})
		},
		"atScale": func(t *vm.Thread, v, scale, mode Value) Value {
			d := asDecimal(t, v)
			checkDigits(t, t.Int(scale))
			return rt.Of(&bigDecimal{roundingMode(t.Int(mode)).toScale(t, d.Decimal, scale.Int()), d.context})
		},
		"shifted": func(t *vm.Thread, v, places Value) Value {
			checkDigits(t, t.Int(places))
			return rt.Of(asDecimal(t, v).derived(t, asDecimal(t, v).Shift(int32(places.Int()))))
		},
		"stripped": func(t *vm.Thread, v Value) Value {
			d := asDecimal(t, v)
			if d.IsZero() {
				return rt.Of(d.derived(t, decimal.New(0, 0)))
			}
			return rt.Of(d.derived(t, stripZeros(d.Decimal, -maxDigits)))
		},
		"quot": func(t *vm.Thread, v, divisor Value) Value {
			d := asDecimal(t, v)
			return rt.Of(d.derived(t, d.wholeQuotient(t, asDecimal(t, divisor))))
		},
		"dividedToScale": func(t *vm.Thread, v, divisor, scale Value) Value {
			d, by := asDecimal(t, v), asDecimal(t, divisor)
			d.checkDivisor(t, by)
			checkDigits(t, t.Int(scale))
			quotient, _ := d.quotient(by, scale.Int())
			return rt.Of(&bigDecimal{quotient, d.context})
		},
		"divided": func(t *vm.Thread, v, divisor, precision, mode Value) Value {
			d := bigDecimal{asDecimal(t, v).Decimal, mathContext{t.Int(precision), roundingMode(t.Int(mode))}}
			return rt.Of(d.operate(t, vm.Divide, asDecimal(t, divisor)))
		},
		"pow": powDecimal,
	})
}

// powDecimal multiplies with a few guard digits, so that a large exponent costs no more than a small one.
func powDecimal(t *vm.Thread, v, exponent Value) Value {
	d, n := asDecimal(t, v), big.NewInt(int64(t.Int(exponent)))
	working := d.context
	if working.precision > 0 {
		working.precision += len(new(big.Int).Abs(n).String()) + 1
	}
	one := &bigDecimal{decimal.New(1, 0), working}
	power := one
	for bit, magnitude := n.BitLen()-1, new(big.Int).Abs(n); bit >= 0; bit-- {
		power = power.operate(t, vm.Multiply, power)
		if magnitude.Bit(bit) == 1 {
			power = power.operate(t, vm.Multiply, d)
		}
	}
	if n.Sign() < 0 {
		power = one.operate(t, vm.Divide, power)
	}
	return rt.Of(d.derived(t, power.Decimal))
}
