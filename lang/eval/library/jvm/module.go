// Package jvm is the part of the built-in library that stands in for the JVM's own: dates, threads, atomics and files.
package jvm

import (
	"embed"

	"zrepl/lang/eval/vm"
)

//go:embed *.z
var sources embed.FS

// Module returns the declarations of the JVM's classes, and the Go behind them.
func Module() vm.Module {
	return vm.Module{Sources: sources, Natives: calendarNatives()}
}
