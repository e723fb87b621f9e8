package search

import (
	"slices"

	"zrepl/internal/explain"
)

// occasions is a set of the things that a program can do, about which ZIO on real threads can do more than a search tries.
type occasions uint8

const (
	setsTimer occasions = 1 << iota
	actsOnClock
	readsStatus
	racesOnQueue
	// racesWithSideEffect is for a transaction that races, and that changes something besides TRefs.
	racesWithSideEffect
)

func (o occasions) has(some occasions) bool { return o&some != 0 }

// noteOccasions takes in that a step races over an object.
func (r *recorder) noteOccasions(step, object int32) {
	hasSideEffect := func(u use) bool {
		return u.writes && u.site != 0 && (u.object < r.steps[step].before.objects || r.isShared(u.object))
	}
	switch kind := r.objects[object].kind; {
	case kind == queueObject:
		r.occasions |= racesOnQueue
	case kind == trefObject && slices.ContainsFunc(r.usesOf(step), hasSideEffect):
		r.occasions |= racesWithSideEffect
	}
}

// assumptions returns what the search has taken for granted, leaving out what the program gave no occasion for.
func (k *knowledge) assumptions() (clauses []string) {
	slack := explain.Duration(k.slack)
	racesOn := func(variable bool) bool {
		return slices.ContainsFunc(k.dataRaces, func(r DataRace) bool { return (r.Variable != "") == variable })
	}
	for _, a := range []struct {
		isUsed bool
		clause string
	}{
		{k.slack == 0 && k.has(setsTimer|actsOnClock), "work takes no time"},
		{k.slack > 0 && k.has(setsTimer), "timers fire at most " + slack + " ahead of other work, at most twice in a run"},
		{k.slack > 0 && k.has(actsOnClock), "the clock that the program reads jumps " + slack + " ahead at most twice in a run"},
		{k.has(readsStatus), "a waiting fiber shows as Suspended exactly until it is woken or signalled"},
		{k.has(racesOnQueue), "a queue or hub moves each item, and counts them, all at once"},
		{k.has(racesWithSideEffect), "a transaction repeats its side effects only if what it read has changed"},
		{racesOn(true), "a write to a racing var is seen at once, and in order"},
		{racesOn(false), "a racing collection is not damaged inside"},
	} {
		if a.isUsed {
			clauses = append(clauses, a.clause)
		}
	}
	return append(clauses, k.assumed...)
}
