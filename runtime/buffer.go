package runtime

// buffer is a first-in, first-out sequence that grows on demand. The zero buffer is empty.
type buffer struct {
	slots      []Value // a power of two of them
	head, size int
}

func (b *buffer) push(item Value) {
	if b.size == len(b.slots) {
		b.grow()
	}
	b.slots[(b.head+b.size)&(len(b.slots)-1)] = item
	b.size++
}

func (b *buffer) first() Value { return b.slots[b.head] }

func (b *buffer) pop() Value {
	item := b.slots[b.head]
	b.slots[b.head] = Value{}
	b.head = (b.head + 1) & (len(b.slots) - 1)
	b.size--
	return item
}

func (b *buffer) grow() {
	slots := make([]Value, max(2, 2*b.size))
	copy(slots[copy(slots, b.slots[b.head:]):], b.slots[:b.head])
	b.slots, b.head = slots, 0
}
