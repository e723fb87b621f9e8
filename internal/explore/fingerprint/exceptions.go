package fingerprint

import (
	"reflect"
	"slices"
)

// ignored lists, by type, the fields that are not read. A field that is wrongly here loses outcomes, so each has its
// reason. One that is wrongly missing only keeps states apart.
var ignored = map[string][]string{
	"zrepl/runtime.Scheduler": {
		// Whoever watches, and what they have heard.
		"chooser", "searcher", "observer", "watched", "events", "unwanted", "wantedEvent", "until",
		// These describe a turn, and a search tries the ready fibers in every order. Each knows whether it is ready.
		"ready", "current", "extraSteps", "variant", "acted", "actedPlainly", "actedAt", "granted", "leader", "forks", "routineEnd",
		// Counts of steps only decide when to preempt a spinner. A search that meets that is not complete.
		"steps", "streak", "shareEnd",
		// Take reads the fibers and the timers, and fibers' numbers do not count.
		"roots", "clock", "lastNumber",
		// Spare memory, goroutines, and what only a report reads.
		"recent", "spares", "noActivity", "lastBorrower", "workers", "outside", "history",
	},
	"zrepl/runtime.Fiber": {"scheduler", "budget", "timer"},
	// Take reads the live registers. The lists that the links form are read from their heads, and the order
	// in which fibers wait for one result only decides the order of the ready ones.
	"zrepl/runtime.stack":    {"registers", "base"},
	"zrepl/runtime.activity": {"firstFrames", "links", "awaiters"},
	"zrepl/runtime.Promise":  {"waiters"},
	// A Retry knows what it watches. A version is only compared within a step.
	"zrepl/runtime.TRef": {"watchers", "version"},
	// Captured stands for them.
	fiberRefType: {"Fork", "Patch", "Join"},
	// Spare memory, and what only a report reads.
	"zrepl/runtime.Semaphore": {"spare", "unmet"}, // which is the first claim that misses permits, if any does
	"zrepl/runtime.blocked":   {"spare"},
	"zrepl/runtime.offer":     {"nextSpare"},
	"zrepl/runtime.Queue":     {"loans"},

	// The program, and what only lasts for a step.
	"zrepl/lang/eval/vm.Thread": {"Sites", "compiler", "Fiber", "callStack", "fuel", "spunAt", "spunIn", "operations", "thrown"},
	// These are the same in all runs, and Take reads the output.
	"zrepl/lang/eval/world.World":            {"Out", "Err", "Args", "Env", "Zone", "Testing"},
	"zrepl/lang/eval/world.Scratch":          {"Base", "Used"},
	"zrepl/internal/explore/replay.rereader": {"subject"},
	"zrepl/internal/session.Session":         {"options", "program", "outline", "scheduler", "interrupts", "exhausted", "prompt"},
	"zrepl/internal/session.rest":            {"until"},
}

// caches are the types of vm.State that only save work.
var caches = []string{
	"zrepl/lang/library/zio/stm.spareAttempt", "zrepl/lang/library/zio/effect.positions", "zrepl/lang/library/scala/core/text.patternCache",
}

// fiberNumbers lists the fields that hold one.
var fiberNumbers = map[string]string{
	"zrepl/runtime.FiberID":  "Number",
	"zrepl/runtime.Trace":    "Fiber",
	"zrepl/runtime.Bindings": "owner",
}

// selfWriting are the types that are read through their WriteState.
var selfWriting = []string{"zrepl/runtime.buffer", "zrepl/runtime.ring", "zrepl/runtime.WaitList"}

// programTypes and the types of programPackages make up the program. They are known by their addresses; see constants.go.
var (
	programTypes = []string{
		"zrepl/runtime.Op", "zrepl/runtime.Handler", fiberRefType,
		"zrepl/lang/eval/vm.Code", "zrepl/lang/eval/vm.Instr", "time.Location",
	}
	programPackages = []string{"zrepl/lang/eval/ir", "zrepl/lang/eval/lower", "zrepl/lang/eval/compile", "zrepl/lang/types", "zrepl/lang/source"}
)

// fiberRefType is a part of the program unless a run has made it. Those of the library differ only in their addresses.
const fiberRefType = "zrepl/runtime.FiberRef"

func nameOf(typ reflect.Type) string { return typ.PkgPath() + "." + typ.Name() }

func isProgram(typ reflect.Type) bool {
	return slices.Contains(programTypes, nameOf(typ)) || typ.Kind() == reflect.Struct && slices.Contains(programPackages, typ.PkgPath())
}

func isCache(typ reflect.Type) bool { return slices.Contains(caches, nameOf(typ)) }
