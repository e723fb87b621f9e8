// Package concurrent is the part of the built-in library through which fibers pass items and take turns.
package concurrent

import (
	"embed"
	"maps"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = rt.Value

// Module returns the declarations of queues, hubs, pools, semaphores and locks, and the Go behind them.
func Module() vm.Module {
	natives := queueNatives()
	maps.Copy(natives, semaphoreNatives())
	maps.Copy(natives, poolNatives())
	natives["zio.concurrent.Verdict.assume"] = func(t *vm.Thread, clause Value) Value {
		t.Fiber.Emit(rt.Event{Kind: rt.Assumed, Text: t.Text(clause)})
		return rt.Unit()
	}
	return vm.Module{Sources: sources, Natives: natives, Types: []vm.Type{
		{Sample: (*rt.Queue)(nil), Class: "zio.Queue"},
		{Sample: (*rt.Hub)(nil), Class: "zio.Hub"},
		{Sample: (*rt.Subscription)(nil), Class: "zio.Dequeue"},
		{Sample: (*rt.Semaphore)(nil), Class: "zio.Semaphore"},
		{Sample: (*rt.Claim)(nil), Class: "zio.Semaphore.Claim"},
	}}
}

func op(perform func(f *rt.Fiber, a, b Value) rt.Next) *rt.Op { return &rt.Op{Perform: perform} }
