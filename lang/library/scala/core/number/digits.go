package number

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	rt "zrepl/runtime"
)

// The precision of a Double and of a Float, in bits, and the exponent of the least positive one.
const (
	doublePrecision, doubleMinExponent = 53, -1074
	floatPrecision, floatMinExponent   = 24, -149
)

// showFloating prints a Float or Double as Java 17 does.
func showFloating(v Value) string {
	x := v.Double()
	switch {
	case math.IsNaN(x):
		return "NaN"
	case math.Signbit(x):
		return "-" + showFloating(convert(rt.Double(-x), v.Kind()))
	case math.IsInf(x, 1):
		return "Infinity"
	case x == 0:
		return "0.0"
	case v.Is(rt.KindDouble) && isMiddling(x):
		return showMiddling(x)
	}
	digits, exponent := significantDigits(v)
	switch {
	case exponent < -3 || exponent >= 7:
		return withPoint(digits, 1) + "E" + strconv.Itoa(exponent)
	case exponent < 0:
		return "0." + strings.Repeat("0", -exponent-1) + digits
	}
	return withPoint(digits, exponent+1)
}

// isMiddling reports whether Java writes a positive Double plainly, with the shortest digits that read back as it.
func isMiddling(x float64) bool { return 1e-3 <= x && x < 1e7 }

func showMiddling(x float64) string {
	text := strconv.AppendFloat(make([]byte, 0, 24), x, 'f', -1, 64)
	if x == math.Floor(x) {
		text = append(text, ".0"...)
	}
	return string(text)
}

// withPoint puts a point after the first digits, and pads with zeros until a digit follows it.
func withPoint(digits string, whole int) string {
	digits += strings.Repeat("0", max(whole+1-len(digits), 0))
	return digits[:whole] + "." + digits[whole:]
}

// printedDecimal returns the decimal that a finite Float or Double prints as.
func printedDecimal(v Value) decimal.Decimal { return decimal.RequireFromString(showFloating(v)) }

// significantDigits returns the digits of a positive, finite number, and the power of ten of the first.
// Java 17 gives the shortest digits that read back as the same number only in the middle of the range.
func significantDigits(v Value) (digits string, exponent int) {
	x, precision, minExponent := v.Double(), doublePrecision, doubleMinExponent
	if v.Is(rt.KindFloat) {
		precision, minExponent = floatPrecision, floatMinExponent
	}
	_, magnitude := math.Frexp(x)
	lastPlace := max(magnitude-precision, minExponent)
	if x < 1<<63 && x == math.Floor(x) {
		return wholeDigits(uint64(x), lastPlace)
	}
	return generateDigits(uint64(math.Ldexp(x, -lastPlace)), lastPlace)
}

// wholeDigits rounds away only the digits that are worth under a quarter of the last binary place.
func wholeDigits(n uint64, lastPlace int) (string, int) {
	if lastPlace > 2 {
		unit := uint64(math.Pow10(len(strconv.FormatUint(1<<(lastPlace-2), 10)) - 1))
		n = (n + unit/2) / unit * unit
	}
	digits := strconv.FormatUint(n, 10)
	return strings.TrimRight(digits, "0"), len(digits) - 1
}

// generateDigits is Steele and White's method for mantissa × 2^lastPlace: it yields digits until they are
// closer to that number than to its neighbours.
func generateDigits(mantissa uint64, lastPlace int) (string, int) {
	// The number is rest/scale, and margin/scale is the distance within which digits still stand for it.
	rest, scale, margin := new(big.Int).SetUint64(mantissa<<2), big.NewInt(4), big.NewInt(2)
	if bits.OnesCount64(mantissa) == 1 {
		margin.SetInt64(1)
	}
	exponent := estimateExponent(mantissa, lastPlace)
	for _, numerator := range []*big.Int{rest, margin} {
		numerator.Mul(numerator.Lsh(numerator, uint(max(lastPlace, 0))), powerOfTen(max(-exponent, 0)))
	}
	scale.Mul(scale.Lsh(scale, uint(max(-lastPlace, 0))), powerOfTen(max(exponent, 0)))
	// Where Java's numbers outgrow 64 bits, it also accepts digits that lie exactly on the upper margin.
	inclusive := scale.BitLen()+4-int(min(scale.TrailingZeroBits(), margin.TrailingZeroBits())) >= 64

	var value uint64
	ten, digit, sum := big.NewInt(10), new(big.Int), new(big.Int)
	for count := 1; ; count++ {
		digit.QuoRem(rest, scale, rest)
		value = value*10 + digit.Uint64()
		reach := sum.Add(rest, margin).Cmp(scale)
		low, high := rest.Cmp(margin) < 0, reach > 0 || reach == 0 && inclusive
		if value == 0 && !high {
			exponent--
			count--
		} else if scientific := exponent < -3 || exponent >= 8; (low || high) && (count > 1 || !scientific) {
			if half := sum.Lsh(rest, 1).Cmp(scale); high && (!low || half > 0 || half == 0 && value%2 == 1) {
				value++
			}
			digits := strconv.FormatUint(value, 10)
			return strings.TrimRight(digits, "0"), exponent + len(digits) - count
		}
		rest.Mul(rest, ten)
		margin.Mul(margin, ten)
	}
}

// estimateExponent follows the tangent of the logarithm at 1.5, and so may be one too high, as Java's is.
func estimateExponent(mantissa uint64, lastPlace int) int {
	fraction, magnitude := math.Frexp(float64(mantissa))
	tangent := math.Log10(1.5) + (2*fraction-1.5)/(1.5*math.Ln10)
	return int(math.Floor(tangent + float64(magnitude-1+lastPlace)*(math.Ln2/math.Ln10)))
}

func powerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }
