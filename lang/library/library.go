// Package library lists the modules of the built-in library.
package library

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/java"
	"zrepl/lang/library/scala/collection"
	"zrepl/lang/library/scala/core"
	"zrepl/lang/library/scala/core/number"
	"zrepl/lang/library/scala/core/text"
	"zrepl/lang/library/zio/concurrent"
	"zrepl/lang/library/zio/config"
	"zrepl/lang/library/zio/effect"
	"zrepl/lang/library/zio/layer"
	"zrepl/lang/library/zio/metrics"
	"zrepl/lang/library/zio/schedule"
	"zrepl/lang/library/zio/service"
	"zrepl/lang/library/zio/spec"
	"zrepl/lang/library/zio/stm"
	"zrepl/lang/library/zio/stream"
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
		config.Module(),
		metrics.Module(),
		stream.Module(),
		spec.Module(),
		java.Module(),
	}
}
