package layer

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// sharing holds the layers that one build has started, so that each is made once.
type sharing struct{ layers map[Value]*started }

// started is a layer that has been asked for, with the scope of its resources and the promise of its services.
type started struct {
	scope     *rt.Scope
	result    *rt.Promise
	borrowers int
	claimed   bool
}

func (s *sharing) borrow(f *rt.Fiber, layer Value) *started {
	f.Touch(rt.Wrote, s)
	found, known := s.layers[layer]
	if !known {
		found = rt.Announce(f, &started{scope: rt.Announce(f, &rt.Scope{}), result: f.NewPromise(Value{})})
		s.layers[layer] = found
	}
	f.Touch(rt.Wrote, found)
	found.borrowers++
	return found
}

// claim reports whether the caller is the first, and so must make the layer.
func (s *started) claim(f *rt.Fiber) (isFirst bool) {
	f.Touch(rt.Wrote, s)
	isFirst, s.claimed = !s.claimed, true
	return isFirst
}

// giveBack reports whether that was the last borrower.
func (s *started) giveBack(f *rt.Fiber) bool {
	f.Touch(rt.Wrote, s)
	s.borrowers--
	return s.borrowers == 0
}

func sharingNatives() vm.Natives {
	return vm.Natives{
		"zio.ZLayer.Shared.make": step(func(t *vm.Thread, _, _ Value) rt.Next {
			return rt.Return(rt.Of(rt.Announce(t.Fiber, &sharing{map[Value]*started{}})))
		}),
		"zio.ZLayer.Shared#borrow":    func(t *vm.Thread, s, layer Value) Value { return rt.Of(s.Ref().(*sharing).borrow(t.Fiber, layer)) },
		"zio.ZLayer.Started#scope":    func(_ *vm.Thread, s Value) Value { return rt.Of(s.Ref().(*started).scope) },
		"zio.ZLayer.Started#result":   func(_ *vm.Thread, s Value) Value { return rt.Of(s.Ref().(*started).result) },
		"zio.ZLayer.Started#claim":    func(t *vm.Thread, s Value) Value { return rt.Bool(s.Ref().(*started).claim(t.Fiber)) },
		"zio.ZLayer.Started#giveBack": func(t *vm.Thread, s Value) Value { return rt.Bool(s.Ref().(*started).giveBack(t.Fiber)) },
	}
}
