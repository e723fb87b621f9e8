package java

import (
	"strconv"
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

const secondsPerDay = 24 * 60 * 60

// calendarNatives convert between dates and seconds since the start of 1970.
func calendarNatives() vm.Natives {
	return vm.Natives{
		"java.time.Calendar.dateAt": func(t *vm.Thread, second Value) Value {
			year, month, day := timeAt(t, second).Date()
			return vm.NewTuple(rt.Int(year), rt.Int(int(month)), rt.Int(day))
		},
		"java.time.Calendar.epochDay": func(t *vm.Thread, year, month, day Value) Value {
			return rt.Long(time.Date(t.Int(year), time.Month(t.Long(month)), t.Int(day), 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
		},
		"java.time.Calendar.padded": func(t *vm.Thread, n, width Value) Value {
			return rt.Of(string(appendPadded(nil, t.Long(n), t.Int(width))))
		},
		"java.time.Calendar.fraction":    func(t *vm.Thread, nano Value) Value { return rt.Of(string(appendFraction(nil, t.Long(nano)))) },
		"java.time.Calendar.dateText":    func(t *vm.Thread, second Value) Value { return rt.Of(string(appendDate(nil, timeAt(t, second)))) },
		"java.time.Calendar.timeText":    func(t *vm.Thread, second Value) Value { return rt.Of(string(appendTime(nil, timeAt(t, second)))) },
		"java.time.Calendar.instantText": instantText,
	}
}

func timeAt(t *vm.Thread, second Value) time.Time { return time.Unix(t.Long(second), 0).UTC() }

// appendPadded writes at least width digits, after any sign.
func appendPadded(text []byte, n int64, width int) []byte {
	digits := strconv.AppendInt(make([]byte, 0, 20), n, 10)
	if n < 0 {
		text, digits = append(text, '-'), digits[1:]
	}
	for range width - len(digits) {
		text = append(text, '0')
	}
	return append(text, digits...)
}

// appendFraction writes the nanoseconds of a second after a point, in as few groups of three digits as will do.
func appendFraction(text []byte, nano int64) []byte {
	if nano == 0 {
		return text
	}
	width := 9
	for nano%1000 == 0 {
		nano, width = nano/1000, width-3
	}
	return appendPadded(append(text, '.'), nano, width)
}

// appendDate writes ISO 8601, in which a year of more than four digits has a sign.
func appendDate(text []byte, at time.Time) []byte {
	if at.Year() > 9999 {
		text = append(text, '+')
	}
	return at.AppendFormat(text, time.DateOnly)
}

func appendTime(text []byte, at time.Time) []byte { return at.AppendFormat(text, time.TimeOnly) }

func instantText(t *vm.Thread, second, nano Value) Value {
	at := timeAt(t, second)
	text := append(appendDate(make([]byte, 0, 40), at), 'T')
	return rt.Of(string(append(appendFraction(appendTime(text, at), t.Long(nano)), 'Z')))
}
