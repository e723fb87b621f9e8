package compile

import (
	"unsafe"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
)

// keyOf is the same for two values of one class. It differs for two classes, unless they are variants of one Go type.
func keyOf(v vm.Value) uintptr {
	if instance, ok := v.Ref().(*vm.Instance); ok {
		return uintptr(unsafe.Pointer(instance.Class))
	}
	return v.Shape()
}

// noKey is the key of no value.
const noKey = 1

// byClass remembers something for each class of value that one place in the code has met.
type byClass[T any] struct {
	first *classEntry[T] // of a list of the first few
	count int
	rare  map[*ir.Class]*T
}

type classEntry[T any] struct {
	key  uintptr
	item T
	next *classEntry[T]
	// A variant has noKey. It is known by its shape, and the name that its Go type gives it.
	shape   uintptr
	variant func(vm.Value) string
	class   *ir.Class
}

// maxEntries is how many entries are worth trying before a lookup in a map.
const maxEntries = 8

// lookUp returns the item for the class of v if that is among the first few met, and otherwise nil.
func (b *byClass[T]) lookUp(v vm.Value) *T {
	key := keyOf(v)
	for e := b.first; e != nil; e = e.next {
		if e.key == key || e.shape == key && e.variant(v) == e.class.Name {
			return &e.item
		}
	}
	return nil
}

// find returns the item for the class of v, which it creates if the class is new.
func (b *byClass[T]) find(c *classes, v vm.Value, create func(*ir.Class) T) *T {
	if item := b.lookUp(v); item != nil {
		return item
	}
	class := c.ClassOf(v)
	if item := b.rare[class]; item != nil {
		return item
	}
	entry := &classEntry[T]{key: keyOf(v), item: create(class), shape: noKey, class: class}
	if typ := c.types[v.Shape()]; typ != nil && typ.Variant != nil {
		entry.key, entry.shape, entry.variant = noKey, entry.key, typ.Variant
	}
	if b.count == maxEntries {
		if b.rare == nil {
			b.rare = map[*ir.Class]*T{}
		}
		b.rare[class] = &entry.item
		return &entry.item
	}
	end := &b.first
	for *end != nil {
		end = &(*end).next
	}
	*end = entry
	b.count++
	return &entry.item
}
