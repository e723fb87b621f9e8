// Package spec is the built-in library's test framework: package zio.test.
package spec

import (
	"embed"
	"maps"

	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Module returns the declarations of package zio.test, and the Go behind them.
func Module() vm.Module {
	natives := vm.Natives{
		"zio.test.Runner.fork": rt.OpForkTest,
		"zio.test.Runner.visible": func(t *vm.Thread, lines vm.Value) vm.Value {
			return vm.String(source.VisibleLines(vm.Printable(t.Show(lines))))
		},
		"zio.test.TestClock.newAlarm": &rt.Op{Perform: func(f *rt.Fiber, _, _ vm.Value) rt.Next {
			alarm := f.NewPromise(vm.Value{})
			alarm.IsAlarm = true
			return rt.Return(rt.Of(alarm))
		}},
		"zio.test.ZTest.fork": &rt.Op{Perform: func(f *rt.Fiber, body, outcome vm.Value) rt.Next {
			daemon := f.SpawnAs(rt.RoleTest, body.Effect(), nil)
			outcome.Ref().(*rt.Promise).Source = daemon
			return rt.Return(rt.Of(daemon))
		}},
		"zio.test.ZTest.isChildless":       func(t *vm.Thread) vm.Value { return rt.Bool(len(t.Fiber.LiveChildren()) == 0) },
		"zio.test.TestServices.awaitQuiet": rt.OpAwaitQuiet,
		"zio.test.TestServices.fellows":    fellows,
		"zio.test.Spec.here": func(t *vm.Thread) vm.Value {
			origin, _ := t.Sites.Origin(t.Fiber.Site())
			return vm.String(origin.Span.FileLine())
		},
	}
	maps.Copy(natives, hostNatives())
	return vm.Module{Sources: sources, Natives: natives}
}

// fellows returns the other live fibers in which a FiberRef holds what it holds in the caller.
func fellows(t *vm.Thread, slot vm.Value) vm.Value {
	group := slot.Ref().(*rt.FiberRef)
	found := &vm.ArraySeq{}
	for live := t.Fiber.Scheduler().LiveRoots(); len(live) > 0; live = append(live[1:], live[0].LiveChildren()...) {
		if f := live[0]; f != t.Fiber && f.Get(group).Ref() == t.Fiber.Get(group).Ref() {
			found.Items = append(found.Items, rt.Of(f))
		}
	}
	return rt.Of(found)
}
