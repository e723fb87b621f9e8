package layer

import (
	"cmp"
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	rt "zrepl/runtime"
)

func wiringNatives() vm.Natives {
	return vm.Natives{
		"zio.ZLayer.Build.all": func(t *vm.Thread, layers, outer, remainder Value) Value {
			env, _ := outer.Ref().(*Environment)
			return newWiring(t.Fiber, t.Items(layers), env, tagOf(remainder)).list(func(*build) bool { return true })
		},
		"zio.ZLayer.Build#layer":    func(_ *vm.Thread, b Value) Value { return asBuild(b).layer },
		"zio.ZLayer.Build#scope":    func(_ *vm.Thread, b Value) Value { return rt.Of(asBuild(b).scope) },
		"zio.ZLayer.Build#released": func(_ *vm.Thread, b Value) Value { return rt.Of(asBuild(b).released) },
		"zio.ZLayer.Build#input":    func(_ *vm.Thread, b Value) Value { return rt.Of(&Environment{pending: asBuild(b)}) },
		"zio.ZLayer.Build#outputs":  func(_ *vm.Thread, b Value) Value { return rt.Of(asBuild(b).wiring.built) },
		"zio.ZLayer.Build#users":    func(_ *vm.Thread, b Value) Value { return asBuild(b).wiring.list(asBuild(b).isUsedBy) },
		"zio.ZLayer.Build#fail": func(t *vm.Thread, b, cause Value) Value {
			asBuild(b).wiring.fail(t.Fiber, cause)
			return rt.Unit()
		},
		"zio.ZLayer.Build#firstFailure": func(t *vm.Thread, b, otherwise Value) Value {
			t.Fiber.Touch(rt.Read, &asBuild(b).wiring.failure)
			return cmp.Or(asBuild(b).wiring.failure, otherwise)
		},
		"zio.ZLayer.Build#finish": step(func(t *vm.Thread, b, output Value) rt.Next {
			asBuild(b).finish(t, asEnvironment(t, output))
			return rt.Return(rt.Unit())
		}),
		"zio.ZLayer.prepare": func(_ *vm.Thread, code, input, output Value) *rt.Effect {
			return rt.Do(func(f *rt.Fiber) rt.Next { return prepare(vm.ThreadOf(f), code, tagOf(input), tagOf(output)) })
		},
		"zio.ZLayer.signature": signature,
		"zio.ZLayer.call":      func(t *vm.Thread, fn, args Value) Value { return t.Apply(fn, t.Items(args)...) },
	}
}

func asBuild(v Value) *build { return v.Ref().(*build) }

// signature lists the types of a function's parameters and then that of its result.
func signature(t *vm.Thread, fn, tag Value) Value {
	arity, isFunction := vm.Arity(fn)
	if !isFunction {
		t.Mismatch("a function", fn)
	}
	types := make([]Value, arity+1)
	if known := tagOf(tag); known != nil && len(known.Args) == len(types) {
		for i, arg := range known.Args {
			if arg != nil {
				types[i] = rt.Of(arg)
			}
		}
	}
	if arity > 1 && slices.ContainsFunc(types[:arity], Value.IsNull) {
		t.Stop(vm.Unsupported, "zrepl cannot tell the types of this function's parameters", "write them out, as in (db: Database, log: Logger) => ...")
	}
	return collection.List(types)
}
