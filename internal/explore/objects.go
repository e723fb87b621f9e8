package explore

import (
	"hash/fnv"
	"reflect"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// objectOf returns the index of an object that an event names.
func (r *recorder) objectOf(shared any) int32 {
	switch shared := shared.(type) {
	case rt.Family:
		if shared.Parent == nil {
			return r.roots
		}
		return r.fiberOf(shared.Parent).family
	case rt.Status:
		r.use(r.fiberOf(shared.Fiber).inbox, false)
		return r.objectOf(shared.Fiber)
	case rt.End:
		return r.fiberOf(shared.Fiber).ended
	case mainResult:
		return r.result
	case allFiles:
		return r.files
	case rt.Time:
		return r.time
	case *rt.Fiber:
		f := r.fiberOf(shared)
		r.useGate(f)
		return f.self
	case *rt.Ref:
		if index, known := r.byRef[shared]; known {
			return index
		}
	}
	index, known := r.byObject[shared]
	if !known {
		// While there is only one fiber, no other can have come first.
		index = r.addObject(shared, len(r.fibers) == 1)
	}
	return index
}

// plainObjectOf is objectOf for a variable or a collection.
func (r *recorder) plainObjectOf(data any) int32 {
	index, known := r.byObject[data]
	if !known {
		_, isVariable := data.(*vm.Value) // whose first use is to initialise it
		index = r.addObject(data, isVariable || len(r.fibers) == 1)
		o := &r.objects[index]
		o.isCollection, r.hasPrivate = !isVariable, r.hasPrivate || o.nameless
	}
	return index
}

func (r *recorder) addObject(shared any, named bool) int32 {
	index := r.newObject(0)
	_, r.objects[index].isData = shared.(*rt.Ref)
	_, r.objects[index].isQueue = shared.(*rt.Queue)
	_, r.objects[index].isTRef = shared.(*rt.TRef)
	r.bind(shared, index)
	r.addCue(index)
	if o := &r.objects[index]; named {
		o.id = r.current.nextIdentity()
	} else {
		o.id, o.nameless = r.kindOf(reflect.TypeOf(shared)), true
	}
	return index
}

func (r *recorder) bind(shared any, index int32) {
	if ref, isRef := shared.(*rt.Ref); isRef {
		r.byRef[ref] = index
	} else {
		r.byObject[shared] = index
	}
}

func (r *recorder) kindOf(kind reflect.Type) identity {
	id, known := r.kinds[kind]
	if !known {
		hash := fnv.New64()
		_, _ = hash.Write([]byte(kind.String())) // A hash takes any bytes.
		id = identity(hash.Sum64())
		r.kinds[kind] = id
	}
	return id
}
