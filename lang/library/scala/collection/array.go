package collection

import (
	"fmt"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/shared"
	rt "zrepl/runtime"
)

// Array is a fixed number of mutable slots.
type Array struct {
	slots shared.Elements[slots]
	size  int
	// boxed is set if the elements' type is known not to be a primitive, so that numbers are stored as they come.
	boxed bool
}

func arrayOf(contents slots, boxed bool) Value {
	return rt.Of(&Array{shared.ElementsOf(contents), contents.count, boxed})
}

func asArray(t *vm.Thread, arg Value) *Array { return vm.As[*Array](t, arg, "an Array") }

func (*Array) kindOf() kind                   { return arrayKind }
func (a *Array) length(*vm.Thread) int        { return a.size }
func (a *Array) at(t *vm.Thread, i int) Value { return a.slots.Use(t, rt.Read).at(i) }

func (a *Array) slice(t *vm.Thread, from, until int) Value {
	return arrayOf(a.slots.Use(t, rt.Read).part(from, until).clone(), a.boxed)
}

// Iterator implements vm.Iterable.
func (a *Array) Iterator() vm.Iterator { return &positions{a, 0, a.size} }

func (a *Array) store(t *vm.Thread, i int, item Value) { a.slots.Use(t, rt.Wrote).set(i, item) }

// primitives gives the kind of each primitive class.
var primitives = map[string]rt.Kind{
	"scala.Unit": rt.KindUnit, "scala.Boolean": rt.KindBool, "scala.Char": rt.KindChar,
	"scala.Byte": rt.KindByte, "scala.Short": rt.KindShort, "scala.Int": rt.KindInt, "scala.Long": rt.KindLong,
	"scala.Float": rt.KindFloat, "scala.Double": rt.KindDouble,
}

// taggedKind returns the kind of a ClassTag's values, which is KindRef if that is no primitive or is unknown.
func taggedKind(tag Value) rt.Kind {
	if written, ok := tag.Ref().(*vm.Tag); ok && written.Class != nil {
		if kind, ok := primitives[written.Class.Name]; ok {
			return kind
		}
	}
	return rt.KindRef
}

// suitsKind reports whether an array may be one of a ClassTag's values, as far as the way it is stored tells.
func suitsKind(t *vm.Thread, self, tag Value) Value {
	array, wanted := asArray(t, self), taggedKind(tag)
	if array.boxed {
		return rt.Bool(wanted == rt.KindRef)
	}
	stored := array.slots.Use(t, rt.Read).kind
	return rt.Bool(stored == wanted || stored == rt.KindRef)
}

// taggedArray returns an Array of the elements of source.
func taggedArray(t *vm.Thread, source, tag Value) Value {
	kind := taggedKind(tag)
	var all gatherer
	all.start(target{kind: arrayKind}.sized(t, source))
	for item := range Each(t, source) {
		all.add(t, item)
	}
	return arrayOf(all.arrayContents(t, kind), kind == rt.KindRef && !tag.IsNull())
}

func newArray(t *vm.Thread, length, tag Value) Value {
	size, kind := t.Int(length), taggedKind(tag)
	if size < 0 {
		t.Throw("java.lang.NegativeArraySizeException", t.Show(length))
	}
	if t.Afford(size * widths[kind]); kind == rt.KindRef {
		CheckSize(t, size)
	}
	return arrayOf(blankSlots(kind, size, size), kind == rt.KindRef && !tag.IsNull())
}

func arrayApply(t *vm.Thread, self, index Value) Value {
	array := asArray(t, self)
	return array.at(t, checkIndex(t, arrayKind, index, array.size))
}

func arrayUpdate(t *vm.Thread, self, index, item Value) Value {
	array := asArray(t, self)
	array.store(t, checkIndex(t, arrayKind, index, array.size), item)
	return rt.Unit()
}

// arrayBlank returns what a new array of the same type would be filled with.
func arrayBlank(t *vm.Thread, self Value) Value {
	array := asArray(t, self)
	if array.boxed {
		return Value{}
	}
	blank := blankSlots(array.slots.Use(t, rt.Read).kind, 1, 1)
	return blank.at(0)
}

func arrayCopy(t *vm.Thread, source, sourceIndex, destination, destinationIndex, length Value) Value {
	from, to, count := asArray(t, source), asArray(t, destination), t.Int(length)
	start, at := from.checkStretch(t, "source", sourceIndex, count), to.checkStretch(t, "destination", destinationIndex, count)
	// A search lets other fibers in between any two elements, as the JVM does.
	if !t.Fiber.Scheduler().IsSearched() {
		if read, written := from.slots.Use(t, rt.Read), to.slots.Use(t, rt.Wrote); read.kind == written.kind && (read.kind != rt.KindRef || to.boxed) {
			written.part(at, at+count).fill(read.part(start, start+count))
			return rt.Unit()
		}
	}
	for i := range count {
		if from == to && start < at {
			i = count - 1 - i
		}
		to.store(t, at+i, from.at(t, start+i))
		t.Burn()
	}
	return rt.Unit()
}

// checkStretch returns the index that an argument must be, and throws unless the array has count slots from there on.
func (a *Array) checkStretch(t *vm.Thread, role string, index Value, count int) int {
	i := t.Int(index)
	if count < 0 {
		t.Throw(arrayOutOfBounds, fmt.Sprintf("arraycopy: length %d is negative", count))
	}
	if i >= 0 && i+count <= a.size {
		return i
	}
	element, held := "object array", a.slots.Use(t, rt.Read).kind
	for class, kind := range primitives {
		if kind == held && !a.boxed {
			element = strings.ToLower(strings.TrimPrefix(class, "scala."))
		}
	}
	if i >= 0 {
		role, i = "last "+role, i+count
	}
	t.Throw(arrayOutOfBounds, fmt.Sprintf("arraycopy: %s index %d out of bounds for %s[%d]", role, i, element, a.size))
	return 0
}

// wrappedArray is a Chunk or either ArraySeq that reads a stretch of an array, and so sees any change to it.
type wrappedArray struct {
	kind        kind
	array       *Array
	from, until int
}

func (k kind) wrap(t *vm.Thread, arg Value) Value {
	array := asArray(t, arg)
	return rt.Of(&wrappedArray{k, array, 0, array.size})
}

func (w *wrappedArray) kindOf() kind                 { return w.kind }
func (w *wrappedArray) length(*vm.Thread) int        { return w.until - w.from }
func (w *wrappedArray) at(t *vm.Thread, i int) Value { return w.array.at(t, w.from+i) }

// slice shares the array with a part of a Chunk, and copies it for one of an ArraySeq.
func (w *wrappedArray) slice(t *vm.Thread, from, until int) Value {
	if w.kind == chunkKind {
		return rt.Of(&wrappedArray{w.kind, w.array, w.from + from, w.from + until})
	}
	return w.kind.wrap(t, w.array.slice(t, from, until))
}

// Iterator implements vm.Iterable.
func (w *wrappedArray) Iterator() vm.Iterator { return &positions{w.array, w.from, w.until} }
