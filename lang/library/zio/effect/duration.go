package effect

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// AsDuration returns the duration that an argument must be. A Duration is a Go time.Duration, wrapped by rt.Of.
func AsDuration(t *vm.Thread, arg Value) time.Duration {
	return vm.As[time.Duration](t, arg, "a Duration")
}

func durationNatives() vm.Natives {
	return vm.Natives{
		"zio.Duration.fromNanos": func(t *vm.Thread, nanos Value) Value { return rt.Of(time.Duration(t.Long(nanos))) },
		"zio.Duration.scaled": func(t *vm.Thread, amount, nanosEach Value) Value {
			return rt.Of(scaleDuration(t.Long(amount), t.Long(nanosEach)))
		},
		"java.time.Duration#sum":        AddDurations,
		"java.time.Duration#difference": func(t *vm.Thread, a, b Value) Value { return shift(t, a, -max(AsDuration(t, b), endless(true))) },
		"java.time.Duration#+": func(t *vm.Thread, a, b Value) Value {
			return shift(t, choose(AsDuration(t, a) > 0, a, rt.Of(time.Duration(0))), max(AsDuration(t, b), 0))
		},
		"java.time.Duration#min":        func(t *vm.Thread, a, b Value) Value { return choose(AsDuration(t, a) < AsDuration(t, b), a, b) },
		"java.time.Duration#max":        func(t *vm.Thread, a, b Value) Value { return choose(AsDuration(t, a) > AsDuration(t, b), a, b) },
		"java.time.Duration#toNanos":    func(t *vm.Thread, d Value) Value { return rt.Long(int64(AsDuration(t, d))) },
		"java.time.Duration#getSeconds": func(t *vm.Thread, d Value) Value { return rt.Long(sinceEpoch(t, d).Unix()) },
		"java.time.Duration#getNano":    func(t *vm.Thread, d Value) Value { return rt.Int(sinceEpoch(t, d).Nanosecond()) },
		"java.time.Duration#toString":   func(t *vm.Thread, d Value) Value { return vm.String(isoDuration(AsDuration(t, d))) },
		"java.time.Duration#render":     func(t *vm.Thread, d Value) Value { return vm.String(renderDuration(AsDuration(t, d))) },
	}
}

// sinceEpoch splits a duration as Java does, into seconds and a count of nanoseconds that is never negative.
func sinceEpoch(t *vm.Thread, d Value) time.Time { return time.Unix(0, int64(AsDuration(t, d))) }

// AddDurations returns the sum of two Durations, which stops at Infinity.
func AddDurations(t *vm.Thread, a, b Value) Value { return shift(t, a, AsDuration(t, b)) }

func shift(t *vm.Thread, d Value, by time.Duration) Value {
	start := AsDuration(t, d)
	if by == 0 {
		return d
	}
	if sum := start + by; sum < start == (by < 0) {
		return rt.Of(sum)
	}
	return rt.Of(endless(by < 0))
}

func choose(first bool, a, b Value) Value {
	if first {
		return a
	}
	return b
}

// endless is the duration at which arithmetic stops, on either side of zero.
func endless(negative bool) time.Duration {
	if negative {
		return -math.MaxInt64
	}
	return math.MaxInt64
}

func scaleDuration(amount, nanosEach int64) time.Duration {
	if high, low := bits.Mul64(uint64(max(amount, -amount)), uint64(max(nanosEach, -nanosEach))); high > 0 || low > math.MaxInt64 {
		return endless(amount < 0 != (nanosEach < 0))
	}
	return time.Duration(amount * nanosEach)
}

// isoDuration writes ISO 8601 as Java does, where each part carries the sign.
func isoDuration(d time.Duration) string {
	sign, text := "", "PT"
	if d < 0 {
		sign, d = "-", d.Abs()
	}
	if hours := int64(d / time.Hour); hours > 0 {
		text += fmt.Sprintf("%s%dH", sign, hours)
	}
	if minutes := int64(d % time.Hour / time.Minute); minutes > 0 {
		text += fmt.Sprintf("%s%dM", sign, minutes)
	}
	if rest := d % time.Minute; rest > 0 || d == 0 {
		fraction := strings.TrimRight(fmt.Sprintf(".%09d", int64(rest%time.Second)), "0")
		text += fmt.Sprintf("%s%d%sS", sign, int64(rest/time.Second), strings.TrimSuffix(fraction, "."))
	}
	return text
}

// renderDuration names the parts that are not zero. Milliseconds are left out from a minute up.
func renderDuration(d time.Duration) string {
	units := []struct {
		name string
		size time.Duration
	}{{"d", 24 * time.Hour}, {"h", time.Hour}, {"m", time.Minute}, {"s", time.Second}, {"ms", time.Millisecond}}
	switch {
	case d.Milliseconds() == 0:
		return fmt.Sprintf("%d ns", int64(d))
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d >= time.Minute:
		units = units[:4]
	}
	var parts []string
	for _, unit := range units {
		if d >= unit.size {
			parts = append(parts, fmt.Sprintf("%d %s", int64(d/unit.size), unit.name))
		}
		d %= unit.size
	}
	return strings.Join(parts, " ")
}
