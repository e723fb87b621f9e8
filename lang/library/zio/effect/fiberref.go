package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func fiberRefNatives() vm.Natives {
	return vm.Natives{
		"zio.FiberRef.Slot.create":      newSlot,
		"zio.FiberRef.Slot.parallelism": func(*vm.Thread) Value { return rt.Of(rt.Parallelism) },
		"zio.FiberRef.Slot.scope":       func(*vm.Thread) Value { return rt.Of(rt.CurrentScope) },
		"zio.FiberRef.Slot.flags":       func(*vm.Thread) Value { return rt.Of(rt.Flags) },
		"zio.FiberRef.Slot.supervisor":  func(*vm.Thread) Value { return rt.Of(rt.Supervisor) },
		"zio.FiberRef.Slot.blocking":    func(*vm.Thread) Value { return rt.Of(rt.Blocking) },
		"zio.FiberRef.Slot#get":         rt.OpFiberRefGet,
		"zio.FiberRef.Slot#set":         rt.OpFiberRefSet,
		"zio.FiberRef.Slot#value":       func(t *vm.Thread, slot Value) Value { return t.Fiber.Get(slotOf(slot)) },
		"zio.FiberRef.Slot#locally": func(t *vm.Thread, slot, value, body Value) *rt.Effect {
			return slotOf(slot).Locally(t.Fiber.Site(), value, body)
		},
		"zio.FiberRef.Slot#onUnhandled": func(_ *vm.Thread, slot, report Value) Value {
			slotOf(slot).Unhandled = report
			return rt.Unit()
		},
		"zio.FiberRef.Slot#delete": func(t *vm.Thread, slot Value) Value {
			t.Fiber.Delete(slotOf(slot))
			return rt.Unit()
		},

		"zio.FiberRefs.empty":   func(*vm.Thread) Value { return rt.Of((*rt.Bindings)(nil)) },
		"zio.FiberRefs#has":     func(_ *vm.Thread, refs, slot Value) Value { return rt.Bool(bindingsOf(refs).Has(slotOf(slot))) },
		"zio.FiberRefs#valueOf": func(_ *vm.Thread, refs, slot Value) Value { return bindingsOf(refs).Get(slotOf(slot)) },
		"zio.FiberRefs#updated": func(_ *vm.Thread, refs, owner, slot, value Value) Value {
			return rt.Of(bindingsOf(refs).With(int32(owner.Int()), slotOf(slot), value))
		},
		"zio.FiberRefs#install": func(t *vm.Thread, refs Value) Value {
			t.Fiber.SetBindings(bindingsOf(refs))
			return rt.Unit()
		},
		"zio.FiberRefs#inherit": func(t *vm.Thread, refs Value) Value {
			t.Fiber.Inherit(bindingsOf(refs))
			return rt.Unit()
		},
		"zio.FiberRefs#patchFrom": func(t *vm.Thread, after, before Value) Value {
			t.Fiber.Patch(bindingsOf(before), bindingsOf(after))
			return rt.Unit()
		},
	}
}

func slotOf(v Value) *rt.FiberRef { return v.Ref().(*rt.FiberRef) }

func bindingsOf(v Value) *rt.Bindings { return v.Ref().(*rt.Bindings) }

// newSlot makes a FiberRef of the runtime. Either function may be null.
func newSlot(_ *vm.Thread, initial, fork, merge Value) Value {
	ref := &rt.FiberRef{Initial: initial}
	if !fork.IsNull() {
		ref.Fork = func(f *rt.Fiber, value Value) Value { return f.Call(fork, value) }
	}
	if !merge.IsNull() {
		ref.Join = func(f *rt.Fiber, base, own, theirs Value) Value {
			return vm.ThreadOf(f).Apply(merge, base, own, theirs)
		}
	}
	return rt.Of(ref)
}
