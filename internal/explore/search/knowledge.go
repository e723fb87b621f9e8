package search

import (
	"slices"
	"time"

	"zrepl/internal/explore/replay"
)

// mode is the precautions of one pass of the search. Each is costly, so it is taken only once a run has shown the need,
// and the search then starts over. Only a pass that learns nothing new is complete.
type mode struct {
	// delays lets timers overtake work; see timers.go.
	delays bool
	// readsClock makes the time a part of the state, and needsTime lets a delay move it even if no timer is due.
	readsClock, needsTime bool
	// cyclic does without sleep sets; see cycles.go.
	cyclic bool
	// splits are those of every run; see plain.go.
	splits []replay.Place
}

// knowledge is what the runs so far have shown about the program.
type knowledge struct {
	slack        time.Duration
	mode, learnt mode
	occasions
	assumed []string
	plainData
}

// isOutdated reports whether the current pass must be made again. One that has stored no state has left the time out of none.
func (k *knowledge) isOutdated(hasStates bool) bool {
	m, l := &k.mode, &k.learnt
	if !hasStates {
		m.readsClock = l.readsClock
	}
	return m.delays != l.delays || m.readsClock != l.readsClock || m.needsTime != l.needsTime || m.cyclic != l.cyclic || len(m.splits) != len(l.splits)
}

func (k *knowledge) assume(clause string) {
	if at, isKnown := slices.BinarySearch(k.assumed, clause); !isKnown {
		k.assumed = slices.Insert(k.assumed, at, clause)
	}
}
