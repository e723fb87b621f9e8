package collection

import (
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/timsort"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// A program can see each comparison of a sort, so these use the algorithm that Scala uses for the same collection.

func sortObjects[T any](t *vm.Thread, items []T, compare func(a, b T) int) {
	if !timsort.Sort(items, compare) {
		t.Throw(illegalArgument, "Comparison method violates its general contract!")
	}
}

// sortCopy sorts the elements of a collection, or what stands for them, as Scala would sort a copy of it.
func sortCopy[T any](t *vm.Thread, self Value, items []T, compare func(a, b T) int) {
	if len(items) < shortArray && holdsPrimitives(t, self) {
		mergeSort(items, make([]T, len(items)/2), compare)
	} else {
		sortObjects(t, items, compare)
	}
}

func sortedBy(t *vm.Thread, self Value, compare func(a, b Value) int) Value {
	items := ItemsOf(t, self)
	sortCopy(t, self, items, compare)
	return sameTarget(t, self).of(t, items)
}

func sorted(t *vm.Thread, self, ordering Value) Value {
	if r, ok := self.Ref().(*numberRange); ok && core.SameOrder(ordering, Value{}) {
		if r.step < 0 {
			return r.reverse()
		}
		return self
	}
	return sortedBy(t, self, func(a, b Value) int { return core.Compare(t, ordering, a, b) })
}

func sortWith(t *vm.Thread, self, less Value) Value {
	return sortedBy(t, self, func(a, b Value) int {
		if t.Bool(t.Apply(less, a, b)) {
			return -1
		}
		return rt.Bool(t.Bool(t.Apply(less, b, a))).Int()
	})
}

// sortBy calls f twice for each comparison, as Scala does, unless no program could tell.
func sortBy(t *vm.Thread, self, f, ordering Value) Value {
	if closure, ok := f.Ref().(*vm.Closure); ok && closure.Code.Function.Pure {
		return sortByKeys(t, self, f, ordering)
	}
	return sortedBy(t, self, func(a, b Value) int { return core.Compare(t, ordering, t.Apply(f, a), t.Apply(f, b)) })
}

// sortByKeys remembers each key. It computes one when it is first compared, so that the same one is the first to throw.
func sortByKeys(t *vm.Thread, self, f, ordering Value) Value {
	items := ItemsOf(t, self)
	keys, order := make([]Value, len(items)), make([]int32, len(items))
	for i := range order {
		order[i] = int32(i)
	}
	key := func(i int32) Value {
		if keys[i].IsNull() {
			keys[i] = t.Apply(f, items[i])
		}
		return keys[i]
	}
	sortCopy(t, self, order, func(a, b int32) int { return core.Compare(t, ordering, key(a), key(b)) })
	for place, i := range order {
		keys[place] = items[i]
	}
	return sameTarget(t, self).of(t, keys)
}

const (
	shortRun   = 32  // fewer primitives are sorted by insertion
	shortArray = 300 // a sorted copy of this many or more is made as if they were objects
)

func holdsPrimitives(t *vm.Thread, v Value) bool {
	array, ok := v.Ref().(*Array)
	return ok && !array.boxed && array.slots.Use(t, rt.Read).kind != rt.KindRef
}

// sortArray sorts an array in place.
func sortArray(t *vm.Thread, self, ordering Value) Value {
	array, compare := asArray(t, self), func(a, b Value) int { return core.Compare(t, ordering, a, b) }
	items := ItemsOf(t, self)
	if holdsPrimitives(t, self) {
		mergeSort(items, make([]Value, len(items)/2), compare)
	} else {
		sortObjects(t, items, compare)
	}
	for i, item := range items {
		array.store(t, i, item)
	}
	return self
}

// mergeSort is the stable sort of primitives. It uses spare, which is half as long as items.
func mergeSort[T any](items, spare []T, compare func(a, b T) int) {
	if len(items) < shortRun {
		insertionSort(items, compare)
		return
	}
	half := len(items) / 2
	mergeSort(items[:half], spare, compare)
	mergeSort(items[half:], spare, compare)
	if compare(items[half-1], items[half]) <= 0 {
		return
	}
	left, right := spare[:copy(spare, items[:half])], items[half:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && compare(right[0], left[0]) < 0 {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}

func insertionSort[T any](items []T, compare func(a, b T) int) {
	if len(items) > 1 && compare(items[0], items[1]) > 0 {
		slices.Reverse(items[:2])
	}
	for i := 2; i < len(items); i++ {
		item, low, high := items[i], 0, i-1
		if compare(item, items[high]) >= 0 {
			continue
		}
		for high-low > 1 {
			if middle := (low + high) / 2; compare(item, items[middle]) < 0 {
				high = middle
			} else {
				low = middle
			}
		}
		if compare(item, items[low]) >= 0 {
			low++
		}
		copy(items[low+1:], items[low:i])
		items[low] = item
	}
}
