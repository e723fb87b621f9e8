package stream

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// siteNatives lets a channel remember the operator of the user's that built it. Its effects are built much later, by
// library code that has no sites, and reports would otherwise blame whichever operator happened to run last.
func siteNatives() vm.Natives {
	return vm.Natives{
		"zio.stream.Site.here": func(t *vm.Thread) vm.Value { return rt.Int(int(t.Fiber.Site())) },
		"zio.stream.Site.moveTo": func(t *vm.Thread, site vm.Value) vm.Value {
			t.Fiber.MoveTo(rt.Site(site.Int()))
			return rt.Unit()
		},
	}
}
