package explore

import (
	"cmp"
	"slices"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// touchPlain records a use of data by plain code. At a seam, other fibers get a turn first.
func (c *Conductor) touchPlain(event *rt.Event, index int32) {
	site, seam := event.Fiber.Site(), place(0)
	_, isVariable := event.Object.(*vm.Value)
	unprotected := !c.thread.IsSynchronized() && (!isVariable || event.Declared != 0)
	if c.busy && unprotected {
		switch {
		case isVariable:
			seam = c.placeOf(event.Declared)
		case site != c.plainSite || c.hasWritten(index) || c.takesLock(event): // Otherwise it is all one call of the library.
			seam = c.placeOf(site)
		}
	}
	if _, found := slices.BinarySearch(c.schedule.seams, seam); found {
		if c.thread.Suspend((*rt.Fiber).Interleave); !c.isRecording() {
			return
		}
		seam = 0
	}
	c.busy, c.plainSite, c.touchedPlain, c.steps[c.last()].plain = true, site, true, true
	u := c.access(event.Kind, index)
	if u.seam = cmp.Or(u.seam, seam); u.site == 0 || event.Kind == rt.Wrote {
		u.site = site
	}
	u.unprotected = u.unprotected || unprotected && !event.Guarded
	c.objects[index].declared, c.objects[index].isData = event.Declared, true
}

// takesLock reports whether an event is the start of a synchronized block that the program wrote, and not the library.
func (c *Conductor) takesLock(event *rt.Event) bool {
	if event.Object != any(c.thread) {
		return false
	}
	origin, _ := c.thread.Sites.Origin(event.Fiber.Site())
	return origin.Operator == "synchronized"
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
