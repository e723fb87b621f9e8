// Package layer is the built-in library's dependency injection: environments, layers and runtimes.
package layer

import (
	"cmp"
	"embed"
	"maps"
	"slices"

	"zrepl/lang/eval/library/collection"
	"zrepl/lang/eval/library/core"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = rt.Value

// Module returns the declarations of ZEnvironment, ZLayer and Runtime, and the Go behind them.
func Module() vm.Module {
	natives := environmentNatives()
	maps.Copy(natives, wiringNatives())
	maps.Copy(natives, sharingNatives())
	maps.Copy(natives, runtimeNatives())
	return vm.Module{Sources: sources, Natives: natives, Types: []vm.Type{
		{Sample: (*Environment)(nil), Class: "zio.ZEnvironment"},
		{Sample: (*build)(nil), Class: "zio.ZLayer.Build"},
		{Sample: (*sharing)(nil), Class: "zio.ZLayer.Shared"},
		{Sample: (*started)(nil), Class: "zio.ZLayer.Started"},
	}}
}

// step makes the operation whose body needs the thread.
func step(perform func(t *vm.Thread, a, b Value) rt.Next) *rt.Op {
	return &rt.Op{Perform: func(f *rt.Fiber, a, b Value) rt.Next { return perform(vm.ThreadOf(f), a, b) }}
}

var opService = &rt.Op{Perform: func(f *rt.Fiber, tag, _ Value) rt.Next {
	t := vm.ThreadOf(f)
	return Current(t).lookUp(t, tagOf(tag))
}}

func environmentNatives() vm.Natives {
	return vm.Natives{
		"zio.ZEnvironment.empty": func(*vm.Thread) Value { return rt.Of(&Environment{}) },
		"zio.ZEnvironment#add": func(t *vm.Thread, self, value, tag Value) Value {
			return rt.Of(asEnvironment(t, self).with(service{tagOf(tag), value}))
		},
		"zio.ZEnvironment#unionAll": func(t *vm.Thread, self, that Value) Value {
			return rt.Of(asEnvironment(t, self).with(asEnvironment(t, that).services...))
		},
		"zio.ZEnvironment#get": func(t *vm.Thread, self, tag Value) Value { return asEnvironment(t, self).get(t, tagOf(tag)) },
		"zio.ZEnvironment#getDynamic": func(t *vm.Thread, self, tag Value) Value {
			found, fit := asEnvironment(t, self).find(t, tagOf(tag))
			return core.Option(found.value, fit != noFit)
		},
		"zio.ZEnvironment#prune": prune,
		"zio.ZEnvironment#size":  func(t *vm.Thread, self Value) Value { return rt.Int(len(asEnvironment(t, self).services)) },
		"zio.ZEnvironment#values": func(t *vm.Thread, self Value) Value {
			var values []Value
			for _, s := range asEnvironment(t, self).services {
				values = append(values, s.value)
			}
			return collection.List(values)
		},
		"zio.ZEnvironment#toString": func(t *vm.Thread, self Value) Value { return vm.String(asEnvironment(t, self).show(t)) },
		"zio.ZEnvironment#install": func(t *vm.Thread, self Value) Value {
			asEnvironment(t, self).install(t.Fiber)
			return rt.Unit()
		},
		"zio.ZEnvironment#around": step(func(t *vm.Thread, self, body Value) rt.Next {
			return asEnvironment(t, self).provide(t.Fiber, body)
		}),

		"zio.ZIO.service": opService,
		"zio.ZIO.environment": step(func(t *vm.Thread, tag, _ Value) rt.Next {
			env, wanted := Current(t), tagOf(tag)
			found := &Environment{}
			if isOpen(wanted) {
				found = env.with(service{value: rt.Of(t.Fiber.Scope())})
			}
			return env.lookUpAll(t, slices.Collect(partsOf(wanted)), found)
		}),
		"zio.ZIO.wholeEnvironment": step(func(t *vm.Thread, _, _ Value) rt.Next { return rt.Return(rt.Of(Current(t))) }),
	}
}

// isOpen reports whether a type may stand for more services than it names, as an intersection with a type parameter does.
func isOpen(tag *vm.Tag) bool { return tag == nil || tag.Class == nil }

func prune(t *vm.Thread, self, tag Value) Value {
	if isOpen(tagOf(tag)) {
		return self
	}
	pruned := &Environment{}
	for part := range partsOf(tagOf(tag)) {
		pruned = pruned.with(service{part, asEnvironment(t, self).get(t, part)})
	}
	return rt.Of(pruned)
}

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
