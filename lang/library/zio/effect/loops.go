package effect

import (
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

func loopNatives() vm.Natives {
	return vm.Natives{
		"zio.ZIO#forever": opForever,
		"zio.ZIO#repeatN": opRepeatN,
		"zio.ZIO.iterate": func(_ *vm.Thread, initial, goesOn, body Value) *rt.Effect {
			return opIterate.Of(initial, rt.Of(&iteration{goesOn, body}))
		},
		"zio.ZIO.traverse": traverse,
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

// loop makes the frame of a loop, whose body goes on with the latest value. The body receives the frame's
// handler, which it pushes again for as long as the loop lasts. As in ZIO, a loop gives its result in a step of its own.
//
//go:noinline
func loop(body func(f *rt.Fiber, again *rt.Handler, data, value Value) rt.Next) *rt.Handler {
	handler := &rt.Handler{Local: true}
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
			return f.Repeat(rt.Return(value))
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
			return f.Repeat(rt.Return(state))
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
	elements         vm.Iterator
	state, fn, merge Value
}

var traversing = loop(func(f *rt.Fiber, again *rt.Handler, data, value Value) rt.Next {
	pass := data.Ref().(*traversal)
	pass.state = f.Call2(pass.merge, pass.state, value)
	return pass.next(f, again)
})

func traverse(_ *vm.Thread, elements, zero, fn, merge Value) *rt.Effect {
	type operands struct{ elements, zero, fn, merge Value }
	return rt.DoWith(operands{elements, zero, fn, merge}, func(f *rt.Fiber, o operands) rt.Next {
		pass := &traversal{vm.ThreadOf(f).Iterate(f.Force(o.elements)), f.Force(o.zero), o.fn, o.merge}
		return pass.next(f, traversing)
	})
}

func (pass *traversal) next(f *rt.Fiber, again *rt.Handler) rt.Next {
	element, ok := pass.elements.Next(vm.ThreadOf(f))
	if !ok {
		return f.Repeat(rt.Return(pass.state))
	}
	f.Push(again, rt.Of(pass))
	return f.Continue2(pass.fn, pass.state, element)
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
