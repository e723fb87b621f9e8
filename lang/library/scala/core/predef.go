package core

import (
	"cmp"
	"runtime"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/slice"
	rt "zrepl/runtime"
)

func addPredef(natives vm.Natives) {
	Define(natives, "scala.Predef.", vm.Natives{
		"print":      printer(vm.Stdout, ""),
		"println":    printer(vm.Stdout, "\n"),
		"printError": printer(vm.Stderr, ""),
		"unsupported": func(t *vm.Thread, message, hint Value) Value {
			return t.Stop(vm.Unsupported, t.Text(message), t.Text(hint))
		},
	})
	natives["scala.sys.variables"] = func(t *vm.Thread) Value {
		pairs := make([]Value, len(t.World.Env))
		for i, variable := range t.World.Env {
			name, value, _ := strings.Cut(variable, "=")
			pairs[i] = vm.NewTuple(vm.String(name), vm.String(value))
		}
		return Seq(pairs)
	}
	natives["scala.sys.osName"] = func(*vm.Thread) Value {
		onTheJVM := map[string]string{"linux": "Linux", "darwin": "Mac OS X", "windows": "Windows"}
		return vm.String(cmp.Or(onTheJVM[runtime.GOOS], runtime.GOOS))
	}
	natives["scala.sys.resources"] = func(t *vm.Thread) Value { return Seq(slice.Map(t.World.Resources, vm.String)) }
	natives["scala.sys.arguments"] = (*vm.Thread).Args
	natives["scala.sys.halt"] = func(t *vm.Thread, status Value) Value { return t.Exit(t.Int(status)) }
	natives["java.lang.StackTraceElement.currentSite"] = func(t *vm.Thread) Value { return rt.Int(int(t.Fiber.Site())) }
	natives["java.lang.StackTraceElement.at"] = stackTraceElement
}

func printer(stream vm.Stream, ending string) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, v Value) Value {
		t.Print(stream, t.Show(v)+ending)
		return rt.Unit()
	}
}

// stackTraceElement returns the frame for a site, as an Option.
func stackTraceElement(t *vm.Thread, site Value) Value {
	origin, ok := t.Sites.Origin(rt.Site(site.Int()))
	if !ok {
		return None()
	}
	line, _ := origin.Span.Position()
	dot := strings.LastIndexByte(origin.Within, '.')
	class, method := origin.Within[:max(dot, 0)], origin.Within[dot+1:]
	return Some(t.Static("java.lang.StackTraceElement",
		vm.String(class), vm.String(method), vm.String(origin.Span.File.Name), rt.Int(line)))
}
