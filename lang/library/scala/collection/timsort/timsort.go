// Package timsort is Tim Peters's stable merge sort, tuned as the JVM tunes it.
//
// A program sees each comparison that a sort makes, and one whose ordering has side effects or is inconsistent gets
// a result that depends on them. So this sort makes the same ones as the JVM, in the same order.
package timsort

import (
	"slices"
	"sort"
)

const (
	minMerge     = 32 // fewer elements than this are sorted by insertion alone
	gallopStreak = 7  // wins in a row by one side, after which a merge searches ahead
)

type sorter[T any] struct {
	compare func(a, b T) int
	runs    [][]T // sorted, adjacent and still to be merged
	spare   []T
	// minGallop starts as gallopStreak, and follows how well galloping has paid.
	minGallop    int
	inconsistent bool
}

// Sort sorts items in place. It reports false if it finds that compare contradicts itself.
func Sort[T any](items []T, compare func(a, b T) int) bool {
	s := sorter[T]{compare: compare, minGallop: gallopStreak}
	if len(items) < minMerge {
		s.insert(items, s.leadingRun(items))
		return true
	}
	for least := minRun(len(items)); len(items) > 0 && !s.inconsistent; {
		found := s.leadingRun(items)
		length := max(found, min(least, len(items)))
		s.insert(items[:length], found)
		s.runs, items = append(s.runs, items[:length]), items[length:]
		s.collapse(false)
	}
	s.collapse(true)
	return !s.inconsistent
}

// minRun returns a length that divides size into a power of two of runs, or slightly fewer.
func minRun(size int) int {
	remainder := 0
	for ; size >= minMerge; size >>= 1 {
		remainder |= size & 1
	}
	return size + remainder
}

// leadingRun counts the leading items that are in order, after turning them round if they strictly descend.
func (s *sorter[T]) leadingRun(items []T) int {
	if len(items) < 2 {
		return len(items)
	}
	length, descends := 2, s.compare(items[1], items[0]) < 0
	for length < len(items) && (s.compare(items[length], items[length-1]) < 0) == descends {
		length++
	}
	if descends {
		slices.Reverse(items[:length])
	}
	return length
}

// insert sorts items, of which so many are in order already.
func (s *sorter[T]) insert(items []T, sorted int) {
	for i := sorted; i < len(items); i++ {
		item := items[i]
		at := sort.Search(i, func(j int) bool { return s.compare(item, items[j]) < 0 })
		copy(items[at+1:], items[at:i])
		items[at] = item
	}
}

// collapse merges runs until each is longer than the next two together, or else until only one is left.
func (s *sorter[T]) collapse(all bool) {
	length := func(i int) int { return len(s.runs[i]) }
	isShort := func(i int) bool { return i >= 0 && length(i) <= length(i+1)+length(i+2) }
	for len(s.runs) > 1 && !s.inconsistent {
		i := len(s.runs) - 2
		if all || isShort(i-1) || isShort(i-2) {
			if i > 0 && length(i-1) < length(i+1) {
				i--
			}
		} else if length(i) > length(i+1) {
			return
		}
		left, right := s.runs[i], s.runs[i+1]
		s.runs = slices.Replace(s.runs, i, i+2, left[:len(left)+len(right)])
		s.merge(left, right)
	}
}

// merge joins two adjacent runs. It leaves alone the ends that are in place, and sets aside the shorter of the rest.
func (s *sorter[T]) merge(left, right []T) {
	if left = left[s.after(right[0], left, 0):]; len(left) == 0 {
		return
	}
	right = right[:s.before(left[len(left)-1], right, len(right)-1)]
	switch whole := left[:len(left)+len(right)]; {
	case len(right) == 0:
	case len(left) <= len(right):
		s.spare = append(s.spare[:0], left...)
		s.mergeUp(whole, s.spare, right)
	default:
		s.spare = append(s.spare[:0], right...)
		s.mergeDown(whole, left, s.spare)
	}
}

