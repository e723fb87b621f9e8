package collection

import (
	"fmt"
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// The operations that share elements out among several collections.

// group gathers what value makes of each element under its key, and finishes each group as a collection.
func group(t *vm.Thread, self, key Value, value func(Value) Value, members target, result kind) Value {
	groups, items := newBucketTable(0, false), ItemsOf(t, self)
	// Each node first counts its members and then marks where the next one goes, so that nothing has to grow.
	homes := make([]*bucketNode, len(items))
	for i, item := range items {
		homes[i] = groups.node(t, t.Apply(key, item))
		homes[i].Value, items[i] = rt.Int(homes[i].Value.Int()+1), value(item)
	}
	start := 0
	for node := groups.first; node != nil; node = node.later {
		node.Value, start = rt.Int(start), start+node.Value.Int()
	}
	arranged := make([]Value, len(items))
	for i, home := range homes {
		arranged[home.Value.Int()], home.Value = items[i], rt.Int(home.Value.Int()+1)
	}
	start = 0
	for node := groups.first; node != nil; node = node.later {
		until := node.Value.Int()
		node.Value, start = members.of(t, arranged[start:until:until]), until
	}
	grouped, next := emptyKeyed(target{kind: result}), groups.entries(t)
	for e, ok := next(); ok; e, ok = next() {
		grouped.load(t, e)
	}
	return rt.Of(grouped)
}

func groupBy(t *vm.Thread, self, key Value) Value {
	members, result := sameTarget(t, self), hashMapKind
	if members.kind == arrayKind || members.kind == stringKind {
		result = mapKind
	}
	return group(t, self, key, func(item Value) Value { return item }, members, result)
}

func groupMap(t *vm.Thread, self, key, f Value) Value {
	return group(t, self, key, func(item Value) Value { return t.Apply(f, item) }, mappedTarget(t, self), mapKind)
}

// divide shares the elements out between two collections, as side turns each one into an item and its side.
func divide(t *vm.Thread, self Value, to target, side func(Value) (item Value, isSecond bool)) Value {
	items, firsts := ItemsOf(t, self), 0
	var seconds []Value
	for i, element := range items {
		item, isSecond := side(element)
		if !isSecond {
			items[firsts] = item
			firsts++
		} else if seconds == nil {
			seconds = append(make([]Value, 0, len(items)-i), item)
		} else {
			seconds = append(seconds, item)
		}
	}
	clear(items[firsts:])
	return vm.NewTuple(to.of(t, items[:firsts]), to.of(t, seconds))
}

func partition(t *vm.Thread, self, p Value) Value {
	return divide(t, self, sameTarget(t, self), func(item Value) (Value, bool) { return item, !t.Bool(t.Apply(p, item)) })
}

func partitionMap(t *vm.Thread, self, f Value) Value {
	return divide(t, self, mappedTarget(t, self), func(item Value) (Value, bool) { return core.AsEither(t, t.Apply(f, item)) })
}

// sliding yields windows. The last may be short, but only if it shows an element that no other has.
func sliding(t *vm.Thread, self, sizeArg, strideArg Value) Value {
	size, stride := t.Int(sizeArg), t.Int(strideArg)
	if size < 1 || stride < 1 {
		t.Throw(illegalArgument, fmt.Sprintf("requirement failed: size=%d and step=%d, but both must be positive", size, stride))
	}
	switch self.Ref().(type) {
	case *numberRange, *vector:
		return windows(t, self, size, stride)
	}
	to, in := sameTarget(t, self), iterate(t, self)
	if to.kind == iteratorKind {
		to.kind = arraySeqKind
	}
	var kept []Value
	skip := 0
	return Iterator(step(func(t *vm.Thread) (Value, bool) {
		fresh := drain(t, sliced(in, skip, skip+size-len(kept)), 0)
		if len(fresh) == 0 {
			return end()
		}
		window := slices.Concat(kept, fresh)
		kept, skip = slices.Clone(window[min(stride, len(window)):]), max(stride-size, 0)
		return to.of(t, window), true
	}))
}

// windows is sliding for a sequence whose slices are cheap.
func windows(t *vm.Thread, self Value, size, stride int) Value {
	length := knownSize(t, self)
	strides := func(distance int) int { return (max(distance, 0) + stride - 1) / stride }
	return Iterator(counted(min(strides(length), strides(length-size)+1), func(t *vm.Thread, i int) Value {
		return slice(t, self, i*stride, i*stride+size)
	}))
}

// ranked returns the distinct elements in order of first appearance, and the sorted rank of every element.
func ranked(t *vm.Thread, self Value) (distinct []Value, ranks []int) {
	seen := newBucketTable(0, false)
	for _, item := range ItemsOf(t, self) {
		node := seen.node(t, item)
		if node.Value.IsNull() {
			node.Value, distinct = rt.Int(len(distinct)), append(distinct, item)
		}
		ranks = append(ranks, node.Value.Int())
	}
	slices.Sort(ranks)
	return distinct, ranks
}

// arrangements yields the elements that chosen names, again after each advance that reports true.
func arrangements(to target, distinct []Value, chosen []int, advance func() bool) Value {
	more := true
	return Iterator(step(func(t *vm.Thread) (Value, bool) {
		if !more {
			return end()
		}
		items := make([]Value, len(chosen))
		for i, rank := range chosen {
			items[i] = distinct[rank]
		}
		more = advance()
		return to.of(t, items), true
	}))
}

func permutations(t *vm.Thread, self Value) Value {
	distinct, ranks := ranked(t, self)
	return arrangements(sameTarget(t, self), distinct, ranks, func() bool {
		i := len(ranks) - 2
		for i >= 0 && ranks[i] >= ranks[i+1] {
			i--
		}
		if i < 0 {
			return false
		}
		slices.Reverse(ranks[i+1:])
		j, _ := slices.BinarySearch(ranks[i+1:], ranks[i]+1)
		ranks[i], ranks[i+1+j] = ranks[i+1+j], ranks[i]
		return true
	})
}

func combinations(t *vm.Thread, self, sizeArg Value) Value {
	size := t.Int(sizeArg)
	distinct, ranks := ranked(t, self)
	if size < 0 || size > len(ranks) {
		return Iterator(over(nil))
	}
	chosen := slices.Clone(ranks[:size])
	return arrangements(sameTarget(t, self), distinct, chosen, func() bool {
		for i := size - 1; i >= 0; i-- {
			if next, _ := slices.BinarySearch(ranks, chosen[i]+1); len(ranks)-next >= size-i {
				copy(chosen[i:], ranks[next:])
				return true
			}
		}
		return false
	})
}
