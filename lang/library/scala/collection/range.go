package collection

import (
	"fmt"
	"math"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// numberRange is a Range of Ints, or a NumericRange of Longs or Chars. It stores no elements.
type numberRange struct {
	element          rt.Kind
	start, end, step int64
	inclusive        bool
	count            int // may be more than an Int can hold
}

// value counts the elements, and returns the range.
func (r numberRange) value() Value {
	distance, stride := uint64(r.end-r.start), uint64(r.step)
	if r.step < 0 {
		distance, stride = -distance, -stride
	}
	switch {
	case r.start != r.end && (r.start < r.end) != (r.step > 0):
		r.count = 0
	case r.inclusive || distance%stride != 0:
		r.count = int(min(distance/stride, math.MaxInt-1)) + 1
	default:
		r.count = int(min(distance/stride, math.MaxInt))
	}
	return rt.Of(&r)
}

func newRange(t *vm.Thread, start, end, step, inclusive Value) Value {
	r := numberRange{start.Kind(), t.Long(start), t.Long(end), t.Long(step), t.Bool(inclusive), 0}
	if r.step == 0 {
		t.Throw(illegalArgument, "step cannot be 0.")
	}
	return r.value()
}

func classOfRange(v Value) string {
	if v.Ref().(*numberRange).element == rt.KindInt {
		return immutable + "Range"
	}
	return immutable + "PrimitiveRange"
}

func asRange(t *vm.Thread, arg Value) *numberRange { return vm.As[*numberRange](t, arg, "a Range") }

func (r *numberRange) wrap(n int64) Value {
	switch r.element {
	case rt.KindInt:
		return rt.Int(int(n))
	case rt.KindChar:
		return rt.Char(uint16(n))
	}
	return rt.Long(n)
}

func (r *numberRange) nth(i int) int64 { return r.start + int64(i)*r.step }

func (*numberRange) kindOf() kind                   { return rangeKind }
func (r *numberRange) length(*vm.Thread) int        { return r.count }
func (r *numberRange) at(_ *vm.Thread, i int) Value { return r.wrap(r.nth(i)) }

// slice keeps whichever bounds Scala keeps, because they show when the result is printed.
func (r *numberRange) slice(_ *vm.Thread, from, until int) Value {
	part := *r
	switch {
	case from == 0 && until == r.count:
	case from == r.count:
		part.start, part.inclusive = r.end, false
	case from == until:
		part.start, part.end, part.inclusive = r.nth(from), r.nth(from), false
	case until == r.count:
		part.start = r.nth(from)
	default:
		part.start, part.end, part.inclusive = r.nth(from), r.nth(until-1), true
	}
	return part.value()
}

func (r *numberRange) reverse() Value {
	if r.count == 0 {
		return rt.Of(r)
	}
	return numberRange{r.element, r.nth(r.count - 1), r.start, -r.step, true, 0}.value()
}

// Iterator implements vm.Iterable.
func (r *numberRange) Iterator() vm.Iterator {
	if r.element == rt.KindInt {
		return &vm.Ints{Coming: r.start, Step: r.step, Left: r.count}
	}
	return counted(r.count, r.at)
}

func (r *numberRange) bounds(t *vm.Thread) string {
	word := " until "
	if r.inclusive {
		word = " to "
	}
	return t.Show(r.wrap(r.start)) + word + t.Show(r.wrap(r.end))
}

func rangeLength(t *vm.Thread, self Value) Value {
	r := asRange(t, self)
	if r.count > math.MaxInt32 {
		t.Throw(illegalArgument, fmt.Sprintf("%s by %d: seqs cannot contain more than Int.MaxValue elements.", r.bounds(t), r.step))
	}
	return rt.Int(r.count)
}

func rangeString(t *vm.Thread, self Value) Value {
	r := asRange(t, self)
	text := "Range " + r.bounds(t)
	if r.element != rt.KindInt {
		text = "Numeric" + text
	}
	if r.step != 1 {
		text += " by " + t.Show(r.wrap(r.step))
	}
	if r.count == 0 {
		text = "empty " + text
	} else if r.element == rt.KindInt && (r.end-r.start)%r.step != 0 {
		text = "inexact " + text
	}
	return vm.String(text)
}

func rangeContains(t *vm.Thread, self, item Value) Value {
	r := asRange(t, self)
	if kind := vm.Promote(item, item); kind != rt.KindInt && kind != rt.KindLong {
		return rt.Bool(false)
	}
	return rt.Bool(r.index(item.Long()) >= 0)
}

// index returns that of a number in the range, or -1.
func (r *numberRange) index(n int64) int {
	distance, stride := uint64(n-r.start), uint64(r.step)
	if r.step < 0 {
		distance, stride = -distance, -stride
	}
	if last := r.nth(r.count - 1); r.count == 0 || n < min(r.start, last) || n > max(r.start, last) || distance%stride != 0 {
		return -1
	}
	return int(min(distance/stride, math.MaxInt))
}

// sum adds the elements up in constant time, overflowing as adding them one by one would.
func (r *numberRange) sum() Value {
	count := int64(r.count)
	steps := count / 2 * (count - 1)
	if count%2 == 1 {
		steps = (count - 1) / 2 * count
	}
	return r.wrap(count*r.start + steps*r.step)
}
