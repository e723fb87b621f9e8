package text

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/shopspring/decimal"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core/number"
	rt "zrepl/runtime"
)

const defaultPrecision = 6

func (s specifier) integer(t *vm.Thread, arg Value) string {
	n, ok := number.AsBigInt(arg)
	if !ok || arg.Is(rt.KindChar) {
		s.refuse(t, arg)
	}
	if s.conversion == 'd' {
		return s.signed(n.Sign() < 0, "", s.grouped(new(big.Int).Abs(n).String()))
	}
	radix, prefix := 16, "0x"
	if s.conversion == 'o' {
		radix, prefix = 8, "0"
	}
	if !s.has('#') {
		prefix = ""
	}
	if vm.IsNumber(arg) {
		s.refuseFlags(t, "(+ ")
		n = new(big.Int).SetUint64(unsignedBits(arg))
	}
	return s.signed(n.Sign() < 0, prefix, new(big.Int).Abs(n).Text(radix))
}

func unsignedBits(n Value) uint64 {
	switch n.Kind() {
	case rt.KindByte:
		return uint64(uint8(n.Long()))
	case rt.KindShort:
		return uint64(uint16(n.Long()))
	case rt.KindInt:
		return uint64(uint32(n.Long()))
	}
	return uint64(n.Long())
}

// floating rounds the digits that the number prints as, and not its exact binary value, as Java does.
func (s specifier) floating(arg Value) string {
	x := arg.Double()
	if d, isFinite := number.AsDecimal(arg); isFinite {
		return s.signed(math.Signbit(x), "", s.fraction(d.Abs()))
	}
	if math.IsNaN(x) {
		return "NaN"
	}
	s.width = absent // Infinity is never padded with zeros
	return s.signed(x < 0, "", "Infinity")
}

// fraction spells a number that is not negative.
func (s specifier) fraction(d decimal.Decimal) string {
	precision := s.precision
	if precision == absent {
		precision = defaultPrecision
	}
	switch s.conversion {
	case 'f':
		return s.fixed(d, precision)
	case 'e':
		return s.scientific(d, precision)
	}
	precision = cmp.Or(precision, 1)
	if _, exponent := normalize(d, precision-1); -4 <= exponent && exponent < precision {
		return s.fixed(d, precision-1-exponent)
	}
	return s.scientific(d, precision-1)
}

func (s specifier) fixed(d decimal.Decimal, places int) string {
	whole, fraction, hasPoint := strings.Cut(d.StringFixed(int32(places)), ".")
	if hasPoint || s.has('#') {
		return s.grouped(whole) + "." + fraction
	}
	return s.grouped(whole)
}

func (s specifier) scientific(d decimal.Decimal, places int) string {
	mantissa, exponent := normalize(d, places)
	return fmt.Sprintf("%se%+03d", s.fixed(mantissa, places), exponent)
}

// normalize rounds d to one digit before the point and the given places after it.
func normalize(d decimal.Decimal, places int) (mantissa decimal.Decimal, exponent int) {
	if d.IsZero() {
		return d, 0
	}
	magnitude := func() int { return d.NumDigits() + int(d.Exponent()) - 1 }
	d = d.Round(int32(places - magnitude()))
	return d.Shift(int32(-magnitude())), magnitude()
}

func (s specifier) grouped(digits string) string {
	if !s.has(',') {
		return digits
	}
	var out strings.Builder
	for i, digit := range digits {
		if i > 0 && (len(digits)-i)%3 == 0 {
			out.WriteByte(',')
		}
		out.WriteRune(digit)
	}
	return out.String()
}

// signed puts the sign around digits, and any zeros that the width asks for between them.
func (s specifier) signed(isNegative bool, prefix, digits string) string {
	switch {
	case isNegative && s.has('('):
		prefix, digits = "("+prefix, digits+")"
	case isNegative:
		prefix = "-" + prefix
	case s.has('+'):
		prefix = "+" + prefix
	case s.has(' '):
		prefix = " " + prefix
	}
	if s.has('0') {
		prefix += strings.Repeat("0", max(s.width-len(prefix)-len(digits), 0))
	}
	return prefix + digits
}
