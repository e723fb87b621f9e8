package number

import (
	"github.com/shopspring/decimal"

	"zrepl/lang/eval/vm"
)

// roundingMode is the ordinal of a java.math.RoundingMode.
type roundingMode int

const (
	up roundingMode = iota
	down
	ceiling
	floor
	halfUp
	halfDown
	halfEven
	unnecessary
)

// toScale returns d with exactly scale digits after the point.
func (mode roundingMode) toScale(t *vm.Thread, d decimal.Decimal, scale int) decimal.Decimal {
	places := int32(scale)
	switch mode {
	case up:
		d = d.RoundUp(places)
	case down:
		d = d.RoundDown(places)
	case ceiling:
		d = d.RoundCeil(places)
	case floor:
		d = d.RoundFloor(places)
	case halfUp:
		return d.Round(places)
	case halfDown:
		if cut := d.RoundDown(places); d.Sub(cut).Abs().Equal(decimal.New(5, -places-1)) {
			d = cut
		}
	case halfEven:
		d = d.RoundBank(places)
	case unnecessary:
		if !d.Equal(d.Round(places)) {
			t.Throw(arithmeticException, "Rounding necessary")
		}
	}
	return d.Round(places)
}

// mathContext limits the number of digits of a result. A precision of zero is no limit.
type mathContext struct {
	precision int
	mode      roundingMode
}

func (c mathContext) round(t *vm.Thread, d decimal.Decimal) decimal.Decimal {
	// Rounding 999 up gives one digit too many, which a second pass drops.
	for c.precision > 0 && d.NumDigits() > c.precision {
		d = c.mode.toScale(t, d, -int(d.Exponent())-(d.NumDigits()-c.precision))
	}
	return d
}
