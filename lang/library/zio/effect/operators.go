package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func operatorNatives() vm.Natives {
	return vm.Natives{
		"zio.ZIO.attempt":      opAttempt,
		"zio.ZIO.isFatalError": func(t *vm.Thread, thrown Value) Value { return rt.Bool(t.IsFatal(thrown)) },
		"zio.ZIO.conforms": func(t *vm.Thread, value, tag Value) Value {
			written, _ := tag.Ref().(*vm.Tag)
			return rt.Bool(conforms(t, value, written))
		},
		"zio.Zippable.appended.zip": appendToTuple,
	}
}

// opAttempt hands on its result in a second step, so an interrupt that came during the code lands inside it, as on ZIO.
var opAttempt = &rt.Op{Perform: func(f *rt.Fiber, code, _ Value) rt.Next {
	t := vm.ThreadOf(f)
	var value Value
	thrown := t.Try(func() { value = t.Force(code) })
	if thrown == nil {
		return f.Repeat(rt.Return(value))
	}
	if t.IsFatal(thrown.Value) {
		t.Rethrow(thrown)
	}
	return f.Repeat(rt.Raise(f.Noted(rt.Fail(thrown.Value, f.Trace(true)))))
}}

// conforms reports whether a value is of a written type. Every value is of a type that was left to inference.
func conforms(t *vm.Thread, value Value, tag *vm.Tag) bool {
	if tag == nil {
		return true
	}
	for _, part := range tag.Parts {
		if !conforms(t, value, part) {
			return false
		}
	}
	return tag.Class == nil || !value.IsNull() && t.ClassOf(value).Extends(tag.Class)
}

func appendToTuple(_ *vm.Thread, tuple, last Value) Value {
	items := tuple.Ref().(*vm.Tuple).Items
	grown := vm.EmptyTuple(len(items) + 1)
	grown.Items[copy(grown.Items, items)] = last
	return rt.Of(grown)
}
