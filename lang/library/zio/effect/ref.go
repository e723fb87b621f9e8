package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func refNatives() vm.Natives {
	return vm.Natives{
		"zio.Ref.create":             func(t *vm.Thread, value Value) Value { return rt.Of(rt.Announce(t.Fiber, rt.NewRef(value))) },
		"zio.Ref.Atomic#current":     func(t *vm.Thread, ref Value) Value { return ref.Ref().(*rt.Ref).Get(t.Fiber) },
		"zio.Ref.Atomic#mayBeShared": doing(func(f *rt.Fiber, ref Value) { f.TouchFirst(rt.Wrote, ref.Ref()) }),
		"zio.Ref.Atomic#store": func(t *vm.Thread, ref, value Value) Value {
			ref.Ref().(*rt.Ref).Set(t.Fiber, value)
			return rt.Unit()
		},
		"zio.Ref.Atomic#replace": func(t *vm.Thread, ref, fn Value) Value {
			return ref.Ref().(*rt.Ref).Update(t.Fiber, func(old Value) Value { return t.Apply(fn, old) })
		},
		"zio.Ref.Atomic#exchange": func(t *vm.Thread, ref, fn Value) (result Value) {
			ref.Ref().(*rt.Ref).Update(t.Fiber, func(old Value) (value Value) {
				result, value = t.Pair(t.Apply(fn, old))
				return value
			})
			return result
		},
	}
}
