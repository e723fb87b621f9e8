package sketch

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

//go:embed shared.txt
var sharedText string

// shared is a thing that fibers have in common, such as a queue.
type shared struct {
	names      []string
	generators []string
	lastState  string // an effect that reads it, or ""
}

// things starts with the scope, which every program runs in.
var things = readShared()

func readShared() (things []*shared) {
	for _, paragraph := range strings.Split(strings.TrimSpace(sharedText), "\n\n")[1:] {
		thing := new(shared)
		for line := range strings.SplitSeq(paragraph, "\n") {
			if name, _, binds := strings.Cut(line, " <- "); binds {
				thing.names, thing.generators = append(thing.names, name), append(thing.generators, line)
			} else {
				thing.lastState = line
			}
		}
		things = append(things, thing)
	}
	return things
}

var word = regexp.MustCompile(`\w+`)

// sharedIn returns the things that some code mentions.
func sharedIn(scala string) []*shared {
	words := word.FindAllString(scala, -1)
	return slices.DeleteFunc(slices.Clone(things), func(thing *shared) bool {
		return !slices.ContainsFunc(thing.names, func(name string) bool { return slices.Contains(words, name) })
	})
}

func (t Term) uses(thing *shared) bool {
	return thing == things[0] || slices.ContainsFunc(t, func(f *form) bool { return slices.Contains(f.uses, thing) })
}
