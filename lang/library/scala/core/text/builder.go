package text

import (
	"fmt"
	"slices"
	"unicode/utf16"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// builder is Scala's StringBuilder, or Java's.
type builder struct {
	units  []uint16
	isJava bool
}

func builderClass(v Value) string {
	if v.Ref().(*builder).isJava {
		return "java.lang.StringBuilder"
	}
	return "scala.collection.mutable.StringBuilder"
}

// use declares an access, so that a search sees the fibers that share a builder race on it.
func (b *builder) use(t *vm.Thread, access rt.EventKind) *builder {
	t.Fiber.TouchPlain(access, b, 0)
	return b
}

// changing returns the receiver of a method that writes.
func changing(t *vm.Thread, self Value) *builder { return self.Ref().(*builder).use(t, rt.Wrote) }

// Iterator implements vm.Iterable.
func (b *builder) Iterator() vm.Iterator { return &builderIterator{builder: b} }

type builderIterator struct {
	*builder
	next int
}

// Next implements vm.Iterator.
func (it *builderIterator) Next(t *vm.Thread) (Value, bool) {
	if it.next >= len(it.use(t, rt.Read).units) {
		return Value{}, false
	}
	it.next++
	return rt.Char(it.units[it.next-1]), true
}

func addBuilders(natives vm.Natives) {
	natives["java.lang.StringBuilder.new"] = newBuilder(true)
	natives["scala.collection.mutable.StringBuilder.new"] = newBuilder(false)
	core.Define(natives, "java.lang.AbstractStringBuilder#", vm.Natives{
		"toString": func(t *vm.Thread, self Value) Value { return charsOf(t, self).value() },
		"append": func(t *vm.Thread, self, v Value) Value {
			if v.Is(rt.KindChar) {
				b := changing(t, self)
				t.Afford(len(b.units) + 1)
				b.units = append(b.units, uint16(v.Int()))
				return self
			}
			text, b := t.Show(v), changing(t, self)
			b.splice(t, len(b.units), len(b.units), text)
			return self
		},
		"insert": func(t *vm.Thread, self, at, v Value) Value {
			text, b, offset := t.Show(v), changing(t, self), t.Int(at)
			if offset < 0 || offset > len(b.units) {
				t.Throw(stringOutOfBounds, fmt.Sprintf("offset %d, length %d", offset, len(b.units)))
			}
			b.splice(t, offset, offset, text)
			return self
		},
		"replace": func(t *vm.Thread, self, from, until, text Value) Value {
			b := changing(t, self)
			end := min(t.Int(until), len(b.units))
			checkRange(t, self, t.Int(from), end, len(b.units))
			b.splice(t, from.Int(), end, t.Text(text))
			return self
		},
		"setCharAt": func(t *vm.Thread, self, i, c Value) Value {
			units := changing(t, self).units
			units[chars{wide: units}.index(t, self, i)] = uint16(t.Int(c))
			return rt.Unit()
		},
		"setLength": func(t *vm.Thread, self, size Value) Value {
			b, length := changing(t, self), t.Int(size)
			if length < 0 {
				t.Throw(stringOutOfBounds, fmt.Sprint("String index out of range: ", length))
			}
			t.Afford(length)
			b.units = append(b.units, make([]uint16, max(length-len(b.units), 0))...)[:length]
			return rt.Unit()
		},
		"reverseInPlace": func(t *vm.Thread, self Value) Value {
			changing(t, self).reverse()
			return self
		},
	})
}

// newBuilder makes a constructor that takes a capacity, which it ignores, a first text, or both.
func newBuilder(isJava bool) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, args Value) Value {
		b := &builder{isJava: isJava}
		for _, arg := range t.Items(args) {
			if !vm.IsNumber(arg) {
				b.splice(t, 0, 0, charsOf(t, arg).String())
			}
		}
		return rt.Of(b)
	}
}

func (b *builder) splice(t *vm.Thread, from, until int, text string) {
	t.Afford(len(b.units) + len(text))
	b.units = slices.Replace(b.units, from, until, vm.Units(text)...)
}

// reverse keeps the halves of each surrogate pair in order.
func (b *builder) reverse() {
	slices.Reverse(b.units)
	for i := 0; i+1 < len(b.units); i++ {
		if utf16.DecodeRune(rune(b.units[i+1]), rune(b.units[i])) > 0xFFFF {
			slices.Reverse(b.units[i : i+2])
			i++
		}
	}
}
