package vm

import (
	"strconv"

	rt "zrepl/runtime"
)

// Show returns what string concatenation makes of a value.
func (t *Thread) Show(v Value) string {
	switch {
	case v.IsNull():
		return "null"
	case v.Is(rt.KindInt), v.Is(rt.KindLong):
		return strconv.FormatInt(v.Long(), 10)
	}
	if text, ok := AsString(v); ok {
		return text
	}
	if t.display.fiber == t.Fiber && t.display.show != nil {
		if text, ok := t.display.show(v); ok {
			return text
		}
	}
	if shown := t.Invoke(v, "toString"); !shown.IsNull() {
		return t.Text(shown)
	}
	return "null"
}

// display takes the place of toString, for the values that it accepts and on one fiber.
type display struct {
	fiber *rt.Fiber
	show  func(Value) (text string, ok bool)
}

// ShowWith is Show, except that it first offers the value, and each one within it, to show.
func (t *Thread) ShowWith(v Value, show func(Value) (text string, ok bool)) string {
	t.display = display{t.Fiber, show}
	defer func() { t.display = display{} }()
	return t.Show(v)
}

// Equal is Scala's ==. Numbers of different types are compared by value.
func (t *Thread) Equal(a, b Value) bool {
	switch kind := Promote(a, b); kind {
	case rt.KindInt, rt.KindLong:
		return a.Long() == b.Long()
	case rt.KindFloat, rt.KindDouble:
		return Widen(a, kind).Double() == Widen(b, kind).Double()
	}
	if a == b {
		return true
	}
	if text, ok := AsString(a); ok {
		other, ok := AsString(b)
		return ok && text == other
	}
	if IsNumber(a) && b.Ref() != nil && t.IsInstance(b, "scala.AnyNumber") {
		a, b = b, a // A BigInt decides whether it equals an Int.
	}
	if _, isInstance := a.Ref().(*Instance); !isInstance && (a.Ref() == nil || b.IsNull()) {
		return false
	}
	return t.Invoke(a, "equals", b).Bool()
}

// Hash is Scala's ##, which agrees with Equal.
func (t *Thread) Hash(v Value) int32 {
	switch {
	case v.IsNull():
		return 0
	case v.Is(rt.KindInt):
		return int32(v.Int())
	}
	if text, ok := v.Ref().(string); ok {
		return hashUnits([]byte(text))
	}
	if wide, ok := v.Ref().(*WideString); ok {
		return hashUnits(wide.Units)
	}
	if IsNumber(v) {
		return int32(t.Invoke(v, "##").Int())
	}
	return int32(t.Invoke(v, "hashCode").Int())
}

func hashUnits[Unit byte | uint16](units []Unit) (hash int32) {
	for _, unit := range units {
		hash = 31*hash + int32(unit)
	}
	return hash
}
