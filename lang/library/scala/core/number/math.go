package number

import (
	"math"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func addMath(natives vm.Natives) {
	for name, f := range map[string]func(float64) float64{
		"sqrt": math.Sqrt, "cbrt": cbrt, "floor": math.Floor, "ceil": math.Ceil, "rint": math.RoundToEven,
		"exp": exp, "expm1": math.Expm1, "log": log, "log10": log10, "log1p": math.Log1p,
		"sin":  trigonometric(math.Sin, func(sin, _ wide) wide { return sin }),
		"cos":  trigonometric(math.Cos, func(_, cos wide) wide { return cos }),
		"tan":  trigonometric(math.Tan, wide.over),
		"asin": asin, "acos": acos, "sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
	} {
		natives["scala.math."+name] = func(t *vm.Thread, x Value) Value { return rt.Double(f(t.Double(x))) }
	}
	for name, f := range map[string]func(x, y float64) float64{
		"pow": pow, "hypot": hypot, "atan2": atan2,
		"copySign": math.Copysign, "nextAfter": math.Nextafter, "IEEEremainder": math.Remainder,
	} {
		natives["scala.math."+name] = func(t *vm.Thread, x, y Value) Value { return rt.Double(f(t.Double(x), t.Double(y))) }
	}
}
