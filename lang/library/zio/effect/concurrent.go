package effect

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	rt "zrepl/runtime"
)

// concurrentNatives are the races and the parallel operators.
func concurrentNatives() vm.Natives {
	return vm.Natives{
		"zio.ZIO#race":      rt.OpRace,
		"zio.ZIO#raceFirst": rt.OpRaceFirst,
		"zio.ZIO#raceWith": func(t *vm.Thread, left, right, leftDone, rightDone Value) *rt.Effect {
			return rt.RaceWith(t.Fiber.Site(), t.Effect(left), right, leftDone, rightDone)
		},
		"zio.ZIO#raceTimer": rt.OpTimeout,
		"zio.ZIO.isExpiry":  func(_ *vm.Thread, result Value) Value { return rt.Bool(result == rt.Expired()) },
		"zio.ZIO.contest":   rt.OpRaceAll,

		"zio.ZIO#zipWithPar": func(t *vm.Thread, left, right, combine Value) *rt.Effect {
			return rt.ZipWithPar(t.Fiber.Site(), t.Effect(left), right, combine)
		},
		"zio.ZIO.inParallel":        rt.OpForeachPar,
		"zio.ZIO.inParallelDiscard": rt.OpForeachParDiscard,
		"zio.ZIO.checkedLimit":      func(t *vm.Thread, limit Value) Value { return rt.Int(t.Int(limit)) },

		"zio.ZIO.pack":   func(t *vm.Thread, items Value) Value { return rt.Of(&rt.Values{Items: collection.ItemsOf(t, items)}) },
		"zio.ZIO.unpack": func(_ *vm.Thread, items Value) Value { return rt.Of((*vm.ArraySeq)(items.Ref().(*rt.Values))) },
	}
}
