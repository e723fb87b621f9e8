// Package runtime runs effects on fibers, with the interruption semantics of ZIO 2.1.
//
// All fibers of a [Scheduler] take turns on one logical thread, so nothing here needs a lock and every run can
// be repeated. An [Effect] is data: an [Op] with two operands. A fiber performs one Op per step, and keeps what
// is still to do as a stack of [Handler] frames. Ops and Handlers say what comes next by returning a [Next].
//
// Tools stand on three seams: a [Chooser] picks the fiber that takes each turn, an [Observer] hears what
// happens, and a [Site] ties each fiber, region, wait and interrupt to the source that made it.
//
// # Where to read
//
//   - A step: effect.go, step.go, stack.go and fiber.go.
//   - Whose turn it is: scheduler.go, worker.go, ready.go, wait.go and clock.go. Under a Chooser, switch.go and relay.go.
//   - Interruption: signal.go delivers it, region.go masks it, and finalizer.go cleans up after it.
//   - Fibers together: fork.go, join.go, family.go, race.go and parallel.go.
//   - What fibers share has a file under its own name, as in promise.go, queue.go and scope.go.
//   - What only tools use: observer.go, inspect.go, search.go and rerun.go.
//
// # Why go:noinline
//
// On a slow path, it keeps the caller's quick test small enough to be inlined. On a function that makes a closure
// for a package variable, it avoids a copy of that closure in which the compiler would inline no calls.
package runtime
