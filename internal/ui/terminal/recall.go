package terminal

import "slices"

// recall is the way through earlier entries by Up and Down. Changes to them last until the next entry.
type recall struct {
	entries []string
	at      int            // len(entries) stands for the new entry
	changed map[int]string // how the user left each one
}

func (r *recall) add(entry string) {
	if len(r.entries) == 0 || r.entries[len(r.entries)-1] != entry {
		r.entries = append(r.entries, entry)
	}
}

func (r *recall) rewind() { r.at, r.changed = len(r.entries), map[int]string{} }

// move leaves an entry as it now reads, and returns the one that is some steps later.
func (r *recall) move(step int, current string) (entry string, ok bool) {
	if to := r.at + step; to < 0 || to > len(r.entries) {
		return "", false
	}
	r.changed[r.at] = current
	r.at += step
	if entry, ok = r.changed[r.at]; !ok && r.at < len(r.entries) {
		entry = r.entries[r.at]
	}
	return entry, true
}

// resumeAt goes on from an entry that a search has found.
func (r *recall) resumeAt(found string) {
	for at, entry := range slices.Backward(r.entries) {
		if entry == found {
			r.at = at
			return
		}
	}
}
