// Package runtime runs effects on fibers, with the interruption semantics of ZIO 2.1.
//
// All fibers of a [Scheduler] take turns on one logical thread, so nothing here needs a lock and every run can
// be repeated. An [Effect] is data: an [Op] with two operands. A fiber performs one Op per step, and keeps what
// is still to do as a stack of [Handler] frames. Ops and Handlers say what comes next by returning a [Next].
//
// Tools stand on three seams: a [Chooser] picks the fiber that takes each step, an [Observer] hears what
// happens, and a [Site] ties each fiber, region, wait and interrupt to the source that made it.
package runtime
