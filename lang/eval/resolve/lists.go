package resolve

import "slices"

func filter[T any](items []T, wanted func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// filterInPlace is filter for a slice that the caller owns, whose memory it uses again.
func filterInPlace[T any](items []T, wanted func(T) bool) []T {
	if items = slices.DeleteFunc(items, func(item T) bool { return !wanted(item) }); len(items) > 0 {
		return items
	}
	return nil
}

// prefer returns the items that pass, or all of them if none does.
func prefer[T any](items []T, pass func(T) bool) []T {
	if passed := filter(items, pass); passed != nil {
		return passed
	}
	return items
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
