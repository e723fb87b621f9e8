// Package memory tunes the garbage collector for an interpreter, and watches for programs that run away.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"
)

const (
	// headroom is how much garbage a small heap may gather between collections. Allocation is most of what
	// an interpreter costs, and Go's default would collect after every 4 MB.
	headroom     = 64 << 20
	smallestGC   = 4 << 20
	largestStack = 1 << 30 // the size past which Go cannot grow a stack
	interval     = 10 * time.Millisecond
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

// patience is how long a program gets to stop, once it has been asked to.
const patience = 3 * time.Second

// Watch calls stop, on a goroutine of its own, whenever the process holds more than limit bytes. The function that
// stop returns reports whether the program is still going. If it stays so, being in one long step, Watch calls abort.
func Watch(limit uint64, stop func() (going func() bool), abort func()) {
	go func() {
		for allowed := limit; ; {
			// The collector needs room above the limit, or it would slow a runaway down and never catch it.
			debug.SetMemoryLimit(int64(allowed + allowed/8 + headroom))
			for !Exceeds(allowed) {
				time.Sleep(interval)
			}
			going, allocated := stop(), read(allocatedBytes)
			for waited := time.Duration(0); going() && Exceeds(allowed); waited += interval {
				if waited > patience || read(allocatedBytes)-allocated > allowed+4*headroom {
					abort()
				}
				time.Sleep(interval)
			}
			// What a prompt's variables still hold must not stop the entries that could let go of it.
			debug.FreeOSMemory()
			allowed = max(limit, read(liveBytes)+limit/4)
		}
	}()
}

// Exceeds reports whether the process held more than so many bytes at the last collection.
func Exceeds(allowed uint64) bool {
	stacks := read(stackBytes)
	return read(liveBytes)+stacks > allowed || stacks >= largestStack
}
