package concurrent

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

func queueNatives() vm.Natives {
	offer := op(func(f *rt.Fiber, q, item Value) rt.Next { return queueOf(q).Offer(f, item) })
	return vm.Natives{
		"zio.Queue.bounded":  maker(rt.NewQueue, rt.BackPressure),
		"zio.Queue.dropping": maker(rt.NewQueue, rt.Dropping),
		"zio.Queue.sliding":  maker(rt.NewQueue, rt.Sliding),
		"zio.Hub.bounded":    maker(rt.NewHub, rt.BackPressure),
		"zio.Hub.dropping":   maker(rt.NewHub, rt.Dropping),
		"zio.Hub.sliding":    maker(rt.NewHub, rt.Sliding),
		"zio.Hub#attach": op(func(f *rt.Fiber, hub, _ Value) rt.Next {
			return rt.Return(rt.Of(vm.As[*rt.Hub](vm.ThreadOf(f), hub, "a Hub").Subscribe(f)))
		}),

		"zio.QueueEnd#capacity":      func(_ *vm.Thread, q Value) Value { return rt.Int(queueOf(q).Capacity()) },
		"zio.QueueEnd#size":          op(func(f *rt.Fiber, q, _ Value) rt.Next { return queueOf(q).Size(f) }),
		"zio.QueueEnd#awaitShutdown": op(func(f *rt.Fiber, q, _ Value) rt.Next { return queueOf(q).AwaitShutdown(f) }),
		"zio.QueueEnd#isShutdown": op(func(f *rt.Fiber, q, _ Value) rt.Next {
			return rt.Return(rt.Bool(queueOf(q).IsShutdown(f)))
		}),
		"zio.QueueEnd#shutdown": op(func(f *rt.Fiber, q, _ Value) rt.Next {
			f.Mask()
			rt.ThenWith(f, rt.Unit(), func(f *rt.Fiber, unit, _ Value) rt.Next { return f.Repeat(rt.Return(unit)) })
			return queueOf(q).Shutdown(f)
		}),

		"zio.Enqueue#offer": offer,
		"zio.Hub#publish":   offer,
		"zio.Enqueue#offerAll": op(func(f *rt.Fiber, q, items Value) rt.Next {
			return queueOf(q).OfferAll(f, collection.ItemsOf(vm.ThreadOf(f), items), collection.Chunk)
		}),

		"zio.Dequeue#take": op(func(f *rt.Fiber, q, _ Value) rt.Next { return queueOf(q).Take(f) }),
		"zio.Dequeue#poll": op(func(f *rt.Fiber, q, _ Value) rt.Next { return queueOf(q).TakeUpTo(f, 1, headOption) }),
		"zio.Dequeue#takeUpTo": op(func(f *rt.Fiber, q, limit Value) rt.Next {
			return queueOf(q).TakeUpTo(f, vm.ThreadOf(f).Int(limit), collection.Chunk)
		}),
	}
}

func maker[Made any](construct func(*rt.Fiber, int, rt.Overflow) Made, overflow rt.Overflow) *rt.Op {
	return op(func(f *rt.Fiber, requested, _ Value) rt.Next {
		t := vm.ThreadOf(f)
		capacity := t.Int(t.Force(requested))
		if capacity <= 0 {
			t.Throw("java.lang.IllegalArgumentException", "requirement failed")
		}
		return rt.Return(rt.Of(construct(f, capacity, overflow)))
	})
}

func queueOf(receiver Value) *rt.Queue {
	switch end := receiver.Ref().(type) {
	case *rt.Hub:
		return &end.Queue
	case *rt.Subscription:
		return &end.Queue
	default:
		return end.(*rt.Queue)
	}
}

func headOption(items []Value) Value {
	if len(items) == 0 {
		return core.None()
	}
	return core.Some(items[0])
}
