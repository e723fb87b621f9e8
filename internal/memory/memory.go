// Package memory tunes the garbage collector for an interpreter, and watches for programs that run away.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// headroom is how much garbage a small heap may gather between collections. Allocation is most of what
	// an interpreter costs, and Go's default would collect after every 4 MB.
	headroom    = 64 << 20
	smallestGC  = 4 << 20
	largestCall = 1 << 30 // the size past which Go cannot grow a stack
	interval    = 10 * time.Millisecond
)

// Tune sets the collector and the stack limit for the whole process. GOGC, if set, has the last word.
func Tune() {
	debug.SetMaxStack(largestCall)
	if os.Getenv("GOGC") == "" {
		retune()
	}
}

// retune fits the collector's pace to the live heap, now and after every collection.
func retune() {
	live := max(read(liveBytes), smallestGC)
	debug.SetGCPercent(int(max(100, 100*headroom/live)))
	runtime.AddCleanup(new(*byte), func(struct{}) { retune() }, struct{}{})
}

const (
	liveBytes  = "/gc/heap/live:bytes"
	stackBytes = "/memory/classes/heap/stacks:bytes"
)

func read(metric string) uint64 {
	samples := []metrics.Sample{{Name: metric}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}

// Watch calls stop, on a goroutine of its own, whenever the process holds more than limit bytes.
// If memory then keeps growing, because one step of the program never ends, it calls abort.
func Watch(limit uint64, stop, abort func()) {
	// The collector needs room above the limit, or it would slow a runaway down and never catch it.
	debug.SetMemoryLimit(int64(limit + limit/4 + headroom))
	go func() {
		for range time.Tick(interval) {
			if stacks := read(stackBytes); read(liveBytes)+stacks <= limit && stacks < largestCall {
				continue
			}
			stop()
			time.Sleep(interval)
			if debug.FreeOSMemory(); read(liveBytes) > 2*limit+headroom {
				abort()
			}
		}
	}()
}
