package effect

import (
	"slices"

	"zrepl/lang/eval/library/collection"
	"zrepl/lang/eval/library/core"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func loopNatives() vm.Natives {
	return vm.Natives{
		"zio.ZIO#forever": opForever,
		"zio.ZIO#repeatN": opRepeatN,
		"zio.ZIO.iterate": func(_ *vm.Thread, initial, goesOn, body Value) *rt.Effect {
			return opIterate.Of(initial, rt.Of(&iteration{goesOn, body}))
		},
		"zio.ZIO.foreach":        opForeach,
		"zio.ZIO.foreachDiscard": opForeachDiscard,
		"zio.ZIO.foldLeft": func(_ *vm.Thread, elements, zero, fn Value) *rt.Effect {
			return opFoldLeft.Of(vm.NewTuple(elements, zero), fn)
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

// loop makes the frame of a loop, whose body goes on with the latest value. The body receives the frame's
// handler, which it pushes again for as long as the loop lasts.
func loop(body func(f *rt.Fiber, again *rt.Handler, data, value Value) rt.Next) *rt.Handler {
	handler := new(rt.Handler)
	handler.OnValue = func(f *rt.Fiber, data, value Value) rt.Next { return body(f, handler, data, value) }
	return handler
}

var (
	repeatingForever = loop(func(f *rt.Fiber, again *rt.Handler, effect, _ Value) rt.Next {
		f.Push(again, effect)
		return rt.Run(effect.Effect())
	})
	opForever = &rt.Op{Perform: repeatingForever.OnValue}
)

// repetition is a repeatN in progress. Its count is a by-name operand until the first run has ended.
type repetition struct {
	effect *rt.Effect
	count  Value
}

var (
	repeating = loop(func(f *rt.Fiber, again *rt.Handler, data, value Value) rt.Next {
		r := data.Ref().(*repetition)
		if !r.count.Is(rt.KindInt) {
			r.count = rt.Int(vm.ThreadOf(f).Int(f.Force(r.count)))
		}
		if r.count.Int() <= 0 {
			return rt.Return(value)
		}
		r.count = rt.Int(r.count.Int() - 1)
		f.Push(again, data)
		return rt.Run(r.effect)
	})
	opRepeatN = &rt.Op{Perform: func(f *rt.Fiber, effect, count Value) rt.Next {
		f.Push(repeating, rt.Of(&repetition{effect.Effect(), count}))
		return rt.Run(effect.Effect())
	}}
)

type iteration struct{ goesOn, body Value }

var (
	iterating = loop(func(f *rt.Fiber, again *rt.Handler, data, state Value) rt.Next {
		t, functions := vm.ThreadOf(f), data.Ref().(*iteration)
		if !t.Bool(t.Apply(functions.goesOn, state)) {
			return rt.Return(state)
		}
		f.Push(again, data)
		return f.Continue(functions.body, state)
	})
	opIterate = &rt.Op{Perform: func(f *rt.Fiber, initial, functions Value) rt.Next {
		return iterating.OnValue(f, functions, f.Force(initial))
	}}
)

// traversal is a pass over a collection in progress.
type traversal struct {
	elements collection.Pass
	fn       Value
}

func startTraversal(f *rt.Fiber, source, fn Value) traversal {
	return traversal{collection.PassOver(vm.ThreadOf(f), source), fn}
}

// gathering is a traversal that keeps its results, for a collection like its source.
type gathering struct {
	traversal
	source  Value
	results []Value
}

var (
	discarding = loop(func(f *rt.Fiber, again *rt.Handler, data, _ Value) rt.Next {
		pass := data.Ref().(*traversal)
		element, ok := pass.elements.Next(vm.ThreadOf(f))
		if !ok {
			return rt.Return(rt.Unit())
		}
		f.Push(again, data)
		return f.Continue(pass.fn, element)
	})
	opForeachDiscard = &rt.Op{Perform: func(f *rt.Fiber, source, fn Value) rt.Next {
		return discarding.OnValue(f, rt.Of(new(startTraversal(f, f.Force(source), fn))), Value{})
	}}

	folding = loop(func(f *rt.Fiber, again *rt.Handler, data, state Value) rt.Next {
		pass := data.Ref().(*traversal)
		element, ok := pass.elements.Next(vm.ThreadOf(f))
		if !ok {
			return rt.Return(state)
		}
		f.Push(again, data)
		return f.Continue2(pass.fn, state, element)
	})
	opFoldLeft = &rt.Op{Perform: func(f *rt.Fiber, sourceAndZero, fn Value) rt.Next {
		operands := sourceAndZero.Ref().(*vm.Tuple).Items
		return folding.OnValue(f, rt.Of(new(startTraversal(f, f.Force(operands[0]), fn))), f.Force(operands[1]))
	}}

	collecting = loop(func(f *rt.Fiber, again *rt.Handler, data, value Value) rt.Next {
		pass := data.Ref().(*gathering)
		if size := len(pass.results); size == cap(pass.results) {
			pass.results = slices.Grow(pass.results, size+1) // Append would grow a long slice by a quarter at a time.
		}
		pass.results = append(pass.results, value)
		return pass.next(f, again)
	})
	opForeach = &rt.Op{Perform: func(f *rt.Fiber, source, fn Value) rt.Next {
		pass := &gathering{startTraversal(f, source, fn), source, collection.RoomFor(vm.ThreadOf(f), source)}
		return pass.next(f, collecting)
	}}
)

func (pass *gathering) next(f *rt.Fiber, again *rt.Handler) rt.Next {
	t := vm.ThreadOf(f)
	element, ok := pass.elements.Next(t)
	if !ok {
		return rt.Return(collection.Like(t, pass.source, pass.results))
	}
	collection.CheckSize(t, len(pass.results))
	f.Push(again, rt.Of(pass))
	return f.Continue(pass.fn, element)
}
