// Package replay runs a program along a given schedule, again and again, in surroundings that stay the same.
// A token is a schedule as text.
package replay

import (
	"cmp"
	"time"

	rt "zrepl/runtime"
)

// Schedule is all that sets one run of a program apart from another. The zero Schedule is the default order.
type Schedule struct {
	Switches []Switch
	Delays   []Delay
	// Splits are the places before which plain code lets other fibers in, in ascending order.
	Splits []Place
	// InterruptAfter, unless zero, has the main fiber interrupted from outside. It is one more than the number
	// of times that the program is idle before that.
	InterruptAfter int
}

// Switch is a departure from the default order: after so many turns, another choice than the zero one.
type Switch struct {
	Turn int
	rt.Choice
}

// Delay moves the clock on to a time after so many turns, though fibers are ready.
type Delay struct {
	Turn  int
	Until time.Duration
}

// Place is a line and column. Unlike a site, it is the same for every loading of a program.
type Place uint32

// IsDefault reports whether the schedule never departs from the default order.
func (s Schedule) IsDefault() bool { return len(s.Switches) == 0 && len(s.Delays) == 0 }

// IsSimplerThan reports whether the schedule makes the shorter story.
func (s Schedule) IsSimplerThan(other Schedule) bool {
	return cmp.Or(
		cmp.Compare(len(s.Delays), len(other.Delays)),
		cmp.Compare(len(s.Splits), len(other.Splits)),
		cmp.Compare(len(s.Switches), len(other.Switches)),
	) < 0
}
