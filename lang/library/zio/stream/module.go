// Package stream is the built-in library's package zio.stream: channels, and the streams, sinks and pipelines made of them.
package stream

import (
	"embed"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Module returns the declarations of package zio.stream, and the Go behind them.
func Module() vm.Module {
	natives := siteNatives()
	natives["zio.stream.Workers.forkIn"] = rt.OpForkWorkerIn
	return vm.Module{Sources: sources, Natives: natives}
}
