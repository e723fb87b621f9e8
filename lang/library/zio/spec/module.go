// Package spec is the built-in library's test framework: package zio.test.
package spec

import (
	"embed"

	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
)

//go:embed *.z
var sources embed.FS

// Module returns the declarations of package zio.test, and the Go behind them.
func Module() vm.Module {
	return vm.Module{Sources: sources, Natives: vm.Natives{
		"zio.test.Runner.visible": func(t *vm.Thread, lines vm.Value) vm.Value {
			return vm.String(source.VisibleLines(vm.Printable(t.Show(lines))))
		},
		"zio.test.Spec.here": func(t *vm.Thread) vm.Value {
			origin, _ := t.Sites.Origin(t.Fiber.Site())
			return vm.String(origin.Span.String())
		},
	}}
}
