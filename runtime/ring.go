package runtime

import "iter"

// ring is a list of fibers that is threaded through the fibers, so that joining and leaving allocate nothing.
type ring struct{ first *Fiber }

type links struct{ previous, next *Fiber }

// membership says which of a fiber's links a ring uses.
type membership uint8

const (
	amongSiblings membership = iota
	amongWaiters
)

func (r *ring) add(f *Fiber, at membership) {
	if r.first == nil {
		r.first, f.links[at] = f, links{f, f}
		return
	}
	last := r.first.links[at].previous
	f.links[at] = links{last, r.first}
	last.links[at].next, r.first.links[at].previous = f, f
}

func (r *ring) remove(f *Fiber, at membership) {
	own := f.links[at]
	if f.links[at] = (links{}); own.next == f {
		r.first = nil
		return
	}
	own.previous.links[at].next, own.next.links[at].previous = own.next, own.previous
	if r.first == f {
		r.first = own.next
	}
}

// all yields the fibers in order of arrival. The ring must not change meanwhile.
func (r *ring) all(at membership) iter.Seq[*Fiber] {
	return func(yield func(*Fiber) bool) {
		for f := r.first; f != nil && yield(f); {
			if f = f.links[at].next; f == r.first {
				return
			}
		}
	}
}
