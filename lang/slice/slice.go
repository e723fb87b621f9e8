// Package slice has what the stages of the language need of slices, and the standard library lacks.
package slice

// Map returns what f makes of each item, or nil if there are none.
func Map[A, B any](items []A, f func(A) B) []B {
	if len(items) == 0 {
		return nil
	}
	results := make([]B, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
