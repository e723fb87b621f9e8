// Package schedule is the built-in library's Schedule, with the operators that repeat and retry by one.
//
// The commonest schedules are written in Go, and the others in the language, with make or pure.
package schedule

import (
	"embed"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = rt.Value

// Module returns the declarations, and the Go behind them.
func Module() vm.Module {
	const class = "zio.Schedule.Native"
	return vm.Module{Sources: sources, Natives: natives(), Types: []vm.Type{
		{Sample: (*step)(nil), Class: "zio.Schedule.Step"},
		{Sample: (*made)(nil), Class: class},
		{Sample: (*pure)(nil), Class: class},
		{Sample: (*counter)(nil), Class: class},
		{Sample: (*gate)(nil), Class: class},
		{Sample: (*pair)(nil), Class: class},
	}}
}

func natives() vm.Natives {
	return vm.Natives{
		"zio.Schedule.Step#now":    func(_ *vm.Thread, s Value) Value { return asStep(s).now },
		"zio.Schedule.Step#offset": func(_ *vm.Thread, s Value) Value { return asStep(s).offset },
		"zio.Schedule.Step#in":     func(_ *vm.Thread, s Value) Value { return asStep(s).in },
		"zio.Schedule.Step#state":  func(_ *vm.Thread, s Value) Value { return asStep(s).state },
		"zio.Schedule.Step#out":    func(_ *vm.Thread, s Value) Value { return asStep(s).out },
		"zio.Schedule.Step#plan":   func(_ *vm.Thread, s Value) Value { return asStep(s).plan },
		"zio.Schedule.Step#isDone": func(_ *vm.Thread, s Value) Value { return rt.Bool(asStep(s).isDone()) },
		"zio.Schedule.Step#result": func(_ *vm.Thread, s, state, out, plan Value) Value {
			return rt.Of(&step{asStep(s).now, asStep(s).in, asStep(s).offset, state, out, plan})
		},
		"zio.Schedule.tick": func(_ *vm.Thread, now, offset, in, state Value) Value {
			return rt.Of(&step{now: now, offset: offset, in: in, state: state})
		},
		"zio.Schedule.take": opTake,

		"zio.Schedule.Native#initial": func(t *vm.Thread, self Value) Value { return self.Ref().(schedule).initial(t) },
		"zio.Schedule.make":           func(_ *vm.Thread, start, stepper Value) Value { return rt.Of(&made{start, stepper}) },
		"zio.Schedule.pure":           func(_ *vm.Thread, start, stepper Value) Value { return rt.Of(&pure{made{start, stepper}}) },
		"zio.Schedule.counter":        func(t *vm.Thread, times, pause Value) Value { return rt.Of(&counter{t.Long(times), pause}) },
		"zio.Schedule.recurWhile":     func(_ *vm.Thread, test Value) Value { return rt.Of(&gate{test}) },
		"zio.Schedule.both":           pairing(false),
		"zio.Schedule.oneOf":          pairing(true),
	}
}
