package layer

import (
	"cmp"
	"slices"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	rt "zrepl/runtime"
)

// wiring is what ZIO's provide macro works out when compiling, done as the program runs. All the layers start
// together, and one that asks for a service waits until another has made it.
type wiring struct {
	builds  []*build
	built   *Environment
	waiting []*Demand
	// outer has the services that the layers leave to the caller, and is nil if they must supply everything.
	outer     *Environment
	remainder *vm.Tag // the types of those services
	failure   Value   // the cause of the first layer to fail, or null
}

// build is the making of one layer.
type build struct {
	wiring   *wiring
	layer    Value
	scope    *rt.Scope
	released *rt.Promise
	makes    []*vm.Tag    // the types that it has announced
	output   *Environment // nil until it is done
	users    []*build     // those that took one of its services, and so must be released first
	demands  int          // how many of those that wait are its own
}

// necessity says what becomes of a demand that no layer meets.
type necessity bool

const (
	required necessity = true
	expected necessity = false // the layer goes on without it
)

// Demand is the Blocker of a layer that waits for a service from another one.
type Demand struct {
	wanted    *vm.Tag
	necessity necessity
	by        *build
	fiber     *rt.Fiber
}

// Service names the type that is waited for.
func (d *Demand) Service() string { return typeName(d.wanted) }

// Cancel withdraws the demand.
func (d *Demand) Cancel(waiter *rt.Fiber) *rt.Effect {
	w := d.by.wiring
	waiter.Touch(rt.Wrote, w)
	w.waiting = slices.DeleteFunc(w.waiting, func(other *Demand) bool { return other == d })
	d.by.demands--
	return nil
}

func (d *Demand) answer(next rt.Next) {
	d.Cancel(d.fiber)
	d.fiber.Resume(next)
}

func newWiring(f *rt.Fiber, layers []Value, outer *Environment, remainder *vm.Tag) *wiring {
	w := &wiring{builds: make([]*build, len(layers)), built: &Environment{}, outer: outer, remainder: remainder}
	for i, layer := range layers {
		w.builds[i] = &build{wiring: w, layer: layer, scope: rt.Announce(f, &rt.Scope{}), released: f.NewPromise(Value{})}
	}
	return w
}

// list returns a List of the builds that pass a test, in the order in which their layers were given.
func (w *wiring) list(passes func(*build) bool) Value {
	chosen := make([]Value, 0, 8)
	for _, b := range w.builds {
		if passes(b) {
			chosen = append(chosen, rt.Of(b))
		}
	}
	return collection.List(chosen)
}

func (w *wiring) fail(f *rt.Fiber, cause Value) {
	f.Touch(rt.Wrote, &w.failure)
	w.failure = cmp.Or(w.failure, cause)
}

func (b *build) isUsedBy(other *build) bool { return slices.Contains(b.users, other) }

// demand gives the service of a type to the running fiber, which is part of b.
func (b *build) demand(t *vm.Thread, wanted *vm.Tag, necessity necessity) rt.Next {
	f, w := t.Fiber, b.wiring
	f.Touch(rt.Wrote, w)
	if value, ok := b.take(t, wanted, certainFit); ok {
		return rt.Return(value)
	}
	if w.outer != nil && typeFit(w.remainder, wanted) == certainFit {
		return w.outer.await(t, wanted, necessity)
	}
	d := &Demand{wanted, necessity, b, f}
	w.waiting = append(w.waiting, d)
	b.demands++
	parked := f.Park(d)
	w.settle(t)
	return parked
}

// take finds a service that fits well enough among those built so far, and records that b uses it.
func (b *build) take(t *vm.Thread, wanted *vm.Tag, enough fit) (Value, bool) {
	found, fit := b.wiring.built.find(t, wanted)
	if wanted == nil {
		fit = min(fit, possibleFit)
	}
	if fit < enough {
		return Value{}, false
	}
	for _, maker := range b.wiring.builds {
		if b.output == nil && maker.output != nil && slices.Contains(maker.output.services, found) {
			maker.users = append(maker.users, b)
		}
	}
	return found.value, true
}

func (b *build) finish(t *vm.Thread, output *Environment) {
	w := b.wiring
	t.Fiber.Touch(rt.Wrote, w)
	b.output, w.built = output, w.built.with(output.services...)
	for _, d := range slices.Clone(w.waiting) {
		if _, fit := output.find(t, d.wanted); fit != certainFit {
			continue // It has been compared with the other services already.
		}
		if value, ok := d.by.take(t, d.wanted, certainFit); ok {
			d.answer(rt.Return(value))
		}
	}
	w.settle(t)
}

// settle answers demands in less certain ways for as long as no layer can go on.
func (w *wiring) settle(t *vm.Thread) {
	for len(w.waiting) > 0 && !slices.ContainsFunc(w.builds, (*build).isWorking) {
		w.unstick(t)
	}
}

func (b *build) isWorking() bool { return b.output == nil && b.demands == 0 }

// unstick answers one demand: with a service that may fit, or without one that was only expected,
// or from the caller's environment. Failing all those, the layers are wrong.
func (w *wiring) unstick(t *vm.Thread) {
	for _, d := range w.waiting {
		if value, ok := d.by.take(t, d.wanted, possibleFit); ok {
			d.answer(rt.Return(value))
			return
		}
	}
	// A demand that no layer has offered to meet comes first, since meeting it may free the others.
	candidates := slices.DeleteFunc(slices.Clone(w.waiting), w.isPromised)
	if len(candidates) == 0 {
		candidates = w.waiting
	}
	d, problem := candidates[0], ""
	if at := slices.IndexFunc(candidates, func(d *Demand) bool { return d.necessity == expected }); at >= 0 {
		d = candidates[at]
	} else if w.outer == nil {
		problem = w.explain(candidates)
	}
	d.answer(rt.Run(rt.Do(func(f *rt.Fiber) rt.Next {
		t := vm.ThreadOf(f)
		switch {
		case problem != "":
			t.Stop(vm.Mistake, problem, "list a layer for every service that the others need, and let none need itself")
		case w.outer != nil:
			return w.outer.await(t, d.wanted, d.necessity)
		}
		return rt.Return(Value{})
	})))
}

// isPromised reports whether another layer, which is not done, has announced the type of a demand.
func (w *wiring) isPromised(d *Demand) bool {
	return slices.ContainsFunc(w.builds, func(b *build) bool {
		return b != d.by && b.output == nil && slices.ContainsFunc(b.makes, func(made *vm.Tag) bool {
			return typeFit(made, d.wanted) == certainFit
		})
	})
}

func (w *wiring) explain(stuck []*Demand) string {
	needs := make([]string, len(stuck))
	for i, d := range stuck {
		needs[i] = "a layer needs " + d.Service()
		if made := d.by.makes; len(made) > 0 {
			needs[i] = "the layer for " + typeName(made[len(made)-1]) + " needs " + d.Service()
		}
	}
	if w.isPromised(stuck[0]) {
		return "these layers need each other in a circle: " + strings.Join(needs, "; ")
	}
	return "a layer is missing: " + strings.Join(needs, "; ")
}

// await is lookUp for a service that may be only expected.
func (e *Environment) await(t *vm.Thread, wanted *vm.Tag, necessity necessity) rt.Next {
	if necessity == required {
		return e.lookUp(t, wanted)
	}
	if _, fit := e.find(t, wanted); fit != noFit || e.pending == nil || isAmbient(wanted) {
		return rt.Return(Value{})
	}
	return e.pending.demand(t, wanted, expected)
}
