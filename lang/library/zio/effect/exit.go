package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// asExit returns the exit that an argument must be.
func asExit(t *vm.Thread, arg Value) *rt.Exit { return vm.As[*rt.Exit](t, arg, "an Exit") }

func exitNatives() vm.Natives {
	result := func(t *vm.Thread, exit Value) Value { return asExit(t, exit).Result() }
	cause := func(t *vm.Thread, exit Value) Value { return rt.Of(asExit(t, exit).Cause()) }
	success := func(_ *vm.Thread, value Value) Value { return rt.Of(rt.Success(value)) }
	failure := func(t *vm.Thread, cause Value) Value { return rt.Of(rt.Failure(asCause(t, cause))) }
	return vm.Natives{
		"zio.Exit.Success.new":   success,
		"zio.Exit.Failure.new":   failure,
		"zio.ZIO.ready":          success,
		"zio.ZIO.refailCause":    failure,
		"zio.Exit.Success#value": result,
		"zio.Exit.Failure#cause": cause,
		"zio.Exit#result":        result,
		"zio.Exit#failure":       cause,
		"zio.Exit#isSuccess":     func(t *vm.Thread, exit Value) Value { return rt.Bool(asExit(t, exit).Cause() == nil) },
		"zio.Exit#toString":      func(t *vm.Thread, exit Value) Value { return vm.String(showExit(t, asExit(t, exit))) },
	}
}

func exitClass(exit Value) string {
	if exit.Ref().(*rt.Exit).Cause() == nil {
		return "zio.Exit.Success"
	}
	return "zio.Exit.Failure"
}