// before returns the place of key in a run, ahead of its equals.
func (s *sorter[T]) before(key T, run []T, hint int) int {
	return gallop(len(run), hint, func(i int) bool { return s.compare(key, run[i]) <= 0 })
}

// after returns the place of key in a run, behind its equals.
func (s *sorter[T]) after(key T, run []T, hint int) int {
	return gallop(len(run), hint, func(i int) bool { return s.compare(key, run[i]) < 0 })
}

// gallop is sort.Search for an answer near hint, from which it first moves in strides that double.
func gallop(size, hint int, isPast func(i int) bool) int {
	near, far := 0, 1
	var from, until int
	if isPast(hint) {
		for far <= hint && isPast(hint-far) {
			near, far = far, 2*far+1
		}
		from, until = max(hint-far+1, 0), hint-near
	} else {
		for hint+far < size && !isPast(hint+far) {
			near, far = far, 2*far+1
		}
		from, until = hint+near+1, min(hint+far, size)
	}
	return from + sort.Search(until-from, func(i int) bool { return isPast(from + i) })
}

// mergeUp fills whole from its start. The first of right is the least of all, and the last of left the greatest.
func (s *sorter[T]) mergeUp(whole, left, right []T) {
	take := func(run *[]T, count int) (isDone bool) {
		if count == 1 {
			whole[0] = (*run)[0]
		} else {
			copy(whole, (*run)[:count])
		}
		whole, *run = whole[count:], (*run)[count:]
		return len(left) <= 1 || len(right) == 0
	}
	if !take(&right, 1) {
		s.alternate(func() (isRight, isDone bool) {
			if s.compare(right[0], left[0]) < 0 {
				return true, take(&right, 1)
			}
			return false, take(&left, 1)
		}, func() (longest int, isDone bool) {
			lefts := s.after(right[0], left, 0)
			if take(&left, lefts) || take(&right, 1) {
				return 0, true
			}
			rights := s.before(left[0], right, 0)
			return max(lefts, rights), take(&right, rights) || take(&left, 1)
		})
	}
	s.inconsistent = len(left) == 0
	copy(whole[copy(whole, right):], left)
}

// mergeDown is mergeUp from the other end.
func (s *sorter[T]) mergeDown(whole, left, right []T) {
	take := func(run *[]T, count int) (isDone bool) {
		kept, room := len(*run)-count, len(whole)-count
		if count == 1 {
			whole[room] = (*run)[kept]
		} else {
			copy(whole[room:], (*run)[kept:])
		}
		whole, *run = whole[:room], (*run)[:kept]
		return len(right) <= 1 || len(left) == 0
	}
	if !take(&left, 1) {
		s.alternate(func() (isRight, isDone bool) {
			if s.compare(right[len(right)-1], left[len(left)-1]) < 0 {
				return false, take(&left, 1)
			}
			return true, take(&right, 1)
		}, func() (longest int, isDone bool) {
			lefts := len(left) - s.after(right[len(right)-1], left, len(left)-1)
			if take(&left, lefts) || take(&right, 1) {
				return 0, true
			}
			rights := len(right) - s.before(left[len(left)-1], right, len(right)-1)
			return max(lefts, rights), take(&right, rights) || take(&left, 1)
		})
	}
	s.inconsistent = len(right) == 0
	copy(whole[len(right):], left)
	copy(whole, right)
}

// alternate steps through a merge one element at a time until one side keeps winning, and then leaps while that pays.
func (s *sorter[T]) alternate(step func() (isRight, isDone bool), leap func() (longest int, isDone bool)) {
	defer func() { s.minGallop = max(s.minGallop, 1) }()
	for ; ; s.minGallop = max(s.minGallop, 0) + 2 {
		for streak, wasRight := 0, false; streak < s.minGallop; streak++ {
			isRight, isDone := step()
			if isDone {
				return
			}
			if isRight != wasRight {
				streak, wasRight = 0, isRight
			}
		}
		for longest, isDone := gallopStreak, false; longest >= gallopStreak; s.minGallop-- {
			if longest, isDone = leap(); isDone {
				return
			}
		}
	}
}
