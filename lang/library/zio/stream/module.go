// Package stream is the built-in library's package zio.stream: channels, and the streams, sinks and pipelines made of them.
package stream

import (
	"embed"

	"zrepl/lang/eval/vm"
)

//go:embed *.z
var sources embed.FS

// Module returns the declarations of package zio.stream, and the Go behind them.
func Module() vm.Module {
	return vm.Module{Sources: sources, Natives: siteNatives()}
}
