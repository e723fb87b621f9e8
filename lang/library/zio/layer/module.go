// Package layer is the built-in library's dependency injection: environments, layers and runtimes.
package layer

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

// Module returns the declarations of ZEnvironment, ZLayer and Runtime, and the Go behind them.
func Module() vm.Module {
	natives := environmentNatives()
	maps.Copy(natives, sharingNatives())
	maps.Copy(natives, tagNatives())
	maps.Copy(natives, runtimeNatives())
	return vm.Module{Sources: sources, Natives: natives, Types: []vm.Type{
		{Sample: (*Environment)(nil), Class: "zio.ZEnvironment"},
		{Sample: (*sharing)(nil), Class: "zio.ZLayer.Shared"},
		{Sample: (*started)(nil), Class: "zio.ZLayer.Started"},
	}}
}

// step makes the operation whose body needs the thread.
func step(perform func(t *vm.Thread, a, b Value) rt.Next) *rt.Op {
	return &rt.Op{Perform: func(f *rt.Fiber, a, b Value) rt.Next { return perform(vm.ThreadOf(f), a, b) }}
}
