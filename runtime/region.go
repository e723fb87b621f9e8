package runtime

// Restorer is the status that a mask found, and that its restore function brings back.
type Restorer struct{ Interruptible bool }

var restoreOpen, restoreMasked = &Restorer{true}, &Restorer{false}

// The operations that make regions. A by-name operand is a thunk or the effect itself.
var (
	// OpUninterruptible runs its by-name operand with interrupts deferred.
	OpUninterruptible = &Op{Perform: func(f *Fiber, body, _ Value) Next { return f.within(false, body) }}
	// OpInterruptible runs its by-name operand with interrupts delivered.
	OpInterruptible = &Op{Perform: func(f *Fiber, body, _ Value) Next { return f.within(true, body) }}
	// OpRestore runs its second, by-name operand with the status of its first, a *Restorer.
	OpRestore = &Op{Perform: func(f *Fiber, restorer, body Value) Next {
		return f.within(restorer.Ref().(*Restorer).Interruptible, body)
	}}
	// OpUninterruptibleMask runs, with interrupts deferred, the effect that a function makes of a *Restorer.
	OpUninterruptibleMask = &Op{Perform: func(f *Fiber, fn, _ Value) Next { return f.Continue(fn, Of(f.Mask())) }}
	// OpInterruptibleMask is the mirror image of OpUninterruptibleMask.
	OpInterruptibleMask = &Op{Perform: func(f *Fiber, fn, _ Value) Next {
		restorer := f.restorer()
		if !f.EnterRegion(true) {
			return f.Deliver()
		}
		return f.Continue(fn, Of(restorer))
	}}
)

func (f *Fiber) within(interruptible bool, body Value) Next {
	if !f.EnterRegion(interruptible) {
		return f.Deliver()
	}
	return f.Enter(body)
}

// IsInterruptible reports the status of the fiber's current region.
func (f *Fiber) IsInterruptible() bool { return f.interruptible }

// IsWindingDown reports whether the fiber has its result and only waits for its children.
func (f *Fiber) IsWindingDown() bool { return f.windingDown }

// RegionSite returns where the fiber's status was set. That is in the forker, if the status is inherited.
func (f *Fiber) RegionSite() Site { return f.regionSite }

func (f *Fiber) restorer() *Restorer {
	if f.interruptible {
		return restoreOpen
	}
	return restoreMasked
}

// Mask enters an uninterruptible region and returns the status that it found.
func (f *Fiber) Mask() *Restorer {
	found := f.restorer()
	f.EnterRegion(false)
	return found
}

// EnterRegion gives a status to whatever the fiber does next. It refuses to become interruptible while an
// interrupt is pending; the caller then goes on with Deliver.
func (f *Fiber) EnterRegion(interruptible bool) bool {
	if f.interruptible == interruptible {
		return true
	}
	if interruptible && f.pending != nil {
		return false
	}
	f.Push(regionEnd, Int(int(f.regionSite)))
	f.setStatus(interruptible, f.site)
	return true
}

func (f *Fiber) setStatus(interruptible bool, site Site) {
	f.interruptible, f.regionSite = interruptible, site
	f.note(RegionChanged, nil, nil)
}

// regionEnd is the frame that flips the status back. Its data is the site of the enclosing region.
var regionEnd = &Handler{region: true, Local: true, OnValue: func(f *Fiber, outerSite, value Value) Next {
	if f.leaveRegion(outerSite) {
		return f.deliver(Return(value))
	}
	return Return(value)
}}

// leaveRegion acts on a region frame that was just popped, and reports whether an interrupt has become due.
// As in ZIO, a frame that would open the fiber is ignored if the one directly beneath would mask it again.
// Frames alternate, so two adjacent ones cancel out.
func (f *Fiber) leaveRegion(outerSite Value) bool {
	if last := len(f.frames) - 1; !f.interruptible && last >= 0 && f.frames[last].handler.region {
		outerSite = f.pop().data
		f.regionSite = Site(outerSite.Int())
		return false
	}
	f.setStatus(!f.interruptible, Site(outerSite.Int()))
	return f.isDue()
}
