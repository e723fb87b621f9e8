// Package schedule is the built-in library's Schedule, with the operators that repeat and retry by one.
package schedule

import (
	"embed"

	"zrepl/lang/eval/vm"
)

//go:embed *.z
var sources embed.FS

// Module returns the declarations, none of which needs Go.
func Module() vm.Module { return vm.Module{Sources: sources} }
