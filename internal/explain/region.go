package explain

import rt "zrepl/runtime"

// RegionKind tells apart the ways in which code comes to be uninterruptible.
type RegionKind uint8

// The kinds of region.
const (
	Internal  RegionKind = iota // an operator masks its own work
	Written                     // the program asked for it by name
	Resource                    // the acquire or release of a resource
	Finalizer                   // a finalizer, or the closing of a scope
	Exiting                     // the end of the application
)

// Region returns the kind of the uninterruptible region that was opened at a site.
func (w Words) Region(site rt.Site) RegionKind {
	switch operator := w.Operator(site); {
	case site == 0:
		return Exiting
	case hasPrefix(operator, "acquireRelease", "withFinalizer", "fromAutoCloseable"):
		return Resource
	case hasPrefix(operator, "uninterruptible", "interruptStatus"):
		return Written
	case hasPrefix(operator, "ensuring", "onExit", "onError", "onInterrupt", "onTermination", "addFinalizer", "scoped"):
		return Finalizer
	}
	return Internal
}

// Inside names the uninterruptible region that was opened at a site, to follow "inside".
func (w Words) Inside(site rt.Site) string {
	place := w.Quoted(site) + w.OnLine(site)
	switch w.Region(site) {
	case Exiting:
		return "the program's final cleanup"
	case Resource:
		return "the acquire or release of " + place
	case Finalizer:
		return "a finalizer of " + place
	}
	return place
}

// Status says whether a live fiber is interruptible and, if not, why.
func (w Words) Status(f *rt.Fiber) string {
	if f.IsInterruptible() {
		return "interruptible"
	}
	return "uninterruptible: " + w.WhyMasked(f)
}

// WhyMasked says how a fiber came to be uninterruptible.
func (w Words) WhyMasked(f *rt.Fiber) string {
	if f.InheritsRegion() {
		return "it was forked inside " + w.Inside(f.RegionSite())
	}
	return "it is inside " + w.Inside(f.RegionSite())
}
