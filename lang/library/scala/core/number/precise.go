package number

import "math"

// Go's elementary functions are often a last digit away from the JVM's, which are nearly always the correctly
// rounded results; and programs print every digit. So this file works them out in twice the precision.

// wide is a number with about 106 bits of precision: the sum of two doubles.
type wide struct{ high, low float64 }

// The constants, each as its nearest double and what is left over.
const (
	ln2Low    = 2.319046813846299558e-17
	ln10Low   = -2.170756223382249351e-16
	halfPiLow = 6.123233995736766036e-17
)

// Beyond these arguments the reductions below lose their precision, and Go's functions take over.
const (
	largestExponent = 690
	largestAngle    = 1e9
)

func widen(x float64) wide { return wide{high: x} }

func exactSum(x, y float64) wide {
	sum := x + y
	share := sum - x
	return wide{sum, (x - (sum - share)) + (y - share)}
}

func (a wide) plus(b wide) wide {
	sum := exactSum(a.high, b.high)
	return exactSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return exactSum(product, math.FMA(a.high, b.high, -product)+a.high*b.low+a.low*b.high)
}

func (a wide) over(b wide) wide {
	quotient := a.high / b.high
	return exactSum(quotient, a.minus(b.times(widen(quotient))).high/b.high)
}

func (a wide) sqrt() wide {
	root := widen(math.Sqrt(a.high))
	return exactSum(root.high, a.minus(root.times(root)).high/(2*root.high))
}

// series sums terms of which each is the last times x, divided by the next step factors of a factorial.
func series(term, x wide, factorial, step int) wide {
	divisor := func() float64 {
		product := 1
		for range step {
			factorial++
			product *= factorial
		}
		return float64(product)
	}
	sum := term
	for math.Abs(term.high) > math.Abs(sum.high)*1e-4 {
		term = term.times(x).over(widen(divisor()))
		sum = sum.plus(term)
	}
	// The remaining terms are so small that a double's precision is enough for them.
	tail := 0.0
	for small := term.high; math.Abs(small) > math.Abs(sum.high)*1e-22; tail += small {
		small *= x.high / divisor()
	}
	return sum.plus(widen(tail))
}

func (a wide) exp() wide {
	twos := math.Round(a.high / math.Ln2)
	power := series(widen(1), a.minus(wide{math.Ln2, ln2Low}.times(widen(twos))), 0, 1)
	return wide{math.Ldexp(power.high, int(twos)), math.Ldexp(power.low, int(twos))}
}

// wideLog improves Go's logarithm by one step of Newton's method.
func wideLog(x float64) wide {
	guess := widen(math.Log(x))
	return guess.plus(widen(x).over(guess.exp()).minus(widen(1)))
}

func sinCos(angle float64) (sin, cos wide) {
	quarters := math.Round(angle / (math.Pi / 2))
	turn := widen(quarters)
	rest := widen(angle).minus(turn.times(widen(math.Pi / 2))).minus(turn.times(widen(halfPiLow)))
	square := rest.times(rest).negated()
	sin, cos = series(rest, square, 1, 2), series(widen(1), square, 0, 2)
	for range int(quarters) & 3 {
		sin, cos = cos, sin.negated()
	}
	return sin, cos
}

// angleOf improves Go's angle of a point by one step of Newton's method.
func angleOf(y, x wide) float64 {
	guess := math.Atan2(y.high, x.high)
	sin, cos := sinCos(guess)
	return guess + y.times(cos).minus(x.times(sin)).over(x.times(cos).plus(y.times(sin))).high
}

// ordinary reports whether x is far from zero, infinity and NaN, where Go's results are exact enough.
func ordinary(x float64) bool { return 1e-150 < math.Abs(x) && math.Abs(x) < 1e150 }

func exp(x float64) float64 {
	if math.Abs(x) < largestExponent {
		return widen(x).exp().high
	}
	return math.Exp(x)
}

func log(x float64) float64 {
	if x > 0 && ordinary(x) {
		return wideLog(x).high
	}
	return math.Log(x)
}

func log10(x float64) float64 {
	if x > 0 && ordinary(x) {
		return wideLog(x).over(wide{math.Ln10, ln10Low}).high
	}
	return math.Log10(x)
}

func pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	switch {
	case math.Abs(x) == 1 && (math.IsNaN(y) || math.IsInf(y, 0)):
		return math.NaN()
	case y == 2 || y == 0.5 || !ordinary(x) || !ordinary(y) || !(1e-290 < math.Abs(rough) && math.Abs(rough) < 1e299):
		return rough
	case y > 0 && y == math.Floor(y) && x == math.Floor(x) && math.Abs(rough) < 1<<doublePrecision:
		return rough
	}
	return math.Copysign(wideLog(math.Abs(x)).times(widen(y)).exp().high, rough)
}

// cbrt improves Go's cube root by one step of Newton's method.
func cbrt(x float64) float64 {
	root := math.Cbrt(x)
	if !ordinary(x) {
		return root
	}
	square := widen(root).times(widen(root))
	return root + widen(x).minus(square.times(widen(root))).high/(3*square.high)
}

// trigonometric makes a function of an angle out of its sine and cosine.
func trigonometric(rough func(float64) float64, precise func(sin, cos wide) wide) func(float64) float64 {
	return func(angle float64) float64 {
		if ordinary(angle) && math.Abs(angle) < largestAngle {
			return precise(sinCos(angle)).high
		}
		return rough(angle)
	}
}

func atan2(y, x float64) float64 {
	if ordinary(y) && ordinary(x) {
		return angleOf(widen(y), widen(x))
	}
	return math.Atan2(y, x)
}

// otherLeg returns the second leg of a right triangle whose hypotenuse is 1.
func otherLeg(leg float64) wide { return widen(1).minus(widen(leg).times(widen(leg))).sqrt() }

func asin(x float64) float64 {
	if ordinary(x) && math.Abs(x) < 1 {
		return angleOf(widen(x), otherLeg(x))
	}
	return math.Asin(x)
}

func acos(x float64) float64 {
	if ordinary(x) && math.Abs(x) < 1 {
		return angleOf(otherLeg(x), widen(x))
	}
	return math.Acos(x)
}

// hypot rounds the sum of the squares before it takes the root, as the JVM's does.
func hypot(x, y float64) float64 {
	if ordinary(x) && ordinary(y) {
		return math.Sqrt(widen(x).times(widen(x)).plus(widen(y).times(widen(y))).high)
	}
	return math.Hypot(x, y)
}
