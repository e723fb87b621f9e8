package persistent

import "slices"

// The edits of slices that other versions may share. A copy gets no spare room, since it is never changed.

// cloned is slices.Clone without the cost of growing a slice and clearing it first.
func cloned[T any](items []T) []T {
	copied := make([]T, len(items))
	copy(copied, items)
	return copied
}

func replaced[T any](items []T, i int, item T) []T {
	items = cloned(items)
	items[i] = item
	return items
}

func joined[T any](a, b []T) []T {
	both := make([]T, len(a)+len(b))
	copy(both[copy(both, a):], b)
	return both
}

func inserted[T any](items []T, i int, item T, shared bool) []T {
	if shared {
		items = joined(items, []T{item})[:len(items)]
	}
	return slices.Insert(items, i, item)
}

func without[T any](items []T, i int, shared bool) []T {
	if shared {
		return joined(items[:i], items[i+1:])
	}
	return slices.Delete(items, i, i+1)
}
