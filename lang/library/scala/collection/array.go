package collection

import (
	"slices"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Array is a fixed number of mutable slots.
type Array struct {
	items []Value
	// boxed is set if the elements' type is known not to be a primitive, so that numbers are stored as they come.
	boxed bool
}

// arrayOf returns an Array of items, and keeps the slice.
func arrayOf(items []Value) Value { return rt.Of(&Array{items: items}) }

// slots returns the array's own storage, after declaring an access to it: rt.Read or rt.Wrote.
func (a *Array) slots(t *vm.Thread, access rt.EventKind) []Value {
	t.Fiber.TouchPlain(access, a, 0)
	return a.items
}

func (*Array) kindOf() kind                   { return arrayKind }
func (a *Array) length(*vm.Thread) int        { return len(a.items) }
func (a *Array) at(t *vm.Thread, i int) Value { return a.slots(t, rt.Read)[i] }

func (a *Array) slice(t *vm.Thread, from, until int) Value {
	return rt.Of(&Array{slices.Clone(a.slots(t, rt.Read)[from:until]), a.boxed})
}

// Elementwise implements vm.Elementwise.
func (*Array) Elementwise() {}

// Iterator implements vm.Iterable.
func (a *Array) Iterator() vm.Iterator { return counted(len(a.items), a.at) }

// store sets a slot. A slot that holds a Long or a Double goes on holding one, as it would on the JVM.
func (a *Array) store(t *vm.Thread, i int, item Value) {
	slot := &a.slots(t, rt.Wrote)[i]
	if held := slot.Kind(); held != item.Kind() && !a.boxed && vm.IsNumber(*slot) {
		item = vm.Widen(item, held)
	}
	*slot = item
}

// zeros holds what a new array of each primitive class is filled with.
var zeros = map[string]Value{
	"scala.Unit": rt.Unit(), "scala.Boolean": rt.Bool(false), "scala.Char": rt.Char(0),
	"scala.Byte": rt.Byte(0), "scala.Short": rt.Short(0), "scala.Int": rt.Int(0), "scala.Long": rt.Long(0),
	"scala.Float": rt.Float(0), "scala.Double": rt.Double(0),
}

// zeroOf returns what a new array of the tagged type is filled with.
func zeroOf(tag Value) Value {
	if written, ok := tag.Ref().(*vm.Tag); ok && written.Class != nil {
		return zeros[written.Class.Name]
	}
	return Value{}
}

// taggedArray returns an Array of items, converted to the tagged type if that is a number.
func taggedArray(items []Value, tag Value) Value {
	zero := zeroOf(tag)
	if vm.IsNumber(zero) {
		for i, item := range items {
			items[i] = vm.Widen(item, zero.Kind())
		}
	}
	return rt.Of(&Array{items, zero.IsNull() && !tag.IsNull()})
}

func newArray(t *vm.Thread, length, tag Value) Value {
	size := t.Int(length)
	if size < 0 {
		t.Throw("java.lang.NegativeArraySizeException", t.Show(length))
	}
	CheckSize(t, size)
	return taggedArray(slices.Repeat([]Value{zeroOf(tag)}, size), tag)
}

func arrayApply(t *vm.Thread, self, index Value) Value {
	array := vm.As[*Array](t, self, "an Array")
	return array.at(t, checkIndex(t, arrayKind, index, len(array.items)))
}

func arrayUpdate(t *vm.Thread, self, index, item Value) Value {
	array := vm.As[*Array](t, self, "an Array")
	array.store(t, checkIndex(t, arrayKind, index, len(array.items)), item)
	return rt.Unit()
}

// arrayBlank returns what a new array of the same type would be filled with.
func arrayBlank(t *vm.Thread, self Value) Value {
	array := vm.As[*Array](t, self, "an Array")
	if array.boxed || len(array.items) == 0 {
		return Value{}
	}
	return zeros[t.ClassOf(array.at(t, 0)).Name]
}
