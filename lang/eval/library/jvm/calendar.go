package jvm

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
		"java.time.Calendar.fraction": fraction,
		"java.time.Calendar.dateText": dateText,
		"java.time.Calendar.timeText": func(t *vm.Thread, second Value) Value { return rt.Of(timeAt(t, second).Format(time.TimeOnly)) },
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

// fraction writes the nanoseconds of a second after a point, in as few groups of three digits as will do.
func fraction(t *vm.Thread, nano Value) Value {
	n, width := t.Long(nano), 9
	if n == 0 {
		return rt.Of("")
	}
	for n%1000 == 0 {
		n, width = n/1000, width-3
	}
	return rt.Of(string(appendPadded(append(make([]byte, 0, 10), '.'), n, width)))
}

// dateText writes ISO 8601, in which a year of more than four digits has a sign.
func dateText(t *vm.Thread, second Value) Value {
	date := timeAt(t, second)
	if date.Year() > 9999 {
		return rt.Of(date.Format("+" + time.DateOnly))
	}
	return rt.Of(date.Format(time.DateOnly))
}
