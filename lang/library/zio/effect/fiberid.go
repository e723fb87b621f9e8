package effect

import (
	"cmp"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// asFiberID returns the id that an argument must be.
func asFiberID(t *vm.Thread, arg Value) *rt.FiberID { return vm.As[*rt.FiberID](t, arg, "a FiberId") }

func fiberIDClass(v Value) string {
	switch id := v.Ref().(*rt.FiberID); {
	case id == rt.NoFiber:
		return "zio.FiberId.None$"
	case id.Parts != nil:
		return "zio.FiberId.Composite"
	}
	return "zio.FiberId.Runtime"
}

// madeUpIDs holds the start and location of each id that a program made itself. Real ids need no room for them.
type madeUpIDs map[*rt.FiberID]idDetails

type idDetails struct {
	startMillis int64
	location    string
}

func detailsOf(t *vm.Thread, id *rt.FiberID) idDetails {
	if details, ok := (*vm.State[madeUpIDs](t))[id]; ok {
		return details
	}
	return idDetails{t.Fiber.Scheduler().Started().UnixMilli(), positionOf(t, id.Site)}
}

func makeUpID(t *vm.Thread, number, startMillis, location Value) Value {
	id, made := &rt.FiberID{Number: int32(t.Int(number))}, vm.State[madeUpIDs](t)
	if *made == nil {
		*made = madeUpIDs{}
	}
	(*made)[id] = idDetails{t.Long(startMillis), t.Show(location)}
	return rt.Of(id)
}

// ownerOf returns the number by which bindings know the fiber with an id. Ids that a program has made up may differ in
// their start alone, so they get numbers above those of real fibers, in order of age where that is small.
func ownerOf(t *vm.Thread, arg Value) int32 {
	const madeUp = 1 << 30
	id := asFiberID(t, arg)
	if start := detailsOf(t, id).startMillis; start != t.Fiber.Scheduler().Started().UnixMilli() {
		return madeUp + int32((start<<15+int64(id.Number))&(madeUp-1))
	}
	return id.Number
}

func showFiberID(t *vm.Thread, id *rt.FiberID) string {
	if !t.World.Traces {
		return id.String()
	}
	return id.Format(func(single *rt.FiberID) string { return cmp.Or(detailsOf(t, single).location, "...") })
}

func fiberIDNatives() vm.Natives {
	return vm.Natives{
		"zio.FiberId#combine":    func(t *vm.Thread, id, other Value) Value { return rt.Of(asFiberID(t, id).Combine(asFiberID(t, other))) },
		"zio.FiberId#singles":    func(t *vm.Thread, id Value) Value { return listOf(asFiberID(t, id).Singles()) },
		"zio.FiberId#threadName": func(t *vm.Thread, id Value) Value { return vm.String(asFiberID(t, id).ThreadName()) },
		"zio.FiberId#toString":   func(t *vm.Thread, id Value) Value { return vm.String(showFiberID(t, asFiberID(t, id))) },

		"zio.FiberId.unused":      func(t *vm.Thread) Value { return rt.Of(t.Fiber.NewID()) },
		"zio.FiberId.None.new":    func(*vm.Thread) Value { return rt.Of(rt.NoFiber) },
		"zio.FiberId.Runtime.new": makeUpID,
		"zio.FiberId.Runtime#id": func(t *vm.Thread, id Value) Value {
			t.AssumeIfWritten("nothing depends on the order in which fibers get their numbers", "id")
			return rt.Int(int(asFiberID(t, id).Number))
		},
		"zio.FiberId.Runtime#startTimeMillis": func(t *vm.Thread, id Value) Value {
			return rt.Long(detailsOf(t, asFiberID(t, id)).startMillis)
		},
		"zio.FiberId.Runtime#location": func(t *vm.Thread, id Value) Value {
			return newPosition(t, detailsOf(t, asFiberID(t, id)).location)
		},
		"zio.FiberId.Composite.new": func(t *vm.Thread, left, right Value) Value {
			return rt.Of(&rt.FiberID{Parts: &[2]*rt.FiberID{asFiberID(t, left), asFiberID(t, right)}})
		},
		"zio.FiberId.Composite#left":  func(t *vm.Thread, id Value) Value { return rt.Of(asFiberID(t, id).Parts[0]) },
		"zio.FiberId.Composite#right": func(t *vm.Thread, id Value) Value { return rt.Of(asFiberID(t, id).Parts[1]) },
	}
}
