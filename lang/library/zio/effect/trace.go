package effect

import (
	"fmt"
	"path"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	rt "zrepl/runtime"
)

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

func traceNatives() vm.Natives {
	return vm.Natives{
		"zio.Trace.here":            currentPosition,
		"zio.ZIO.stackTrace":        opStackTrace,
		"zio.StackTrace.none":       func(*vm.Thread) Value { return rt.Of(noTrace) },
		"zio.StackTrace#fiberId":    func(t *vm.Thread, trace Value) Value { return rt.Of(tracedFiber(asTrace(t, trace))) },
		"zio.StackTrace#stackTrace": func(t *vm.Thread, trace Value) Value { return chunkOfPositions(t, traceFrames(t, asTrace(t, trace))) },
		"zio.StackTrace#toString":   func(t *vm.Thread, trace Value) Value { return vm.String(showTrace(t, asTrace(t, trace))) },
	}
}
