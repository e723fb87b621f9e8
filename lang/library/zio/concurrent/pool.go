package concurrent

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func poolNatives() vm.Natives {
	return vm.Natives{
		"zio.Loans.here": func(t *vm.Thread) Value { return rt.Int(int(t.Fiber.Site())) },
		"zio.Loans.keep": func(t *vm.Thread, idle, site Value) Value {
			idle.Ref().(*rt.Queue).KeepLoans(rt.Site(t.Int(site)))
			return rt.Unit()
		},
		"zio.Loans.open": func(t *vm.Thread, idle, item, borrower Value) Value {
			idle.Ref().(*rt.Queue).Loans().Open(item.Ref(), borrower.Ref().(*rt.Fiber), t.Fiber.ID().Site)
			return rt.Unit()
		},
		"zio.Loans.close": func(_ *vm.Thread, idle, item Value) Value {
			idle.Ref().(*rt.Queue).Loans().Close(item.Ref())
			return rt.Unit()
		},
	}
}
