package layer

import (
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

var opService = &rt.Op{Perform: func(f *rt.Fiber, tag, _ Value) rt.Next {
	t := vm.ThreadOf(f)
	return rt.Return(Current(t).lookUp(t, tagOf(tag)))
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
		"zio.ZEnvironment#prune":      prune,
		"zio.ZEnvironment#addedSince": addedSince,
		"zio.ZEnvironment#size":       func(t *vm.Thread, self Value) Value { return rt.Int(len(asEnvironment(t, self).services)) },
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
			for part := range partsOf(wanted) {
				found = found.with(service{part, env.lookUp(t, part)})
			}
			return rt.Return(rt.Of(found))
		}),
		"zio.ZIO.wholeEnvironment": step(func(t *vm.Thread, _, _ Value) rt.Next { return rt.Return(rt.Of(Current(t))) }),
	}
}

// isOpen reports whether a type may stand for more services than it names, as an intersection with a type parameter does.
func isOpen(tag *vm.Tag) bool { return tag == nil || tag.Class == nil }

// prune keeps the services that are of one of the types in an intersection.
func prune(t *vm.Thread, self, tag Value) Value {
	wanted := slices.Collect(partsOf(tagOf(tag)))
	if len(wanted) == 0 {
		return self
	}
	return rt.Of(&Environment{services: slices.DeleteFunc(slices.Clone(asEnvironment(t, self).services), func(s service) bool {
		return !slices.ContainsFunc(wanted, func(part *vm.Tag) bool { return s.fit(t, part) != noFit })
	})})
}

// addedSince leaves out the first services, for as long as an older environment has equal ones in the same order.
func addedSince(t *vm.Thread, self, older Value) Value {
	added := asEnvironment(t, self).services
	for _, old := range asEnvironment(t, older).services {
		if len(added) > 0 && old.givesWayTo(added[0]) && t.Equal(old.value, added[0].value) {
			added = added[1:]
		}
	}
	return rt.Of(&Environment{services: added})
}
