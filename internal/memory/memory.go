// Package memory tunes the garbage collector for an interpreter, and watches for programs that run away.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	// headroom is how much garbage a small heap may gather between collections. Allocation is most of what
	// an interpreter costs, and Go's default would collect after every 4 MB.
	headroom     = 64 << 20
	smallestGC   = 4 << 20 // the heap below which Go does not collect
	largestStack = 1 << 30 // the size past which Go cannot grow a stack
)

// Tune sets the collector and the stack limit for the whole process. GOGC, if set, has the last word.
func Tune() {
	debug.SetMaxStack(largestStack)
	if os.Getenv("GOGC") == "" {
		retune(wedgeBytes)
		preferHugePages()
	}
}

var relaxed atomic.Bool

// Relax lets more garbage gather from now on. It suits a search, which makes much of it beside a large tree
// that every collection must go through.
func Relax() { relaxed.Store(true) }

// retune fits the collector's pace to the live heap, now and after every collection.
// The next collection also waits for so many extra bytes.
func retune(extra uint64) {
	live := max(read(liveBytes), smallestGC)
	garbage := max(live, headroom)
	if relaxed.Load() {
		garbage = max(garbage, 2*headroom, min(2*live, 3*headroom))
	}
	debug.SetGCPercent(int(100 * (garbage + extra) / live))
	// An object that is garbage at once has its cleanup run after the next collection.
	runtime.AddCleanup(new(*byte), func(struct{}) { retune(0) }, struct{}{})
}

const (
	liveBytes      = "/gc/heap/live:bytes"
	allocatedBytes = "/gc/heap/allocs:bytes"
	stackBytes     = "/memory/classes/heap/stacks:bytes"
)

func read(metric string) uint64 {
	samples := []metrics.Sample{{Name: metric}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}
