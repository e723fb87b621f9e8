package collection

import "slices"

// deque holds the elements of a buffer, with room at both ends.
type deque struct {
	// store holds the elements from index start on. The slots before them are room to prepend.
	store []Value
	start int
	// changes lets an iterator notice one.
	changes int
	// list is the List of the elements, if that has been made since they last changed.
	list *cons
}

func (d *deque) items() []Value { return d.store[d.start:] }
func (d *deque) size() int      { return len(d.store) - d.start }

// splice replaces the elements from index from up to until with added, and moves whichever side has fewer others.
func (d *deque) splice(from, until int, added ...Value) {
	size, growth := d.size(), len(added)-(until-from)
	switch {
	case from == size && len(d.store) == cap(d.store):
		// Growing leaves the room at the front behind, so a queue does not keep what has passed through it.
		d.store, d.start = append(d.items(), added...), 0
	case from >= size-until:
		d.store = slices.Replace(d.store, d.start+from, d.start+until, added...)
	default:
		if growth > d.start {
			room := growth + size
			d.store, d.start = append(make([]Value, room, room+size), d.items()...), room
		}
		old := d.start
		d.start -= growth
		copy(d.store[d.start:], d.store[old:old+from])
		copy(d.store[d.start+from:], added)
		clear(d.store[old:max(old, d.start)])
	}
}
