package runtime

import "time"

// alarm is when one fiber wakes.
type alarm struct {
	deadline time.Duration // in logical time
	order    int64
	real     time.Duration
	sleeper  *Fiber
}

func (a *alarm) precedes(b *alarm) bool {
	return a.deadline < b.deadline || a.deadline == b.deadline && a.order < b.order
}

// timers is a heap, by deadline and then by age, in which each sleeper knows its place. It holds its alarms by
// value, which container/heap cannot, and it is wide, so that few of them move when one comes or goes.
type timers []alarm

const heapWidth = 4

func (h *timers) add(a alarm) {
	if len(*h) == cap(*h) { // Append would grow a large heap by a quarter at a time.
		*h = append(make(timers, 0, 2*len(*h)+1), *h...)
	}
	*h = (*h)[:len(*h)+1]
	h.settle(len(*h)-1, &a)
}

func (h *timers) remove(i int) {
	last := len(*h) - 1
	moved := (*h)[last]
	(*h)[last].sleeper = nil
	if *h = (*h)[:last]; i < last {
		h.settle(i, &moved)
	}
}

// settle moves a gap up or down from index i until the alarm belongs there, and fills it.
func (h timers) settle(i int, a *alarm) {
	for ; i > 0 && a.precedes(&h[(i-1)/heapWidth]); i = (i - 1) / heapWidth {
		h.put(i, &h[(i-1)/heapWidth])
	}
	for {
		earliest, at := a, i
		for child, end := h.children(i); child < end; child++ {
			if h[child].precedes(earliest) {
				earliest, at = &h[child], child
			}
		}
		if h.put(i, earliest); at == i {
			return
		}
		i = at
	}
}

func (h timers) children(i int) (first, end int) {
	return heapWidth*i + 1, min(heapWidth*(i+1)+1, len(h))
}

func (h timers) put(i int, a *alarm) { h[i], a.sleeper.timer = *a, int32(i) }

// lastReal returns the latest real deadline of the timers, from index i down, that have the given logical one.
func (h timers) lastReal(i int, deadline time.Duration) time.Duration {
	if h[i].deadline != deadline {
		return 0
	}
	latest := h[i].real
	for child, end := h.children(i); child < end; child++ {
		latest = max(latest, h.lastReal(child, deadline))
	}
	return latest
}
