package explore

import (
	"cmp"
	"slices"
	"strings"

	"zrepl/lang/source"
)

// finding is what a worker makes of one run.
type finding struct {
	result
	limit Limit
	growth
	seams []place
	races []DataRace
	work  int64
	// racesWithSignal calls for the mode splitsLooks.
	racesWithSignal bool
}

func (f *finding) cost() int64 { return f.result.cost() + f.work/comparisonsPerStep }

// investigate makes the run that ends at a leaf of the tree and goes on in the default order, and analyses it.
func (w *worker) investigate(base Schedule, leaf *node, mode mode) finding {
	c, r := &w.conductor, &w.reverser
	r.path, r.work, r.mode, r.slack = r.path.to(leaf), 0, mode, w.slack
	found := finding{result: w.follow(base, mode.splitsLooks, r.path)}
	switch {
	case c.contested && c.spun:
		found.limit = Spinning
	case found.key.end == Cut:
		found.limit = Endless
	case c.diverged || c.isPlanned():
		found.limit = Diverged
	case !c.contested && len(r.path) == 0 && (w.slack == 0 || len(c.timeUses) == 0):
	case !c.isExact() || !w.analyse(&found):
		found.limit = Size
	default:
		if r.fibers, r.readsClock = c.fibers, c.has(readsClock); c.hasPrivate {
			c.described = 0
		}
		growth, grown := r.grow(w.cutShort, w.maxWork())
		if found.growth, found.work = growth, found.work+r.work; !grown {
			found.limit = Size
		}
	}
	return found
}

// analyse finds the races of the last run, and what they say about its plain data. It reports false if the run is too large.
func (w *worker) analyse(found *finding) bool {
	c, o := &w.conductor, &w.reverser.order
	if !c.isRecording() {
		return false
	}
	built := o.build(&c.trace, len(c.fibers), w.maxWork())
	if found.work += o.clocks.visited; !built {
		return false
	}
	for _, race := range o.races {
		if first, second := &o.steps[race.first], &o.steps[race.second]; !race.overData && !o.spansEpochs(race) {
			found.racesWithSignal = found.racesWithSignal || first.signals || second.signals
			found.occasions |= o.occasionsIn(first, second)
		}
	}
	if !c.touchedPlain {
		return true
	}
	for i := range o.steps {
		if s := &o.steps[i]; s.outruns {
			found.addSeams(o.trace, o.usesOf(s), false)
		}
	}
	for _, race := range o.races {
		first, second := &o.steps[race.first], &o.steps[race.second]
		if !first.plain && !second.plain || o.spansEpochs(race) {
			continue
		}
		exposed := false
		for a, b := range o.clashes(first, second) {
			if a.isDataRaceWith(b) {
				w.noteDataRace(found, a, b)
			}
			exposed = exposed || o.objects[a.object].isData && a.locks&b.locks == 0
		}
		found.addSeams(o.trace, o.usesOf(first), exposed)
		found.addSeams(o.trace, o.usesOf(second), exposed)
		if found.work += int64(len(o.usesOf(first)) + len(o.usesOf(second))); found.work > w.maxWork() {
			return false
		}
	}
	return true
}

// maxWork is how much the analysis of one run may take: as much as the run itself may.
func (w *worker) maxWork() int64 { return max(w.maxSteps, maxRecorded) * comparisonsPerStep }

// addSeams notes where a racing step goes on to a further use of something that other fibers use too.
// A synchronized block stays whole unless the race is exposed: over data that the two steps use with no lock in common.
func (f *finding) addSeams(t *trace, uses []use, exposed bool) {
	for _, u := range uses {
		if t.objects[u.object].shared {
			if f.addSeam(u.seam); exposed {
				f.addSeam(u.lockedSeam)
			}
		}
	}
}

func (f *finding) addSeam(seam place) {
	if seam != 0 && !slices.Contains(f.seams, seam) {
		f.seams = append(f.seams, seam)
	}
}

func (w *worker) noteDataRace(found *finding, a, b *use) {
	c := &w.conductor
	o := &c.objects[a.object]
	if a.site == 0 || b.site == 0 {
		return
	}
	variable, _ := c.thread.Sites.Origin(o.declared)
	race := DataRace{variable.Operator, [2]Location{locate(w.spanOf(a.site)), locate(w.spanOf(b.site))}}
	if slices.SortFunc(race.Lines[:], compareLocations); !slices.Contains(found.races, race) {
		found.races = append(found.races, race)
	}
}

func locate(span source.Span) Location {
	line, _ := span.Position()
	return Location{span.File.Name, line, strings.TrimSpace(span.File.Line(line).Text())}
}

func compareLocations(a, b Location) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
}
