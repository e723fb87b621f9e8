package vm

import (
	"strings"

	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// Instance is an object of a class that is written in the language.
type Instance struct {
	Class *ir.Class
	// Fields follows Class.Fields, and then holds the variables that the class captures.
	Fields []Value
}

// NewInstance returns an instance whose size fields are null.
func NewInstance(class *ir.Class, size int) *Instance {
	instance, fields := allocate[Instance](size)
	instance.Class, instance.Fields = class, fields
	return instance
}

// Get returns a field's value, and false if the class has no such field.
func (i *Instance) Get(field *ir.Field) (Value, bool) {
	for slot, own := range i.Class.Fields {
		if own == field {
			return i.Fields[slot], true
		}
	}
	return Value{}, false
}

// Tuple is a tuple of any size.
type Tuple struct{ Items []Value }

// EmptyTuple returns a tuple whose items are yet to be set.
func EmptyTuple(size int) *Tuple {
	tuple, items := allocate[Tuple](size)
	tuple.Items = items
	return tuple
}

// NewTuple returns a tuple of a copy of items.
func NewTuple(items ...Value) Value {
	tuple := EmptyTuple(len(items))
	for i, item := range items { //nolint:staticcheck // copy calls into the garbage collector, which is slow for so few
		tuple.Items[i] = item
	}
	return rt.Of(tuple)
}

// Cell is the home of a local var or lazy val.
type Cell struct{ Value Value }

// allocate makes a header and a slice of values. Allocation is most of what an interpreter costs,
// so a short slice shares the header's.
func allocate[Header any](size int) (*Header, []Value) {
	switch size {
	case 0:
		return new(Header), nil
	case 1:
		both := new(withValues[Header, [1]Value])
		return &both.header, both.values[:]
	case 2:
		both := new(withValues[Header, [2]Value])
		return &both.header, both.values[:]
	case 3:
		both := new(withValues[Header, [3]Value])
		return &both.header, both.values[:]
	case 4:
		both := new(withValues[Header, [4]Value])
		return &both.header, both.values[:]
	case 5, 6:
		both := new(withValues[Header, [6]Value])
		return &both.header, both.values[:size]
	}
	return new(Header), make([]Value, size)
}

type withValues[Header, Values any] struct {
	header Header
	values Values
}

// ClassOf returns the class of a value.
func (t *Thread) ClassOf(v Value) *ir.Class { return t.compiler.ClassOf(v) }

// MethodOf returns the name of the function that Invoke would reach, such as zio.Supervisor#onResume.
func (t *Thread) MethodOf(v Value, name string, count int) string {
	return t.compiler.MethodOf(v, name, count)
}

// Class returns the library class with a name such as java.lang.Throwable.
func (t *Thread) Class(name string) *ir.Class { return t.compiler.Class(name) }

// IsInstance reports whether v is an instance of the named library class.
func (t *Thread) IsInstance(v Value, class string) bool {
	return !v.IsNull() && t.ClassOf(v).Extends(t.Class(class))
}

// Describe names the type of a value for a message, with its article: "an Int".
func (t *Thread) Describe(v Value) string {
	switch {
	case v.IsNull():
		return "null"
	case v.Is(rt.KindUnit):
		return "Unit"
	case v.Effect() != nil:
		return "an effect"
	case t.ClassOf(v).Name == "scala.Function":
		return "a function"
	case t.IsInstance(v, "zio.Fiber"):
		return "a Fiber"
	case t.IsInstance(v, "scala.collection.immutable.List"):
		return "a List" // and not by the name of its case, :: or Nil
	}
	name := t.ClassOf(v).SimpleName
	if strings.IndexAny(name, "AEIO") == 0 {
		return "an " + name
	}
	return "a " + name
}

// As returns the Go value that an argument must hold. What was wanted reads like "a Fiber".
func As[T any](t *Thread, arg Value, wanted string) T {
	content, ok := arg.Ref().(T)
	if !ok {
		t.refuse(wanted, arg)
	}
	return content
}

// refuse rejects an argument: null as the JVM would, and anything else as scalac would.
func (t *Thread) refuse(wanted string, arg Value) {
	if arg.IsNull() {
		t.Raise(t.nullPointer(wanted))
	}
	t.Mismatch(wanted, arg)
}

func (t *Thread) nullPointer(wanted string) Value {
	return t.Static("java.lang.NullPointerException", String(t.mismatch(wanted, Value{})))
}

// Pair returns the items of the tuple of two that an argument must be.
func (t *Thread) Pair(arg Value) (first, second Value) {
	items := As[*Tuple](t, arg, "a pair").Items
	if len(items) != 2 {
		t.Mismatch("a pair", arg)
	}
	return items[0], items[1]
}

// Bool returns the boolean that an argument must be.
func (t *Thread) Bool(arg Value) bool {
	if !arg.Is(rt.KindBool) {
		t.Mismatch("a Boolean", arg)
	}
	return arg.Bool()
}

// Int returns the Int, or narrower integer, that an argument must be.
func (t *Thread) Int(arg Value) int {
	if kind := arg.Kind(); kind < rt.KindByte || kind > rt.KindInt {
		t.Mismatch("an Int", arg)
	}
	return arg.Int()
}

// Long returns the integer that an argument must be.
func (t *Thread) Long(arg Value) int64 {
	if kind := arg.Kind(); kind < rt.KindByte || kind > rt.KindLong {
		t.Mismatch("a Long", arg)
	}
	return arg.Long()
}

// Double returns the number that an argument must be.
func (t *Thread) Double(arg Value) float64 {
	if !IsNumber(arg) {
		t.Mismatch("a Double", arg)
	}
	return Widen(arg, rt.KindDouble).Double()
}
