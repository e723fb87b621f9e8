package effect

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

func loopNatives() vm.Natives {
	return vm.Natives{
		"zio.ZIO#forever":  vm.Intrinsic{Form: ir.Forever},
		"zio.ZIO#repeatN":  vm.Intrinsic{Form: ir.RepeatN},
		"zio.ZIO.iterate":  vm.Intrinsic{Form: ir.Iterate},
		"zio.ZIO.traverse": vm.Intrinsic{Form: ir.Traverse, Native: vm.StartPass},
		"zio.ZIO.foldOver": vm.Intrinsic{Form: ir.FoldOver, Native: vm.StartPass},
		"zio.ZIO.gathering": func(t *vm.Thread, source Value) Value {
			return rt.Of(&gathering{source, collection.RoomFor(t, source)})
		},
		"zio.ZIO.gather": gather,
		"zio.ZIO.gathered": func(t *vm.Thread, all Value) Value {
			g := all.Ref().(*gathering)
			return collection.Like(t, g.source, g.results)
		},
		"zio.ZIO.rebuild": func(t *vm.Thread, model, elements Value) Value {
			return collection.Like(t, model, t.Items(elements))
		},
		"zio.ZIO.present": present,
	}
}

// present gathers the contents of some Options in a collection like model.
func present(t *vm.Thread, model, options Value) Value {
	contents := collection.RoomFor(t, options)
	for option := range collection.Each(t, options) {
		if content, isDefined := core.AsOption(t, option); isDefined {
			contents = append(contents, content)
		}
	}
	return collection.Like(t, model, contents)
}

// gathering holds the results of a traversal, for a collection like its source.
type gathering struct {
	source  Value
	results []Value
}

func gather(t *vm.Thread, all, result Value) Value {
	g := all.Ref().(*gathering)
	size := len(g.results)
	if collection.CheckSize(t, size); size == cap(g.results) {
		g.results = slices.Grow(g.results, size+1) // Append would grow a long slice by a quarter at a time.
	}
	g.results = append(g.results, result)
	return all
}
