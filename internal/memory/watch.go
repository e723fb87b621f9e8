package memory

import (
	"runtime"
	"runtime/debug"
	"time"
)

const (
	// interval is how often the heap is looked at.
	interval = 10 * time.Millisecond
	// patience is how long a program gets to stop, once it has been asked to.
	patience = 3 * time.Second
)

// Watch calls stop, on a goroutine of its own, whenever the process holds more than limit bytes. The function that
// stop returns reports whether the program is still going. If it stays so, being in one long step, Watch calls abort.
func Watch(limit uint64, stop func() (going func() bool), abort func()) {
	go func() {
		for allowed := limit; ; {
			Confine(allowed)
			awaitExcess(allowed)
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

// Confine has the collector run before the process is far past a limit, so that Exceeds finds out in time. It needs
// room above the limit, or it would slow a runaway down and never catch it.
func Confine(limit uint64) { debug.SetMemoryLimit(int64(limit + limit/8 + headroom)) }

// awaitExcess returns once the process holds more than so many bytes. A collection counts as live whatever is
// allocated while it runs, so a sudden leap may be nothing but large garbage, and is looked at again.
func awaitExcess(allowed uint64) {
	for {
		var before uint64
		for !Exceeds(allowed) {
			before = read(liveBytes)
			time.Sleep(interval)
		}
		if before > allowed/2 {
			return
		}
		allocated := read(allocatedBytes)
		runtime.GC()
		if Exceeds(allowed + read(allocatedBytes) - allocated) {
			return
		}
		time.Sleep(interval)
	}
}

// Exceeds reports whether the process held more than so many bytes at the last collection.
func Exceeds(allowed uint64) bool {
	stacks := read(stackBytes)
	return read(liveBytes)+stacks > allowed || stacks >= largestStack
}
