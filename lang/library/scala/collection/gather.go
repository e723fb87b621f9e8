package collection

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// gatherer builds a strict collection of a size that may not be known. It stages the elements of a sequence
// a few at a time, so that a short one is a single allocation of the right size.
type gatherer struct {
	to     target
	keyed  *keyed
	list   listBuilder
	array  slots
	items  []Value
	count  int
	staged [stageSize]Value
}

const stageSize = 16

func (g *gatherer) start(to target) {
	if g.to = to; to.kind.isSet() || to.kind.isMap() {
		g.keyed = emptyKeyed(to)
	}
}

func (g *gatherer) add(t *vm.Thread, item Value) {
	if g.keyed != nil {
		g.keyed.load(t, g.keyed.kind.entryOf(t, item))
		return
	}
	g.staged[g.count%stageSize] = item
	if g.count++; g.count%stageSize == 0 {
		g.flush(t, g.staged[:], g.count)
	}
}

// flush stores staged items. The guess is how many more there will be.
func (g *gatherer) flush(t *vm.Thread, staged []Value, guess int) {
	CheckSize(t, g.count)
	if g.to.kind == listKind {
		for i, item := range staged {
			g.list.add(item, len(staged)-i+guess)
		}
		return
	}
	if g.to.kind == arrayKind {
		g.array.add(staged, g.to.expected)
		return
	}
	if len(g.items)+len(staged) > cap(g.items) {
		g.items = append(make([]Value, 0, max(g.to.expected, g.count+guess)), g.items...)
	}
	g.items = append(g.items, staged...)
}

func (g *gatherer) result(t *vm.Thread) Value {
	if g.keyed != nil {
		return rt.Of(g.keyed)
	}
	if g.to.kind == arrayKind {
		return arrayOf(g.arrayContents(t, rt.KindRef), false)
	}
	if g.flush(t, g.staged[:g.count%stageSize], 0); g.to.kind == listKind {
		return g.list.first.value()
	}
	return g.to.of(t, g.items)
}

// arrayContents is result for an array, whose kind is given in case it has no elements.
func (g *gatherer) arrayContents(t *vm.Thread, ifEmpty rt.Kind) slots {
	if g.flush(t, g.staged[:g.count%stageSize], 0); g.count == 0 {
		return slots{kind: ifEmpty}
	}
	return g.array
}
