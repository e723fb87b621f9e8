package runtime

// Ready is the queue of fibers that can take a step.
type Ready struct {
	fibers      []*Fiber // a circular buffer whose length is a power of two
	head, count int
	aside       []*Fiber // that come after those; see giveWay
}

// Len returns the number of fibers in the queue.
func (r *Ready) Len() int { return r.count + len(r.aside) }

// At returns the fiber at an index. The one at 0 goes next in the default order.
func (r *Ready) At(index int) *Fiber {
	if index >= r.count {
		return r.aside[index-r.count]
	}
	return *r.slot(index)
}

func (r *Ready) slot(index int) **Fiber { return &r.fibers[(r.head+index)&(len(r.fibers)-1)] }

func (r *Ready) addLast(f *Fiber) {
	r.makeRoom()
	r.putLast(f)
}

// putLast is addLast for a queue that is not full. It is small enough to be inlined.
func (r *Ready) putLast(f *Fiber) {
	*r.slot(r.count) = f
	r.count++
}

func (r *Ready) addFirst(f *Fiber) {
	r.makeRoom()
	r.head--
	*r.slot(0) = f
	r.count++
}

// promote moves the last few fibers to the front.
func (r *Ready) promote(count int) {
	for range count {
		r.count--
		last := r.slot(r.count)
		f := *last
		*last = nil
		r.addFirst(f)
	}
}

// filterFrom drops the fibers from an index on that are not to be kept.
func (r *Ready) filterFrom(index int, keep func(*Fiber) bool) {
	end := r.count
	for r.count = min(index, end); index < end; index++ {
		f := *r.slot(index)
		if *r.slot(index) = nil; keep(f) {
			r.putLast(f)
		}
	}
}

// take removes the fiber at an index, whose place goes to the first.
func (r *Ready) take(index int) *Fiber {
	chosen, first := r.slot(index), r.slot(0)
	*chosen, *first = *first, *chosen
	return r.takeFirst()
}

func (r *Ready) takeFirst() *Fiber {
	first := r.slot(0)
	f := *first
	*first = nil
	r.head++
	r.count--
	return f
}

func (r *Ready) makeRoom() {
	if r.count == len(r.fibers) {
		r.grow()
	}
}

//go:noinline
func (r *Ready) grow() {
	grown := make([]*Fiber, max(16, 2*r.count))
	for i := range r.count {
		grown[i] = r.At(i)
	}
	r.fibers, r.head = grown, 0
}
