// Package java is the part of the built-in library that stands in for the JVM's own: dates, threads, atomics and files.
package java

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

// Module returns the declarations of the JVM's classes, and the Go behind them.
func Module() vm.Module {
	natives := calendarNatives()
	maps.Copy(natives, monitorNatives())
	maps.Copy(natives, threadPoolNatives())
	maps.Copy(natives, zoneNatives())
	maps.Copy(natives, hashTableNatives())
	maps.Copy(natives, diskNatives())
	maps.Copy(natives, digestNatives())
	maps.Copy(natives, base64Natives())
	return vm.Module{Sources: sources, Natives: natives, Types: []vm.Type{
		{Sample: (*Monitor)(nil), Class: "java.util.concurrent.Monitor"},
		{Sample: (*rt.ThreadPool)(nil), Class: "java.util.concurrent.ThreadPoolExecutor.Gauge"},
		{Sample: (*buckets)(nil), Class: "java.util.Buckets"},
		{Sample: (*cursor)(nil), Class: "java.util.Cursor"},
		{Sample: (*descriptor)(nil), Class: "java.io.Descriptor"},
	}}
}
