package check

func filter[T any](items []T, wanted func(T) bool) (kept []T) {
	for _, item := range items {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// prefer returns the items that pass, or all of them if none does.
func prefer[T any](items []T, pass func(T) bool) []T {
	if passed := filter(items, pass); passed != nil {
		return passed
	}
	return items
}
