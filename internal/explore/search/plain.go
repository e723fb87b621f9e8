package search

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zrepl/internal/explore/replay"
	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Plain code is one step until a run shows that this hides something: the step races, or has let another fiber run,
// and then uses something more that other fibers use too. It gets a split there, and the search starts over.

// Location is a line of the program.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

func (l Location) String() string { return fmt.Sprintf("%s:%d", source.Visible(l.File), l.Line) }

// DataRace is two uses of a variable or a mutable collection, at least one a write, that nothing keeps in order.
type DataRace struct {
	// Variable is empty for a collection.
	Variable string      `json:"variable,omitempty"`
	Lines    [2]Location `json:"lines"`
}

// Subject names what the race is on.
func (race DataRace) Subject() string {
	if race.Variable == "" {
		return "a mutable collection"
	}
	return "the var `" + source.Visible(race.Variable) + "`"
}

// plainData is what a search knows of that.
type plainData struct {
	touchesPlain bool
	// users holds the one actor that has used each object in any run, or zero if there are several.
	users map[name]name
	// awaiting holds the splits that an object calls for as soon as it turns out to be shared.
	awaiting  map[name][]replay.Place
	dataRaces []DataRace
	raced     map[name]bool
}

// usePlain adds to the step's use of an object. That keeps its first split, the site of its last write or else of its
// first read, and the locks that were held every time.
func (r *recorder) usePlain(u *use, plain *replay.PlainUse, writes bool) {
	r.touchesPlain, r.steps[r.last()].isPlain = true, true
	if plain.InLock {
		u.lockedSplit = cmp.Or(u.lockedSplit, plain.Split)
	} else {
		u.split = cmp.Or(u.split, plain.Split)
	}
	locks := r.heldLocks()
	if u.site == 0 {
		u.locks = locks
	}
	if u.locks &= locks; u.site == 0 || writes {
		u.site = plain.Site
	}
	u.unguarded, u.unprotected = u.unguarded || plain.Unguarded, u.unprotected || plain.Unprotected
	r.steps[r.last()].outruns = r.steps[r.last()].outruns || plain.Outruns
}

func (r *recorder) describePlain(o *object, event *rt.Event) {
	if _, isLock := event.Object.(vm.Monitor); !isLock {
		o.declared, o.kind = event.Declared, dataObject
	}
}

func (r *recorder) heldLocks() (locks lockSet) {
	for monitor := range r.driver.Thread().Monitors() {
		if index, isKnown := r.byKey[monitor]; isKnown {
			locks |= r.objects[index].lock
		}
	}
	return locks
}

// examine takes in what the step that has just ended shows about plain data, and about the search's assumptions.
func (r *recorder) examine() {
	now := r.last()
	s := &r.steps[now]
	for _, u := range r.usesOf(now) {
		if u.old.user != s.actor && (r.objects[u.object].kind != runtimeObject || u.object <= filesObject) {
			r.addUser(r.objects[u.object].name, r.actors[s.actor].name)
		}
	}
	// Some races in a cycle are never seen within one run.
	if s.outruns || s.isPlain && r.mode.cyclic {
		r.split(now, r.mode.cyclic)
	}
	for _, first := range r.races {
		if first >= s.jump || r.mode.delays {
			r.examineRace(first, now)
		}
	}
}

func (r *recorder) examineRace(first, second int32) {
	isExposed := false
	earlier := r.usesOf(first)
	for i := range earlier {
		a := &earlier[i]
		b := r.useNow(a.object)
		if b == nil || !a.writes && !b.writes {
			continue
		}
		r.noteOccasions(first, a.object)
		if r.noteOccasions(second, a.object); a.isDataRaceWith(b) && first > r.steps[second].jump {
			r.noteDataRace(a, b)
		}
		isExposed = isExposed || r.objects[a.object].kind == dataObject && a.locks&b.locks == 0
	}
	r.split(first, isExposed)
	r.split(second, isExposed)
}

// isDataRaceWith is for two uses that conflict and are in no fixed order.
func (u *use) isDataRaceWith(other *use) bool {
	return u.unprotected || other.unprotected || u.unguarded && u.locks != 0 && other.locks != 0 && u.locks&other.locks == 0
}

// split calls for the splits of a step that races. A synchronized block stays whole unless the race is exposed: over
// data that the two steps use with no lock in common.
func (r *recorder) split(step int32, isExposed bool) {
	if !r.steps[step].isPlain {
		return
	}
	for _, u := range r.usesOf(step) {
		if r.splitIfShared(u.object, u.split); isExposed {
			r.splitIfShared(u.object, u.lockedSplit)
		}
	}
}

func (r *recorder) isShared(object int32) bool {
	user, isUsed := r.users[r.objects[object].name]
	return isUsed && user == 0
}

func (r *recorder) splitIfShared(object int32, place replay.Place) {
	switch own := r.objects[object].name; {
	case place == 0:
	case r.isShared(object) || r.objects[object].kind == runtimeObject && object != consoleObject:
		r.addSplit(place)
	case !slices.Contains(r.awaiting[own], place):
		r.awaiting[own] = append(r.awaiting[own], place)
	}
}

func (k *knowledge) addUser(object, actor name) {
	switch user, isUsed := k.users[object]; {
	case !isUsed:
		k.users[object] = actor
	case user != actor && user != 0:
		k.users[object] = 0
		for _, place := range k.awaiting[object] {
			k.addSplit(place)
		}
	}
}

func (k *knowledge) addSplit(place replay.Place) {
	if at, isKnown := slices.BinarySearch(k.learnt.splits, place); !isKnown {
		k.learnt.splits = slices.Insert(slices.Clip(k.learnt.splits), at, place)
	}
}

// needsExactRace reports whether a race of a step must be seen in a run, where a summary would do for others: to tell
// if it is exposed, or to report it as a data race.
func (r *recorder) needsExactRace(step, object int32) bool {
	return r.steps[step].isPlain && slices.ContainsFunc(r.usesOf(step), func(u use) bool {
		return u.lockedSplit != 0 || u.object == object && u.unguarded && !r.raced[r.objects[object].name]
	})
}

func (r *recorder) noteDataRace(a, b *use) {
	o, sites := &r.objects[a.object], r.driver.Thread().Sites
	if r.raced[o.name] = true; a.site == 0 || b.site == 0 {
		return
	}
	variable, _ := sites.Origin(o.declared)
	first, _ := sites.Origin(a.site)
	second, _ := sites.Origin(b.site)
	race := DataRace{variable.Operator, [2]Location{locate(first.Span), locate(second.Span)}}
	slices.SortFunc(race.Lines[:], compareLocations)
	r.addDataRace(race)
}

func (k *knowledge) addDataRace(race DataRace) {
	if at, isKnown := slices.BinarySearchFunc(k.dataRaces, race, compareRaces); !isKnown {
		k.dataRaces = slices.Insert(k.dataRaces, at, race)
	}
}

func locate(span source.Span) Location {
	line, _ := span.Position()
	return Location{span.File.Name, line, strings.TrimSpace(span.File.Line(line).Text())}
}

func compareLocations(a, b Location) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}

func compareRaces(a, b DataRace) int {
	return cmp.Or(slices.CompareFunc(a.Lines[:], b.Lines[:], compareLocations), cmp.Compare(a.Variable, b.Variable))
}
