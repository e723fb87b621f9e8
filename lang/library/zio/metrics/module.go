// Package metrics is the part of the built-in library that keeps metrics in memory.
package metrics

import (
	"embed"

	"zrepl/lang/eval/vm"
)

//go:embed *.z
var sources embed.FS

// Module returns the declarations of package zio.metrics.
func Module() vm.Module { return vm.Module{Sources: sources} }
