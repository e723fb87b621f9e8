package search

import (
	"reflect"
	"unsafe"

	"zrepl/internal/explore/fingerprint"
	rt "zrepl/runtime"
)

// name stands for an actor or an object in all runs, and not only in those that begin with the same steps. It says who
// made it, where, and how many that one had made there before. Names are a part of a state's fingerprint, so what was
// learnt about the future of a state holds by whatever path it is reached.
type name uint64

// derive returns the name of the nth thing that belongs to another.
func (n name) derive(nth uint64) name {
	x := uint64(n)*0x9E3779B97F4A7C15 + nth + 1
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return name(x ^ x>>31)
}

const (
	clockName name = iota + 1
	mainName
	interrupterName
)

// The actors and objects that every run has.
const (
	clockActor = 0
	mainActor  = 1

	timeObject    = selfObject // of the clock
	consoleObject = endedObject
	filesObject   = wakeUpObject
	rootsObject   = familyObject
	resultObject  = 2 * objectsPerActor
)

// registry ties the actors and objects of a trace to their names, and to the Go values of the current run.
type registry struct {
	trace
	made          map[name]uint64 // how many names there are of each base
	actorsByName  map[name]int32
	objectsByName map[name]int32
	byNumber      []int32

	byAddress map[unsafe.Pointer]int32
	byKey     map[any]int32
	labels    []fingerprint.Label
	// debuts say which event first showed each object, so that a run which repeats the steps need hear no others.
	debuts []debut
}

type debut struct {
	moment
	object int32
}

// moment tells the events of a run apart. One that has made its fiber wait is heard late, after some with higher counts.
type moment struct {
	events int64
	nth    int
}

func (r *registry) reset() {
	if r.made == nil {
		r.made, r.actorsByName, r.objectsByName = map[name]uint64{}, map[name]int32{}, map[name]int32{}
		r.byAddress, r.byKey = map[unsafe.Pointer]int32{}, map[any]int32{}
	}
	clear(r.made)
	clear(r.actorsByName)
	clear(r.objectsByName)
	r.steps, r.uses, r.reads, r.edits, r.isOpen = r.steps[:0], r.uses[:0], r.reads[:0], r.edits[:0], false
	r.actors, r.objects, r.byNumber, r.debuts = r.actors[:0], r.objects[:0], r.byNumber[:0], r.debuts[:0]
	r.clocks.cutBack(0)
	r.addActor(clockName, 0, clockName, 0)
	r.addActor(mainName, 0, clockName, rt.MainFiber)
	r.addObject(mainName.derive(objectsPerActor), 0)
	r.unbind()
}

// next returns a new name for what the last step's actor makes at a site, and its base.
func (r *registry) next(site rt.Site, isFiber bool) (fresh, base name) {
	if base = r.actors[r.steps[r.last()].actor].name.derive(1<<32 | uint64(site)); isFiber {
		base = base.derive(1 << 32)
	}
	nth := r.made[base]
	r.made[base] = nth + 1
	return base.derive(nth), base
}

func (r *registry) addActor(own, base, parent name, number int32) int32 {
	index := int32(len(r.actors))
	r.actors = append(r.actors, actor{
		name: own, base: base, parent: parent, number: number,
		last: r.last(), readyFrom: r.last() + 1, self: int32(len(r.objects)), gate: none,
	})
	for i := range uint64(objectsPerActor) {
		r.addObject(own.derive(i), 0)
	}
	if r.actorsByName[own] = index; number != 0 {
		for len(r.byNumber) <= int(number) {
			r.byNumber = append(r.byNumber, none)
		}
		r.byNumber[number] = index
	}
	return index
}

func (r *registry) addObject(own, base name) int32 {
	index, o := int32(len(r.objects)), extend(&r.objects)
	o.name, o.base, o.history, o.lastUse = own, base, history{none, none, none, none}, none
	r.objectsByName[own] = index
	return index
}

// undo takes back the last step.
func (r *registry) undo() {
	before := r.steps[r.last()].before
	r.trace.undo()
	for i := range r.actors[before.actors:] {
		a := &r.actors[int(before.actors)+i]
		if delete(r.actorsByName, a.name); a.number != 0 {
			r.byNumber[a.number] = none
		}
		r.release(a.base)
	}
	for i := range r.objects[before.objects:] {
		o := &r.objects[int(before.objects)+i]
		delete(r.objectsByName, o.name)
		r.release(o.base)
	}
	r.actors, r.objects = r.actors[:before.actors], r.objects[:before.objects]
	for len(r.debuts) > 0 && r.debuts[len(r.debuts)-1].object >= before.objects {
		r.debuts = r.debuts[:len(r.debuts)-1]
	}
}

func (r *registry) release(base name) {
	switch {
	case base == 0:
	case r.made[base] == 1:
		delete(r.made, base)
	default:
		r.made[base]--
	}
}

func (r *registry) actorOf(f *rt.Fiber) int32 { return r.byNumber[f.ID().Number] }

// fiberName returns what a fingerprint has in place of a number.
func (r *registry) fiberName(number int32) uint64 {
	if number > 0 && int(number) < len(r.byNumber) && r.byNumber[number] != none {
		return uint64(r.actors[r.byNumber[number]].name)
	}
	return uint64(number)
}

// unbind forgets the Go values of the last run.
func (r *registry) unbind() {
	clear(r.byAddress)
	clear(r.byKey)
	r.labels = r.labels[:0]
}

func (r *registry) bind(value any, index int32) {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer {
		r.byAddress[v.UnsafePointer()] = index
	} else {
		r.byKey[value] = index
	}
	r.labels = append(r.labels, fingerprint.Label{Object: value, Name: uint64(r.objects[index].name)})
}

func (r *registry) find(value any) (index int32, isKnown bool) {
	if v := reflect.ValueOf(value); v.Kind() == reflect.Pointer {
		index, isKnown = r.byAddress[v.UnsafePointer()]
	} else {
		index, isKnown = r.byKey[value]
	}
	return index, isKnown
}

func (r *registry) isLabelled(address unsafe.Pointer) bool {
	_, isKnown := r.byAddress[address]
	return isKnown
}
