package collection

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// wrappedString is a String as a sequence of Chars.
type wrappedString struct {
	indexed
	text Value
}

func wrapString(t *vm.Thread, text Value) Value {
	chars, _ := asIndexed(t, text)
	return rt.Of(&wrappedString{chars, text})
}

func (*wrappedString) kindOf() kind { return wrappedStringKind }

func (w *wrappedString) slice(t *vm.Thread, from, until int) Value {
	return wrapString(t, w.indexed.slice(t, from, until))
}

// Iterator implements vm.Iterable.
func (w *wrappedString) Iterator() vm.Iterator {
	return deferred(func(t *vm.Thread) vm.Iterator { return iterate(t, w.text) })
}

func mapChars(t *vm.Thread, self, f Value) Value {
	chars, _ := asIndexed(t, self)
	units := make([]uint16, chars.length(t))
	for i := range units {
		units[i] = uint16(t.Int(t.Apply(f, chars.at(t, i))))
	}
	return vm.StringOfUnits(units)
}
