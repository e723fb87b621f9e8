//go:build js && wasm

// Command wasm is the playground's Go side. site/worker.ts starts it.
package main

import (
	_ "embed"
	"encoding/json"
	"runtime"
	"syscall/js"

	"zrepl/internal/memory"
	"zrepl/internal/teach/course"
	"zrepl/internal/ui/playground"
	"zrepl/lang/check"
)

//go:embed warmup.z
var warmup string

func main() {
	memory.Tune()
	memory.Confine(course.MaxMemory)
	cache := &check.Cache{}
	// Browsers compile each function on its first call, and zrepl parses each part of its library on first use.
	for _, action := range []playground.Action{playground.Run, playground.Explore, playground.Trace} {
		playground.NewJob(playground.Request{Action: action, Text: warmup}, cache, func(reply playground.Reply) { encode(reply) }).Do()
	}
	runtime.GC()

	var job *playground.Job
	js.Global().Call("zreplReady", map[string]any{
		"serve": handler(func(argument js.Value) {
			var request playground.Request
			must(json.Unmarshal([]byte(argument.String()), &request))
			job = playground.NewJob(request, cache, func(reply playground.Reply) { js.Global().Call("zreplReply", encode(reply)) })
			job.Pause = pause
			job.Do()
			if request.Action.Runs() {
				runtime.GC() // now, while nobody waits
			}
		}),
		"input": handler(func(line js.Value) {
			if line.IsNull() {
				job.EndInput()
			} else {
				job.Input(line.String())
			}
		}),
		"interrupt": handler(func(js.Value) { job.Interrupt() }),
	})
	select {}
}

// pause waits for a turn of the worker's event loop. A sleep would not do, since Go may find it over before it is idle.
func pause() {
	resumed := make(chan struct{})
	resume := handler(func(js.Value) { close(resumed) })
	defer resume.Release()
	js.Global().Call("setTimeout", resume)
	<-resumed
}

// handler calls a function on a goroutine of its own, since a call from JavaScript must not block.
func handler(handle func(argument js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		go handle(append(arguments, js.Undefined())[0])
		return nil
	})
}

func encode(reply playground.Reply) string {
	text, err := json.Marshal(reply)
	must(err)
	return string(text)
}

// must is for faults of the playground's own. The page reports that the worker has died, and starts another.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
