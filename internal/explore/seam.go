package explore

import (
	"cmp"
	"slices"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// maxPasses is how many seams plain code may pass in a row before it is taken to spin.
const maxPasses = 2000

// plainUse is where a step used plain data.
type plainUse struct {
	site            rt.Site
	fuel, operation int
}

// callSeam is the seam before a call. It serves every use that the call makes, since the first may be of something
// that no other fiber has.
type callSeam struct {
	place
	isLocked bool // it is inside a synchronized block
}

// touchPlain records a use of data by plain code. At a seam, other fibers get a turn first.
func (c *Conductor) touchPlain(event *rt.Event, index int32) {
	site, operation := event.Fiber.Site(), c.thread.Operation()
	_, isVariable := event.Object.(*vm.Value)
	isInLibrary := isVariable && event.Declared == 0
	var seam place
	isSameCall := false
	switch {
	case isVariable && !isInLibrary:
		operation = 0
		if c.busy {
			seam = c.placeOf(event.Declared)
		}
	case c.busy && !isInLibrary:
		if isSameCall = c.isSameCall(event, index); !isSameCall {
			seam = c.placeOf(site)
		}
	}
	if _, found := slices.BinarySearch(c.schedule.seams, seam); found {
		if c.pass(); !c.isRecording() {
			return
		}
		seam = 0
	}
	if !isInLibrary {
		c.lastPlain = plainUse{site, c.thread.Fuel(), operation}
	}
	step := &c.steps[c.last()]
	c.busy, c.touchedPlain, step.plain, step.outruns = true, true, true, step.outruns || c.enabled && seam != 0
	if !isSameCall && !isInLibrary {
		_, isLock := event.Object.(vm.Monitor)
		c.callSeam = callSeam{seam, c.heldLocks() != 0 && !isLock && !c.enabled}
	}
	u := c.usePlain(event, index, site)
	if object, ok := event.Object.(vm.MaybeUnsafe); ok && object.IsUnsafe() || !isInLibrary && !event.Guarded && operation == 0 {
		u.unguarded, u.unprotected = true, u.unprotected || !c.thread.HoldsLock()
	}
	if event.Plain {
		c.describePlain(&c.objects[index], event)
	}
}

// usePlain adds an access to the step's use of an object. That keeps its first seam, the site of its last write or else
// of its first read, and the locks that were held every time.
func (c *Conductor) usePlain(event *rt.Event, index int32, site rt.Site) *use {
	u, locks := c.access(event.Kind, index), c.heldLocks()
	if c.callSeam.isLocked {
		u.lockedSeam = cmp.Or(u.lockedSeam, c.callSeam.place)
	} else {
		u.seam = cmp.Or(u.seam, c.callSeam.place)
	}
	if u.site == 0 {
		u.locks = locks
	}
	u.locks &= locks
	if u.site == 0 || event.Kind == rt.Wrote {
		u.site = site
	}
	return u
}

// describePlain notes whether an object is data or a lock, and gives a new lock its bit.
func (c *Conductor) describePlain(o *object, event *rt.Event) {
	_, isLock := event.Object.(vm.Monitor)
	o.declared, o.isData = event.Declared, !isLock
	if isLock && o.lock == 0 {
		o.lock = 1 << c.lockCount // which is none after the first 64
		c.lockCount++
	}
}

// isSameCall reports whether a use belongs to one call of the library with the step's last. Outside an operation that
// is declared atomic, that takes the same site, with no call and no turn of a loop between them.
func (c *Conductor) isSameCall(event *rt.Event, index int32) bool {
	if operation := c.thread.Operation(); operation != 0 {
		return operation == c.lastPlain.operation
	}
	_, isElementwise := event.Object.(vm.Elementwise)
	return c.lastPlain == plainUse{site: event.Fiber.Site(), fuel: c.thread.Fuel()} && !isElementwise && !c.hasWritten(index)
}

// pass lets other fibers in at a seam. In the default order the fiber goes straight on, unless it seems to wait for them.
func (c *Conductor) pass() {
	if c.passes++; c.passes%maxPasses != 0 {
		c.thread.Suspend((*rt.Fiber).Interleave)
		return
	}
	c.spun = c.spun || c.scheduler.Ready().Len() > 0
	c.thread.Suspend((*rt.Fiber).Spin)
}

// heldLocks returns the monitors that the running code holds.
func (c *Conductor) heldLocks() (locks lockSet) {
	for monitor := range c.thread.Monitors() {
		if index, known := c.byObject[monitor]; known {
			locks |= c.objects[index].lock
		}
	}
	return locks
}

func (c *Conductor) placeOf(site rt.Site) place {
	if missing := int(site) + 1 - len(c.places); missing > 0 {
		c.places = append(c.places, make([]place, missing)...)
	}
	if origin, placed := c.thread.Sites.Origin(site); placed && c.places[site] == 0 {
		line, column := origin.Span.Position()
		c.places[site] = place(line<<8 | column&0xFF)
	}
	return c.places[site]
}
