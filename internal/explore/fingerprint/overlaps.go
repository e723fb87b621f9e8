package fingerprint

import (
	"cmp"
	"reflect"
	"slices"

	rt "zrepl/runtime"
)

// A pointer may lead into the middle of another block, and two slices may share an array. Reading each by itself would
// not tell that a write through one shows through the other. So the blocks are put in order of address, and each
// that overlaps an earlier one is written down with its offset. A label is placed in the same way.
type overlaps struct {
	spans     []span
	relations [][3]uint64
	keys      []Label
	// Sorting is slow, so these first rule out the spans that have no word in common with any other.
	once, twice cells
}

type span struct {
	start uintptr
	size  uint32
	index int32 // of a block or, after those, of a label
}

// cells has a bit for each word of a page. Pages share their entries.
type cells [1 << 9]uint64

const (
	wordSize = 8
	pageSize = 64 * wordSize
)

// eachPage yields the entries of cells that a span lies in, each with the span's bits.
func (s span) eachPage(yield func(entry, bits uint64) bool) {
	last := s.start + uintptr(max(s.size, 1)) - 1
	for at := s.start; at <= last; at = at&^(pageSize-1) + pageSize {
		end := min(last, at|(pageSize-1))
		bits := ^uint64(0) << (at / wordSize % 64) & (^uint64(0) >> (63 - end/wordSize%64))
		if !yield(uint64(at/pageSize)*spread>>55, bits) {
			return
		}
	}
}

func (o *overlaps) addSpan(s span) {
	o.spans = append(o.spans, s)
	for entry, bits := range s.eachPage {
		o.twice[entry] |= o.once[entry] & bits
		o.once[entry] |= bits
	}
}

func (o *overlaps) isApart(s span) bool {
	for entry, bits := range s.eachPage {
		if o.twice[entry]&bits != 0 {
			return false
		}
	}
	return true
}

func isPointer(object any) bool { return reflect.TypeOf(object).Kind() == reflect.Pointer }

// writeKeys takes the labels that are not for pointers, with their objects.
func (w *walker) writeKeys() {
	w.keys = w.keys[:0]
	for _, label := range w.state.Labels {
		if !isPointer(label.Object) {
			w.keys = append(w.keys, label)
		}
	}
	slices.SortFunc(w.keys, func(a, b Label) int { return cmp.Compare(a.Name, b.Name) })
	w.word(uint64(len(w.keys)))
	for _, label := range w.keys {
		w.word(label.Name)
		w.Value(rt.Of(label.Object))
	}
}

func (w *walker) writeOverlaps() {
	w.spans, w.relations = w.spans[:0], w.relations[:0]
	w.once, w.twice = cells{}, cells{}
	for i := range w.blocks {
		if b := &w.blocks[i]; !b.isCopy {
			w.addSpan(span{uintptr(b.address), uint32(uintptr(b.count) * b.plan.size), int32(i)})
		}
	}
	for i, label := range w.state.Labels {
		if isPointer(label.Object) {
			w.addSpan(span{uintptr(dataOf(label.Object)), 0, int32(len(w.blocks) + i)})
		}
	}
	w.spans = slices.DeleteFunc(w.spans, w.isApart)
	slices.SortFunc(w.spans, func(a, b span) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return int(a.index - b.index)
	})
	var first span
	var end uintptr
	for _, s := range w.spans {
		if s.start >= end {
			first = s
		} else {
			who := uint64(s.index)
			if label := int(s.index) - len(w.blocks); label >= 0 {
				who = w.state.Labels[label].Name
			}
			w.relations = append(w.relations, [3]uint64{who, uint64(first.index), uint64(s.start - first.start)})
		}
		end = max(end, s.start+uintptr(s.size))
	}
	slices.SortFunc(w.relations, func(a, b [3]uint64) int { return cmp.Compare(a[0], b[0]) })
	for _, r := range w.relations {
		w.words = append(w.words, r[:]...)
	}
}
