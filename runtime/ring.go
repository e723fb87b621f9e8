package runtime

import "iter"

// ring is a list of fibers that is threaded through the fibers, so that joining and leaving allocate nothing.
// Each method is told which of a fiber's links to use.
type ring struct{ first *Fiber }

type links struct{ previous, next *Fiber }

func (r *ring) add(f *Fiber, at func(*Fiber) *links) {
	if r.first == nil {
		r.first, *at(f) = f, links{f, f}
		return
	}
	last := at(r.first).previous
	*at(f) = links{last, r.first}
	at(last).next, at(r.first).previous = f, f
}

func (r *ring) remove(f *Fiber, at func(*Fiber) *links) {
	own := *at(f)
	at(own.previous).next, at(own.next).previous = own.next, own.previous
	*at(f) = links{}
	if own.next == f {
		r.first = nil
	} else if r.first == f {
		r.first = own.next
	}
}

// all yields the fibers in order of arrival. The ring must not change meanwhile.
func (r *ring) all(at func(*Fiber) *links) iter.Seq[*Fiber] {
	return func(yield func(*Fiber) bool) {
		for f := r.first; f != nil && yield(f); {
			if f = at(f).next; f == r.first {
				return
			}
		}
	}
}
