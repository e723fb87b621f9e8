package core

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

type (
	some struct{ value Value }
	none struct{}
)

// Some returns the Option that holds v.
func Some(v Value) Value { return rt.Of(&some{v}) }

// None returns the empty Option.
func None() Value { return rt.Of(none{}) }

// Option returns Some(v) if ok, and None otherwise.
func Option(v Value, ok bool) Value {
	if ok {
		return Some(v)
	}
	return None()
}

// IsOption reports whether v is a Some or None.
func IsOption(v Value) bool {
	_, isSome := v.Ref().(*some)
	return isSome || v == None()
}

// AsOption opens the Option that an argument must be.
func AsOption(t *vm.Thread, arg Value) (content Value, isDefined bool) {
	if arg == None() {
		return Value{}, false
	}
	return vm.As[*some](t, arg, "an Option").value, true
}

// Iterator implements vm.Iterable.
func (s *some) Iterator() vm.Iterator { return &optionIterator{s} }

// Iterator implements vm.Iterable.
func (none) Iterator() vm.Iterator { return none{} }

// Next implements vm.Iterator.
func (none) Next(*vm.Thread) (Value, bool) { return Value{}, false }

type optionIterator struct{ rest *some }

// Next implements vm.Iterator.
func (it *optionIterator) Next(*vm.Thread) (content Value, ok bool) {
	if ok = it.rest != nil; ok {
		content, it.rest = it.rest.value, nil
	}
	return content, ok
}

func addOptions(natives vm.Natives) {
	Define(natives, "scala.", vm.Natives{
		"Some.new":         func(_ *vm.Thread, v Value) Value { return Some(v) },
		"None.new":         func(*vm.Thread) Value { return None() },
		"Some#value":       func(_ *vm.Thread, option Value) Value { return option.Ref().(*some).value },
		"Option#isEmpty":   func(_ *vm.Thread, option Value) Value { return rt.Bool(option == None()) },
		"Option#isDefined": func(_ *vm.Thread, option Value) Value { return rt.Bool(option != None()) },
		"Option#get": func(t *vm.Thread, option Value) Value {
			content, ok := AsOption(t, option)
			if !ok {
				t.Throw("java.util.NoSuchElementException", "None.get")
			}
			return content
		},
		"Some#equals": func(t *vm.Thread, option, other Value) Value {
			that, ok := other.Ref().(*some)
			return rt.Bool(ok && t.Equal(option.Ref().(*some).value, that.value))
		},
	})
}

// Case gives tools the name and the parts, which they cannot get by running code.
func (s *some) Case() (string, []Value) { return "Some", []Value{s.value} }

// Case is the same for None.
func (none) Case() (string, []Value) { return "None", nil }
