package runtime

import (
	"fmt"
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
func (id *FiberID) Singles() (singles []*FiberID) {
	seen := map[int32]bool{}
	for rest := []*FiberID{id}; len(rest) > 0; {
		next := rest[len(rest)-1]
		if rest = rest[:len(rest)-1]; next.Parts != nil {
			rest = append(rest, next.Parts[1], next.Parts[0])
		} else if next != NoFiber && !seen[next.Number] {
			seen[next.Number], singles = true, append(singles, next)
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
	var text strings.Builder
	for rest := []any{id}; len(rest) > 0; {
		next := rest[len(rest)-1]
		rest = rest[:len(rest)-1]
		switch part, isID := next.(*FiberID); {
		case !isID:
			fmt.Fprint(&text, next)
		case part == NoFiber:
			text.WriteString("None")
		case part.Parts != nil:
			rest = append(rest, ")", part.Parts[1], ",", part.Parts[0], "Composite(")
		default:
			fmt.Fprintf(&text, "Runtime(%d,%s)", part.Number, details(part))
		}
	}
	return text.String()
}

func (id *FiberID) String() string { return id.Format(func(*FiberID) string { return "..." }) }
