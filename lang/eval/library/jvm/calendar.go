package jvm

import (
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

const secondsPerDay = 24 * 60 * 60

// calendarNatives convert between dates and seconds since the start of 1970.
func calendarNatives() vm.Natives {
	return vm.Natives{
		"java.time.Calendar.dateAt": func(t *vm.Thread, second Value) Value {
			year, month, day := time.Unix(t.Long(second), 0).UTC().Date()
			return vm.NewTuple(rt.Int(year), rt.Int(int(month)), rt.Int(day))
		},
		"java.time.Calendar.epochDay": func(t *vm.Thread, year, month, day Value) Value {
			return rt.Long(time.Date(t.Int(year), time.Month(t.Long(month)), t.Int(day), 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay)
		},
	}
}
