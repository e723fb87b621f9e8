package collection

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// occurrences yields each index, from a given one on, at which the elements of a pattern occur in a row.
// It is the search of Knuth, Morris and Pratt, which reads each element once.
func occurrences(t *vm.Thread, self, wanted, start Value) Value {
	pattern, from := ItemsOf(t, wanted), max(t.Int(start), 0)
	if len(pattern) == 0 {
		return Iterator(counted(sizeUpTo(t, self, unbounded)-from+1, func(_ *vm.Thread, i int) Value { return rt.Int(from + i) }))
	}
	// borders[i] is the length of the longest proper prefix of the pattern that also ends at its index i.
	borders := make([]int, len(pattern))
	extend := func(t *vm.Thread, matched int, item Value) int {
		for matched == len(pattern) || !t.Equal(item, pattern[matched]) {
			if matched == 0 {
				return 0
			}
			matched = borders[matched-1]
		}
		return matched + 1
	}
	for i := 1; i < len(pattern); i++ {
		borders[i] = extend(t, borders[i-1], pattern[i])
	}
	matched, read := 0, from
	return Iterator(choosing(iterateFrom(t, self, from), func(t *vm.Thread, item Value) (Value, bool) {
		matched, read = extend(t, matched, item), read+1
		return rt.Int(read - matched), matched == len(pattern)
	}))
}
