// Package effect is the built-in library's ZIO: effects, fibers, and what they share.
package effect

import (
	"embed"
	"maps"
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = rt.Value

// Module returns the declarations of package zio, and the Go behind them.
func Module() vm.Module {
	natives := vm.Natives{}
	for _, topic := range []vm.Natives{
		causeNatives(), exitNatives(), fiberIDNatives(), traceNatives(), operatorNatives(), loopNatives(), durationNatives(),
		primitiveNatives(), finalizerNatives(), fiberNatives(), concurrentNatives(), waitingNatives(),
		refNatives(), fiberRefNatives(), executorNatives(), supervisorNatives(),
	} {
		maps.Copy(natives, topic)
	}
	return vm.Module{Sources: sources, Natives: natives, Types: []vm.Type{
		{Sample: (*rt.FiberID)(nil), Variant: fiberIDClass},
		{Sample: (*rt.Trace)(nil), Class: "zio.StackTrace"},
		{Sample: time.Duration(0), Class: "java.time.Duration"},
		{Sample: (*longDuration)(nil), Class: "java.time.Duration"},
		{Sample: (*rt.Effect)(nil), Class: "zio.ZIO"},
		{Sample: (*rt.Exit)(nil), Variant: exitClass},
		{Sample: (*rt.Cause)(nil), Variant: causeClass},
		{Sample: (*rt.Fiber)(nil), Class: "zio.Fiber.Runtime"},
		{Sample: (*rt.Restorer)(nil), Class: "zio.ZIO.InterruptibilityRestorer"},
		{Sample: (*rt.Scope)(nil), Class: "zio.Scope.Closeable"},
		{Sample: (*rt.Promise)(nil), Class: "zio.Promise"},
		{Sample: (*rt.Callback)(nil), Class: "zio.ZIO.Callback"},
		{Sample: (*rt.Ref)(nil), Class: "zio.Ref.Atomic"},
		{Sample: (*rt.FiberRef)(nil), Class: "zio.FiberRef.Slot"},
		{Sample: (*rt.Submission)(nil), Class: "zio.Dispatcher.Submission"},
		{Sample: (*rt.Bindings)(nil), Class: "zio.FiberRefs"},
	}}
}
