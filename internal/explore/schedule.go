package explore

import (
	"cmp"
	"time"

	rt "zrepl/runtime"
)

// Schedule is all that sets one run of a program apart from another. The zero Schedule is the default order.
type Schedule struct {
	switches []turn
	delays   []delay
	// seams are the places before which plain code lets other fibers in, in ascending order.
	seams []place
	// interruptAfter, unless zero, has the main fiber interrupted from outside. It is one more than the number
	// of times that the program is idle before that.
	interruptAfter int
}

// turn is a departure from the default order: after so many turns, another choice than the zero one.
type turn struct {
	step int
	rt.Choice
}

// delay moves the clock on to a time after so many turns, whatever fibers are ready.
type delay struct {
	step  int
	until time.Duration
	// whenIdle is set if none is, and the delay comes before the clock would move by itself.
	whenIdle bool
}

// place is a line and column. Unlike a site, it is the same for every loading of a program.
type place uint32

// IsDefault reports whether the schedule never departs from the default order.
func (s Schedule) IsDefault() bool { return len(s.switches) == 0 && len(s.delays) == 0 }

func (s Schedule) isSimplerThan(other Schedule) bool {
	return cmp.Or(
		cmp.Compare(len(s.delays), len(other.delays)),
		cmp.Compare(len(s.seams), len(other.seams)),
		cmp.Compare(len(s.switches), len(other.switches)),
	) < 0
}
