package explore

import (
	"slices"

	"zrepl/internal/explain"
)

// occasions is a set of the things that a program can do, about which ZIO on real threads can do more than a search tries.
type occasions uint8

const (
	setsTimer occasions = 1 << iota
	readsClock
	readsStatus
	racesOnQueue
	// racesWithSideEffect is for a transaction that races, and that changes something besides TRefs.
	racesWithSideEffect
)

func (o occasions) has(some occasions) bool { return o&some != 0 }

// occasionsIn returns those that a race between two steps gives.
func (t *trace) occasionsIn(first, second *step) (found occasions) {
	hasSideEffect := func(s *step) bool {
		return slices.ContainsFunc(t.usesOf(s), func(u use) bool { return u.writes && u.site != 0 && !t.objects[u.object].nameless })
	}
	for a := range t.clashes(first, second) {
		switch o := &t.objects[a.object]; {
		case o.isQueue:
			found |= racesOnQueue
		case o.isTRef && (hasSideEffect(first) || hasSideEffect(second)):
			found |= racesWithSideEffect
		}
	}
	return found
}

// assumptions returns what the search has taken for granted, leaving out what the program gave no occasion for.
func (s *search) assumptions() (clauses []string) {
	slack := explain.Duration(s.options.Slack)
	racesOn := func(variable bool) bool {
		return slices.ContainsFunc(s.races, func(r DataRace) bool { return (r.Variable != "") == variable })
	}
	for _, a := range []struct {
		isUsed bool
		clause string
	}{
		{s.options.Slack == 0 && s.has(setsTimer|readsClock), "work takes no time"},
		{s.options.Slack > 0 && s.has(setsTimer), "timers fire at most " + slack + " ahead of other work, at most twice in a run"},
		{s.options.Slack > 0 && s.has(readsClock), "the clock that the program reads jumps " + slack + " ahead at most twice in a run"},
		{s.has(readsStatus), "a waiting fiber shows as Suspended exactly until it is woken or signalled"},
		{s.has(racesOnQueue), "a queue or hub moves each item, and counts them, all at once"},
		{s.has(racesWithSideEffect), "a transaction repeats its side effects only if what it read has changed"},
		{racesOn(true), "a write to a racing var is seen at once, and in order"},
		{racesOn(false), "a racing collection is not damaged inside"},
	} {
		if a.isUsed {
			clauses = append(clauses, a.clause)
		}
	}
	return append(clauses, s.assumed...)
}

// withClauses returns a sorted list with some more, and leaves the old one as it is.
func withClauses(list []string, clauses ...string) []string {
	for _, clause := range clauses {
		if at, known := slices.BinarySearch(list, clause); !known {
			list = slices.Insert(slices.Clip(list), at, clause)
		}
	}
	return list
}
