package layer

import (
	"slices"
	"strings"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Environment holds services, which are found by type. Its services never change.
type Environment struct {
	services []service // oldest first; a newer one hides an older one of the same type
	// recalled has the lookups so far that went by class alone, since those always give the same.
	recalled []service
}

type service struct {
	tag   *vm.Tag
	value Value
}

// Current returns the environment of the running fiber.
func Current(t *vm.Thread) *Environment {
	if env, ok := t.Fiber.Get(rt.Services).Ref().(*Environment); ok {
		return env
	}
	return &Environment{}
}

func asEnvironment(t *vm.Thread, v Value) *Environment {
	return vm.As[*Environment](t, v, "a ZEnvironment")
}

// find returns the newest of the services that best fit a type.
func (e *Environment) find(t *vm.Thread, wanted *vm.Tag) (found service, best fit) {
	for _, s := range slices.Backward(e.services) {
		if own := s.fit(t, wanted); own > best {
			if found, best = s, own; best == certainFit {
				break
			}
		}
	}
	return found, best
}

// with returns e and some more services, without those of its own that they certainly replace.
func (e *Environment) with(more ...service) *Environment {
	kept := make([]service, 0, len(e.services)+len(more))
	for _, old := range e.services {
		if !slices.ContainsFunc(more, old.givesWayTo) {
			kept = append(kept, old)
		}
	}
	return &Environment{services: append(kept, more...)}
}

func (s service) givesWayTo(newer service) bool {
	return newer == s || newer.tag != nil && s.tag != nil && typeFit(newer.tag, s.tag) == certainFit && typeFit(s.tag, newer.tag) == certainFit
}

// get returns the service of a type.
func (e *Environment) get(t *vm.Thread, wanted *vm.Tag) Value {
	found, fit := e.find(t, wanted)
	switch {
	case fit != noFit:
		return found.value
	case isAmbient(wanted):
		return ambient(t, wanted)
	case wanted == nil: // As in ZIO, an empty environment has unit for Any.
		return rt.Unit()
	}
	held := "it is empty"
	if len(e.services) > 0 {
		held = "it holds " + strings.Join(e.names(t), ", ")
	}
	return t.Stop(vm.Mistake, "the environment has no service of type "+typeName(wanted)+"; "+held,
		"give the effect a layer that makes one, with provide")
}

// lookUp is get, but remembers what it finds.
func (e *Environment) lookUp(t *vm.Thread, wanted *vm.Tag) Value {
	byClass := wanted != nil && wanted.Class != nil && len(wanted.Args) == 0 && wanted.Alias == ""
	for i := 0; byClass && i < len(e.recalled); i++ {
		if e.recalled[i].tag.Class == wanted.Class {
			return e.recalled[i].value
		}
	}
	if isAmbient(wanted) {
		return ambient(t, wanted)
	}
	if found, fit := e.find(t, wanted); fit != noFit {
		if byClass {
			e.recalled = append(e.recalled, service{wanted, found.value})
		}
		return found.value
	}
	return e.get(t, wanted)
}

// isAmbient reports whether a type is that of a service which every fiber has, outside its Environment.
func isAmbient(tag *vm.Tag) bool {
	return tag != nil && tag.Class != nil && (tag.Class.Name == "zio.Scope" || tag.Class.Name == "zio.ZIOAppArgs")
}

func ambient(t *vm.Thread, tag *vm.Tag) Value {
	if tag.Class.Name == "zio.Scope" {
		return rt.Of(t.Fiber.Scope())
	}
	return t.Static("zio.ZIOAppArgs.present")
}

// split takes out the newest Scope, which the runtime keeps apart from the other services. It is null if there is none.
func (e *Environment) split() (scope, others Value) {
	for _, s := range slices.Backward(e.services) {
		if s.isScope() {
			return s.value, rt.Of(&Environment{services: slices.DeleteFunc(slices.Clone(e.services), service.isScope)})
		}
	}
	return Value{}, rt.Of(e)
}

func (s service) isScope() bool {
	_, ok := s.value.Ref().(*rt.Scope)
	return ok
}

// provide runs a by-name effect in e.
func (e *Environment) provide(f *rt.Fiber, body Value) rt.Next {
	scope, others := e.split()
	if scope.IsNull() {
		return f.Locally(rt.Services, others, body)
	}
	return f.Locally(rt.CurrentScope, scope, rt.Services.Locally(0, others, body).Value())
}

// install makes e the environment of a fiber for good.
func (e *Environment) install(f *rt.Fiber) {
	scope, others := e.split()
	if f.Set(rt.Services, others); !scope.IsNull() {
		f.Set(rt.CurrentScope, scope)
	}
}

func (s service) declared(t *vm.Thread) *vm.Tag {
	if s.tag == nil {
		return &vm.Tag{Class: t.ClassOf(s.value)}
	}
	return s.tag
}

func (e *Environment) names(t *vm.Thread) []string {
	names := make([]string, len(e.services))
	for i, s := range e.services {
		names[i] = typeName(s.declared(t))
	}
	return names
}

// show prints as ZIO does, where a nested class is Outer::Inner.
func (e *Environment) show(t *vm.Thread) string {
	entries := e.names(t)
	for i, s := range e.services {
		if class := s.declared(t).Class; class != nil {
			nested := class.BinaryName[strings.LastIndexByte(class.BinaryName, '.')+1:]
			if outer := strings.LastIndexByte(strings.TrimSuffix(nested, "$"), '$'); outer >= 0 {
				entries[i] = strings.ReplaceAll(nested[:outer+1], "$", "::") + entries[i]
			}
		}
		entries[i] += " -> " + t.Show(s.value)
	}
	return "ZEnvironment(" + strings.Join(entries, ", ") + ")"
}
