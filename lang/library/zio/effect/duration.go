package effect

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// A Duration is a Go time.Duration, wrapped by rt.Of. One that is too long for that, beyond about 292 years,
// is a *longDuration: a number of nanoseconds whose whole seconds fit in a Long.
type longDuration big.Int

// AsDuration returns the duration that an argument must be, cut to what a time.Duration holds. No wait gets that far.
func AsDuration(t *vm.Thread, arg Value) time.Duration {
	if long, ok := arg.Ref().(*longDuration); ok {
		return time.Duration((*big.Int)(long).Sign()) * math.MaxInt64
	}
	return vm.As[time.Duration](t, arg, "a Duration")
}

// IsDuration reports whether a value is a Duration.
func IsDuration(v Value) bool {
	_, fits := v.Ref().(time.Duration)
	return fits || isLong(v)
}

// AddDurations returns the sum of two Durations.
func AddDurations(t *vm.Thread, a, b Value) Value {
	switch x, y := AsDuration(t, a), AsDuration(t, b); {
	case y == 0:
		return a
	case isShort(x) && isShort(y):
		return rt.Of(x + y)
	}
	return durationOf(t, new(big.Int).Add(nanosIn(t, a), nanosIn(t, b)))
}

// CompareDurations returns -1, 0 or 1, as the first Duration is shorter than, as long as or longer than the second.
func CompareDurations(t *vm.Thread, a, b Value) int {
	if isLong(a) || isLong(b) {
		return nanosIn(t, a).Cmp(nanosIn(t, b))
	}
	return cmp.Compare(AsDuration(t, a), AsDuration(t, b))
}

func durationNatives() vm.Natives {
	return vm.Natives{
		"zio.Duration.fromNanos": func(t *vm.Thread, nanos Value) Value { return rt.Of(time.Duration(t.Long(nanos))) },
		"zio.Duration.scaled":    scaleDuration,
		"java.time.Duration#sum": AddDurations,
		"java.time.Duration#difference": func(t *vm.Thread, a, b Value) Value {
			if x, y := AsDuration(t, a), AsDuration(t, b); isShort(x) && isShort(y) {
				return rt.Of(x - y)
			}
			return durationOf(t, new(big.Int).Sub(nanosIn(t, a), nanosIn(t, b)))
		},
		"java.time.Duration#multipliedBy": func(t *vm.Thread, d, factor Value) Value {
			product := new(big.Int).Mul(nanosIn(t, d), big.NewInt(t.Long(factor)))
			if seconds, _ := splitSeconds(product); !seconds.IsInt64() {
				return t.Throw(arithmeticException, "Exceeds capacity of Duration: "+product.String())
			}
			return durationOf(t, product)
		},
		"java.time.Duration#fraction": func(t *vm.Thread, d, divisor Value) Value {
			return durationOf(t, new(big.Int).Quo(nanosIn(t, d), big.NewInt(t.Long(divisor))))
		},
		"java.time.Duration#timesHeld": func(t *vm.Thread, d, unit Value) Value {
			return exactLong(t, new(big.Int).Quo(nanosIn(t, d), nanosIn(t, unit)))
		},
		"java.time.Duration#toNanos":    inUnits(time.Nanosecond),
		"java.time.Duration#toMillis":   inUnits(time.Millisecond),
		"java.time.Duration#compare":    func(t *vm.Thread, a, b Value) Value { return rt.Int(CompareDurations(t, a, b)) },
		"java.time.Duration#getSeconds": func(t *vm.Thread, d Value) Value { seconds, _ := durationParts(t, d); return rt.Long(seconds) },
		"java.time.Duration#getNano":    func(t *vm.Thread, d Value) Value { _, nanos := durationParts(t, d); return rt.Int(nanos) },
		"java.time.Duration#toString":   func(t *vm.Thread, d Value) Value { return vm.String(isoDuration(nanosIn(t, d))) },
		"java.time.Duration#render": func(t *vm.Thread, d Value) Value {
			return vm.String(renderDuration(time.Duration(exactLong(t, nanosIn(t, d)).Long())))
		},
	}
}

const arithmeticException = "java.lang.ArithmeticException"

func isLong(d Value) bool {
	_, ok := d.Ref().(*longDuration)
	return ok
}

// isShort reports whether a duration can be added to another such without overflow.
func isShort(d time.Duration) bool { return d.Abs() < 1<<62 }

// nanosIn returns the exact length of a Duration, which the caller must not change.
func nanosIn(t *vm.Thread, d Value) *big.Int {
	if long, ok := d.Ref().(*longDuration); ok {
		return (*big.Int)(long)
	}
	return big.NewInt(int64(AsDuration(t, d)))
}

func durationOf(t *vm.Thread, nanos *big.Int) Value {
	if nanos.IsInt64() {
		return rt.Of(time.Duration(nanos.Int64()))
	}
	seconds, _ := splitSeconds(nanos)
	exactLong(t, seconds)
	return rt.Of((*longDuration)(nanos))
}

func exactLong(t *vm.Thread, n *big.Int) Value {
	if !n.IsInt64() {
		return t.Throw(arithmeticException, "long overflow")
	}
	return rt.Long(n.Int64())
}

func scaleDuration(t *vm.Thread, amount, nanosEach Value) Value {
	n, each := t.Long(amount), t.Long(nanosEach)
	if high, low := bits.Mul64(uint64(n), uint64(each)); high == 0 && low <= math.MaxInt64 {
		return rt.Of(time.Duration(low))
	}
	return durationOf(t, new(big.Int).Mul(big.NewInt(n), big.NewInt(each)))
}

// inUnits makes the native that counts the whole units in a Duration.
func inUnits(unit time.Duration) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, d Value) Value {
		if isLong(d) {
			return exactLong(t, new(big.Int).Quo(nanosIn(t, d), big.NewInt(int64(unit))))
		}
		return rt.Long(int64(AsDuration(t, d) / unit))
	}
}

// durationParts splits a Duration as Java does, into seconds and a count of nanoseconds that is never negative.
func durationParts(t *vm.Thread, d Value) (seconds int64, nanos int) {
	if isLong(d) {
		whole, rest := splitSeconds(nanosIn(t, d))
		return whole.Int64(), int(rest.Int64())
	}
	moment := time.Unix(0, int64(AsDuration(t, d)))
	return moment.Unix(), moment.Nanosecond()
}

func splitSeconds(nanos *big.Int) (seconds, rest *big.Int) {
	return new(big.Int).DivMod(nanos, big.NewInt(int64(time.Second)), new(big.Int))
}
