package explore

import (
	"iter"

	rt "zrepl/runtime"
)

// A fiber that relays a signal to several others may do so in any order. So to the search each of those turns is the
// only step of a courier, which the sender starts and then waits for.

func (r *recorder) beginRelay(sender *fiber) {
	first := int32(len(r.fibers))
	for range sender.Recipients() {
		courier := r.admit(nil, sender.nextIdentity())
		courier.forkedAt = r.last()
		r.write(courier.self)
	}
	sender.couriers, sender.nextCourier = span{first, int32(len(r.fibers))}, first
}

// endRelay puts the current step after those of its fiber's couriers, if it has any.
func (r *recorder) endRelay(sender *fiber) {
	for _, courier := range r.couriersOf(sender) {
		r.use(courier.self, false)
	}
	sender.couriers = span{}
}

func (r *recorder) couriersOf(sender *fiber) []*fiber {
	return r.fibers[sender.couriers.start:sender.couriers.end]
}

// waitingCouriers yields those of a sender that are not done, each with the variant of the sender's turn that is its step.
func (r *recorder) waitingCouriers(sender *fiber) iter.Seq2[int, *fiber] {
	return func(yield func(int, *fiber) bool) {
		variant := 0
		for _, courier := range r.fibers[sender.nextCourier:sender.couriers.end] {
			if courier.lastStep != none {
				continue
			}
			if !yield(variant, courier) {
				return
			}
			variant++
		}
	}
}

// takeCourier returns the one whose step a variant of the sender's turn is.
func (r *recorder) takeCourier(sender *fiber, wanted int) *fiber {
	for variant, courier := range r.waitingCouriers(sender) {
		if variant == 0 {
			sender.nextCourier = courier.index
		}
		if variant == wanted {
			return courier
		}
	}
	return sender
}

// choices yields the fibers and couriers that can take the next step, each with the choice that gives it that.
func (r *recorder) choices(ready *rt.Ready) iter.Seq2[rt.Choice, *fiber] {
	return func(yield func(rt.Choice, *fiber) bool) {
		for i := range ready.Len() {
			switch f := r.fiberOf(ready.At(i)); {
			case f == nil:
			case len(f.Recipients()) == 0:
				if !yield(rt.Choice{Index: i}, f) {
					return
				}
			default:
				for variant, courier := range r.waitingCouriers(f) {
					if !yield(rt.Choice{Index: i, Variant: variant}, courier) {
						return
					}
				}
			}
		}
	}
}
