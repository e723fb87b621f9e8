package runtime

// FiberID identifies a fiber, several fibers at once, or none.
type FiberID struct {
	Number int32
	Site   Site         // where the fiber was forked
	Parts  *[2]*FiberID // set for a composite id, which has no number
}

// NoFiber is the id of no fiber.
var NoFiber = &FiberID{Number: -1}

// MainFiber is the number of each fiber that Scheduler.Start makes. Others count up from it.
const MainFiber = 2
