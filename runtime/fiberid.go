package runtime

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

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

// Combine returns the id that stands for both id and other.
func (id *FiberID) Combine(other *FiberID) *FiberID {
	switch {
	case id == NoFiber:
		return other
	case other == NoFiber:
		return id
	}
	return &FiberID{Parts: &[2]*FiberID{id, other}}
}

// Singles returns the ids of the fibers that id stands for, from left to right, each number once.
func (id *FiberID) Singles() []*FiberID {
	switch {
	case id == NoFiber:
		return nil
	case id.Parts == nil:
		return []*FiberID{id}
	}
	singles := id.Parts[0].Singles()
	for _, next := range id.Parts[1].Singles() {
		if !slices.ContainsFunc(singles, func(seen *FiberID) bool { return seen.Number == next.Number }) {
			singles = append(singles, next)
		}
	}
	return singles
}

// ThreadName returns the name that traces and logs give the fiber, such as zio-fiber-2.
func (id *FiberID) ThreadName() string {
	var numbers []string
	for _, single := range id.Singles() {
		numbers = append(numbers, strconv.Itoa(int(single.Number)))
	}
	return "zio-fiber-" + strings.Join(numbers, ",")
}

// Format prints id as ZIO does, given the text that follows a fiber's number.
func (id *FiberID) Format(details func(single *FiberID) string) string {
	switch {
	case id == NoFiber:
		return "None"
	case id.Parts != nil:
		return fmt.Sprintf("Composite(%s,%s)", id.Parts[0].Format(details), id.Parts[1].Format(details))
	}
	return fmt.Sprintf("Runtime(%d,%s)", id.Number, details(id))
}

func (id *FiberID) String() string { return id.Format(func(*FiberID) string { return "..." }) }
