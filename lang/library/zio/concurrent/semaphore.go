package concurrent

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

func semaphoreNatives() vm.Natives {
	return vm.Natives{
		"zio.Semaphore.unsafe.make": func(t *vm.Thread, permits Value) Value {
			return rt.Of(rt.NewSemaphore(t.Fiber, t.Long(permits)))
		},
		"zio.Semaphore#available": op(func(f *rt.Fiber, s, _ Value) rt.Next {
			return rt.Return(rt.Long(s.Ref().(*rt.Semaphore).Available(f)))
		}),
		"zio.Semaphore#awaiting": op(func(f *rt.Fiber, s, _ Value) rt.Next {
			return rt.Return(rt.Long(int64(s.Ref().(*rt.Semaphore).Awaiting(f))))
		}),
		"zio.Semaphore#withPermit": op(func(f *rt.Fiber, s, body Value) rt.Next {
			return s.Ref().(*rt.Semaphore).WithPermits(f, 1, vm.ThreadOf(f).Effect(body))
		}),
		"zio.Semaphore#holding": func(t *vm.Thread, s, permits, body Value) *rt.Effect {
			return opWithPermits.Of(rt.Of(&request{s.Ref().(*rt.Semaphore), t.Long(permits)}), t.Effect(body).Value())
		},
		"zio.Semaphore#claim": op(func(f *rt.Fiber, s, permits Value) rt.Next {
			return rt.Return(rt.Of(s.Ref().(*rt.Semaphore).Claim(f, permits.Long())))
		}),
		"zio.Semaphore#tryClaim": op(func(f *rt.Fiber, s, permits Value) rt.Next {
			semaphore := s.Ref().(*rt.Semaphore)
			if semaphore.Available(f) < permits.Long() {
				return rt.Return(core.None())
			}
			return rt.Return(core.Some(rt.Of(semaphore.Claim(f, permits.Long()))))
		}),
		"zio.Semaphore.Claim#await": op(func(_ *rt.Fiber, claim, _ Value) rt.Next { return claim.Ref().(*rt.Claim).Await() }),
		"zio.Semaphore.Claim#release": op(func(f *rt.Fiber, claim, _ Value) rt.Next {
			claim.Ref().(*rt.Claim).Release(f)
			return rt.Return(rt.Unit())
		}),
	}
}

type request struct {
	semaphore *rt.Semaphore
	permits   int64
}

var opWithPermits = op(func(f *rt.Fiber, wanted, body Value) rt.Next {
	r := wanted.Ref().(*request)
	return r.semaphore.WithPermits(f, r.permits, body.Effect())
})
