package effect

import (
	"cmp"
	"fmt"
	"path"

	"zrepl/lang/eval/library/collection"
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

// positionOf returns a site as a stack frame names it, such as MainApp.run(app.z:4). It is empty for no site.
func positionOf(t *vm.Thread, site rt.Site) string {
	origin, ok := t.Sites.Origin(site)
	if !ok || origin.Span.File == nil {
		return ""
	}
	line, _ := origin.Span.Position()
	return fmt.Sprintf("%s(%s:%d)", origin.Within, path.Base(origin.Span.File.Name), line)
}

// positions holds the Trace of each site that has been asked for its own, as every log call does.
type positions map[rt.Site]Value

func currentPosition(t *vm.Thread) Value {
	known, site := vm.State[positions](t), t.Fiber.Site()
	if *known == nil {
		*known = positions{}
	}
	position, ok := (*known)[site]
	if !ok {
		position = newPosition(t, positionOf(t, site))
		(*known)[site] = position
	}
	return position
}

func showFiberID(t *vm.Thread, id *rt.FiberID) string {
	if !t.World.Traces {
		return id.String()
	}
	return id.Format(func(single *rt.FiberID) string { return cmp.Or(detailsOf(t, single).location, "...") })
}

// noTrace is StackTrace.none.
var noTrace = &rt.Trace{}

func asTrace(t *vm.Thread, arg Value) rt.Trace { return *vm.As[*rt.Trace](t, arg, "a StackTrace") }

func tracedFiber(trace rt.Trace) *rt.FiberID {
	if !trace.Shown {
		return rt.NoFiber
	}
	return &rt.FiberID{Number: trace.Fiber}
}

func traceFrames(t *vm.Thread, trace rt.Trace) []string {
	if !trace.Shown || trace.Site == 0 {
		return nil
	}
	return []string{positionOf(t, trace.Site)}
}

func showTrace(t *vm.Thread, trace rt.Trace) string {
	if !trace.Shown {
		return "StackTrace.none"
	}
	frames := "..."
	if t.World.Traces && trace.Site != 0 {
		frames = "\n\tat " + positionOf(t, trace.Site)
	}
	return fmt.Sprintf("Stack trace for thread %q:%s", tracedFiber(trace).ThreadName(), frames)
}

// newPosition makes what ZIO calls a Trace.
func newPosition(t *vm.Thread, text string) Value { return t.Static("zio.Trace", vm.String(text)) }

func chunkOfPositions(t *vm.Thread, texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = newPosition(t, text)
	}
	return collection.Chunk(items)
}

var opStackTrace = &rt.Op{Perform: func(f *rt.Fiber, _, _ Value) rt.Next {
	trace := f.Trace(true)
	return rt.Return(rt.Of(&trace))
}}

func fiberIDNatives() vm.Natives {
	return vm.Natives{
		"zio.FiberId#combine":    func(t *vm.Thread, id, other Value) Value { return rt.Of(asFiberID(t, id).Combine(asFiberID(t, other))) },
		"zio.FiberId#singles":    func(t *vm.Thread, id Value) Value { return listOf(asFiberID(t, id).Singles()) },
		"zio.FiberId#threadName": func(t *vm.Thread, id Value) Value { return vm.String(asFiberID(t, id).ThreadName()) },
		"zio.FiberId#toString":   func(t *vm.Thread, id Value) Value { return vm.String(showFiberID(t, asFiberID(t, id))) },

		"zio.FiberId.None.new":    func(*vm.Thread) Value { return rt.Of(rt.NoFiber) },
		"zio.FiberId.Runtime.new": makeUpID,
		"zio.FiberId.Runtime#id":  func(t *vm.Thread, id Value) Value { return rt.Int(int(asFiberID(t, id).Number)) },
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

		"zio.Trace.here":            currentPosition,
		"zio.ZIO.stackTrace":        opStackTrace,
		"zio.StackTrace.none":       func(*vm.Thread) Value { return rt.Of(noTrace) },
		"zio.StackTrace#fiberId":    func(t *vm.Thread, trace Value) Value { return rt.Of(tracedFiber(asTrace(t, trace))) },
		"zio.StackTrace#stackTrace": func(t *vm.Thread, trace Value) Value { return chunkOfPositions(t, traceFrames(t, asTrace(t, trace))) },
		"zio.StackTrace#toString":   func(t *vm.Thread, trace Value) Value { return vm.String(showTrace(t, asTrace(t, trace))) },
	}
}
