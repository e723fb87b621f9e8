package replay

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Plain code runs as one step, unless the schedule has a split at the place of a use of shared data that is not the
// step's first action. Other fibers may then come in before that use.

// maxPasses is how many splits plain code may pass in a row before it is taken to spin.
const maxPasses = 2000

// PlainUse describes a use of something by plain code.
type PlainUse struct {
	Site rt.Site
	// Split, unless zero, is a place at which the step could have been split before this use, and was not.
	Split Place
	// InLock is set if that is inside a synchronized block.
	InLock bool
	// Outruns is set if the step has already let another fiber run, which could come first at the Split.
	Outruns bool
	// Unguarded is set for the program's own data that is not made for sharing, and Unprotected if no lock is held.
	Unguarded, Unprotected bool
}

// splitter is the part of a Driver that finds those places.
type splitter struct {
	places []Place // by site
	last   *rt.Fiber
	// passes counts the splits that plain code has passed since another fiber ran.
	passes int

	// Of the current step: whether it has touched anything of the program's, whether it has enabled another
	// fiber to run, its last call that used plain data, and what that call has written.
	busy, enabled bool
	call          call
	javaCall      call // its last call on a stateful object of Java's
	written       []any
	use           PlainUse
}

// call tells apart the calls of the library that one step makes.
type call struct {
	site            rt.Site
	fuel, operation int
}

func (s *splitter) beginTurn(f *rt.Fiber) {
	if !f.IsInPlainCode() || s.last != f {
		s.passes = 0
	}
	s.last, s.busy, s.enabled, s.call, s.written, s.use = f, false, false, call{}, s.written[:0], PlainUse{}
	s.javaCall = call{}
}

// hear takes in an event, and returns its use if plain code makes one. At a split, other fibers get a turn first.
func (d *Driver) hear(event *rt.Event) (use *PlainUse) {
	switch {
	case event.Plain:
		return d.usePlain(event)
	case event.Kind == rt.Printed && event.Object == vm.Stdout:
		return d.usePlain(&rt.Event{Kind: rt.Wrote, Fiber: event.Fiber, Object: vm.Stdout, Guarded: true})
	case event.Guarded && d.busy:
		use = d.usePlain(event)
	}
	switch event.Kind {
	case rt.Forked, rt.Woken:
		d.busy, d.enabled = true, true
	case rt.InterruptRequested:
		d.busy = true
	case rt.Read, rt.Wrote:
		switch event.Object.(type) {
		case rt.Time:
			d.busy = d.busy || event.Guarded
		case rt.Family, *vm.Value: // the runtime's bookkeeping, and a lazy value
		case *rt.Promise, vm.Monitor:
			d.busy, d.enabled = true, d.enabled || event.Kind == rt.Wrote
		default:
			d.busy = true
		}
	}
	return use
}

func (d *Driver) usePlain(event *rt.Event) *PlainUse {
	if event.Declared == ir.InJava {
		return d.useJava(event)
	}
	site, operation := event.Fiber.Site(), d.thread.Operation()
	_, isVariable := event.Object.(*vm.Value)
	isInLibrary := isVariable && event.Declared == 0
	var split Place
	isSameCall := false
	switch {
	case isVariable && !isInLibrary:
		if operation = 0; d.busy {
			split = d.placeOf(event.Declared)
		}
	case d.busy && !isInLibrary:
		if isSameCall = d.isSameCall(event); !isSameCall {
			split = d.placeOf(site)
		}
	}
	if _, found := slices.BinarySearch(d.schedule.Splits, split); found {
		d.pass()
		split = 0
	}
	// The split before a call serves every use that the call makes, since the first may be of something that no other fiber has.
	if !isSameCall && !isInLibrary {
		_, isLock := event.Object.(vm.Monitor)
		d.use.Split, d.use.InLock = split, d.holdsMonitor() && !isLock && !d.enabled
	}
	if !isInLibrary {
		next := call{site, d.thread.Fuel(), operation}
		if next != d.call {
			d.call, d.written = next, d.written[:0]
		}
		if event.Kind == rt.Wrote && operation == 0 {
			d.written = append(d.written, event.Object)
		}
	}
	object, mayBeUnsafe := event.Object.(vm.MaybeUnsafe)
	d.use.Unguarded = mayBeUnsafe && object.IsUnsafe() || !isInLibrary && !event.Guarded && operation == 0
	d.use.Unprotected = d.use.Unguarded && !d.thread.HoldsLock()
	d.busy, d.use.Site, d.use.Outruns = true, site, d.enabled && split != 0
	return &d.use
}

// useJava is usePlain for a var of one of Java's classes. Each call that the program makes on those is taken whole.
func (d *Driver) useJava(event *rt.Event) *PlainUse {
	var split Place
	if site, fuel := d.thread.ProgramCall(); d.javaCall != (call{site: site, fuel: fuel}) {
		if d.busy && d.thread.Operation() == 0 && !d.holdsMonitor() && d.call.site != site {
			split = d.placeOf(site)
		}
		if _, found := slices.BinarySearch(d.schedule.Splits, split); found {
			d.pass()
			split = 0
		}
		d.javaCall, d.use.Split, d.use.InLock = call{site: site, fuel: fuel}, split, false
	}
	d.use.Unguarded, d.use.Unprotected = false, false
	d.busy, d.use.Site, d.use.Outruns = true, event.Fiber.Site(), d.enabled && split != 0
	return &d.use
}

// isSameCall reports whether a use belongs to one call of the library with the step's last. Outside an operation that
// is declared atomic, that takes the same site, with no call and no turn of a loop between them.
func (d *Driver) isSameCall(event *rt.Event) bool {
	if operation := d.thread.Operation(); operation != 0 {
		return operation == d.call.operation
	}
	_, isElementwise := event.Object.(vm.Elementwise)
	return d.call == call{site: event.Fiber.Site(), fuel: d.thread.Fuel()} && !isElementwise && !slices.Contains(d.written, event.Object)
}

// pass lets other fibers in at a split. In the default order the fiber goes straight on, unless it seems to wait for them.
func (d *Driver) pass() {
	if d.passes++; d.passes%maxPasses != 0 {
		d.thread.Suspend((*rt.Fiber).Interleave)
		return
	}
	d.Spun = d.Spun || d.scheduler.Ready().Len() > 0
	d.thread.Suspend((*rt.Fiber).Spin)
}

func (d *Driver) holdsMonitor() bool {
	for range d.thread.Monitors() {
		return true
	}
	return false
}

func (d *Driver) placeOf(site rt.Site) Place {
	if missing := int(site) + 1 - len(d.places); missing > 0 {
		d.places = append(d.places, make([]Place, missing)...)
	}
	if origin, placed := d.thread.Sites.Origin(site); placed && d.places[site] == 0 {
		line, column := origin.Span.Position()
		d.places[site] = Place(line<<8 | column&0xFF)
	}
	return d.places[site]
}
