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
		"zio.FiberRef.Slot.services":    func(*vm.Thread) Value { return rt.Of(rt.Services) },
		"zio.FiberRef.Slot.interrupts":  func(*vm.Thread) Value { return rt.Of(rt.BorrowedInterrupts) },
		"zio.FiberRef.Slot#owner":       func(_ *vm.Thread, slot Value) Value { return slotOf(slot).Host },
		"zio.FiberRef.Slot#markCauses":  doing(func(_ *rt.Fiber, slot Value) { slotOf(slot).Noted = true }),
		"zio.FiberRef.Slot#belongTo": func(_ *vm.Thread, slot, ref Value) Value {
			slotOf(slot).Host = ref
			return ref
		},
		"zio.FiberRef.Slot#store": func(t *vm.Thread, slot, value Value) Value {
			t.Fiber.Set(slotOf(slot), value)
			return rt.Unit()
		},
		"zio.FiberRef.Slot#get":   rt.OpFiberRefGet,
		"zio.FiberRef.Slot#set":   rt.OpFiberRefSet,
		"zio.FiberRef.Slot#value": func(t *vm.Thread, slot Value) Value { return t.Fiber.Get(slotOf(slot)) },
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
		"zio.FiberRefs#without": func(_ *vm.Thread, refs, slot Value) Value { return rt.Of(bindingsOf(refs).Delete(slotOf(slot))) },
		"zio.FiberRefs#slots": func(_ *vm.Thread, refs Value) Value {
			var slots []*rt.FiberRef
			for slot := range bindingsOf(refs).All() {
				slots = append(slots, slot)
			}
			return listOf(slots)
		},
		"zio.FiberRefs#updated": func(t *vm.Thread, refs, id, slot, value Value) Value {
			return rt.Of(bindingsOf(refs).With(ownerOf(t, id), slotOf(slot), value))
		},
		"zio.FiberRefs#forkAs": func(t *vm.Thread, refs, id Value) Value {
			return rt.Of(t.Fiber.Forked(bindingsOf(refs), ownerOf(t, id)))
		},
		"zio.FiberRefs#joinAs": func(t *vm.Thread, refs, id, other Value) Value {
			return rt.Of(t.Fiber.Joined(bindingsOf(refs), ownerOf(t, id), vm.As[*rt.Bindings](t, other, "a FiberRefs")))
		},
		"zio.FiberRefs#patched": func(t *vm.Thread, refs, id, before, after Value) Value {
			return rt.Of(t.Fiber.Patched(bindingsOf(refs), ownerOf(t, id), vm.As[*rt.Bindings](t, before, "a FiberRefs"), vm.As[*rt.Bindings](t, after, "a FiberRefs")))
		},
		"zio.FiberRefs#install": func(t *vm.Thread, refs Value) Value {
			t.Fiber.SetBindings(bindingsOf(refs))
			return rt.Unit()
		},
		"zio.FiberRefs#inherit": func(t *vm.Thread, refs Value) Value {
			t.Fiber.Inherit(bindingsOf(refs))
			return rt.Unit()
		},
	}
}

func slotOf(v Value) *rt.FiberRef { return v.Ref().(*rt.FiberRef) }

func bindingsOf(v Value) *rt.Bindings { return v.Ref().(*rt.Bindings) }

// newSlot makes a FiberRef of the runtime. Its three functions are all null if it is a plain one.
func newSlot(t *vm.Thread, initial, fork, patch, join Value) Value {
	ref := rt.Announce(t.Fiber, &rt.FiberRef{Initial: initial, Captured: [...]Value{fork, patch, join}})
	if !fork.IsNull() {
		ref.Fork = func(f *rt.Fiber, value Value) Value { return f.Call(fork, value) }
		ref.Patch = func(f *rt.Fiber, base, own, theirs Value) Value {
			return vm.ThreadOf(f).Apply(patch, base, own, theirs)
		}
		ref.Join = func(f *rt.Fiber, base, own, theirs Value) Value {
			return f.Call2(join, own, ref.Patch(f, base, own, theirs))
		}
	}
	return rt.Of(ref)
}
