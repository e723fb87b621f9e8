package collection

import "zrepl/lang/eval/vm"

// Pass goes through a collection once. Unlike an iterator, it needs no allocation for a List. The zero Pass is empty.
type Pass struct {
	list  *cons
	other vm.Iterator
}

// PassOver starts a pass.
func PassOver(t *vm.Thread, source Value) Pass {
	switch c := source.Ref().(type) {
	case *cons:
		return Pass{list: c}
	case emptyList:
		return Pass{}
	}
	return Pass{other: iterate(t, source)}
}

// Next implements vm.Iterator.
func (p *Pass) Next(t *vm.Thread) (Value, bool) {
	if cell := p.list; cell != nil {
		p.list = cell.tail
		return cell.head, true
	}
	if p.other == nil {
		return end()
	}
	return p.other.Next(t)
}

func (p *Pass) hasNext(t *vm.Thread) bool {
	return p.list != nil || p.other != nil && hasNext(t, &p.other)
}

// maxRoom bounds what is wasted if a loop over a large collection fails early.
const maxRoom = 1024

// RoomFor returns an empty slice with room for a result for each element of source, as far as that is cheap to know.
func RoomFor(t *vm.Thread, source Value) []Value {
	size := 0
	if list, ok := source.Ref().(*cons); ok {
		for ; list != nil && size < maxRoom; list = list.tail {
			size++
		}
	} else if c, ok := source.Ref().(kinded); ok && !c.kindOf().isMutable() && !c.kindOf().isLazy() {
		size = min(knownSize(t, source), maxRoom)
	}
	return make([]Value, 0, size)
}
