// Package library lists the modules of the built-in library.
package library

import (
	"zrepl/lang/eval/library/collection"
	"zrepl/lang/eval/library/concurrent"
	"zrepl/lang/eval/library/core"
	"zrepl/lang/eval/library/core/number"
	"zrepl/lang/eval/library/core/text"
	"zrepl/lang/eval/library/effect"
	"zrepl/lang/eval/library/jvm"
	"zrepl/lang/eval/library/layer"
	"zrepl/lang/eval/library/schedule"
	"zrepl/lang/eval/library/service"
	"zrepl/lang/eval/library/spec"
	"zrepl/lang/eval/library/stm"
	"zrepl/lang/eval/vm"
)

// Modules returns every module.
func Modules() []vm.Module {
	return []vm.Module{
		core.Module(),
		number.Module(),
		text.Module(),
		collection.Module(),
		effect.Module(),
		concurrent.Module(),
		layer.Module(),
		stm.Module(),
		service.Module(),
		schedule.Module(),
		spec.Module(),
		jvm.Module(),
	}
}
