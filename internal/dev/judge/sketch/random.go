package sketch

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Series is an endless sequence of random programs.
type Series struct {
	Seed uint64
	// Size is the most forms that a program has, beside those of its outline.
	Size int
	// Fibers is the most that a program starts, since that is what makes a search long.
	Fibers uint
	// Streams makes each program one about streams or a pool.
	Streams bool
}

// outlines are the forms that programs start from, with "_" for a random part. Few programs would otherwise be
// interrupted at all, or look at a fiber just as it acts.
var outlines = []string{
	"_", "_", "stopNow _", "stopNow _", "stopLater _", "stopLater _", "stopLater _", "stopSoon _",
	"fork _ _", "fork _ _", "fork _ then _ _", "fork _ fork _ _", "fork _ then _ interrupt", "fork _ then _ pollFiber",
}

// streamOutlines take their place in a series about streams and pools.
var streamOutlines = []string{
	"collect _", "foreach _", "foreach _", "first _", "foreachThen _ _", "_", "_",
	"stopNow foreach _", "stopLater foreach _", "stopLater foreach _", "stopLater _", "broadcast _",
	"poolOfOne _", "poolOfOne fork _ _", "poolOfTwo fork _ _", "poolOf _ _", "stopNow poolOfOne _", "stopLater poolOf _ _",
}

// topics are pieces of text that related forms have in common.
var topics = []string{"cope", "fiber", "nterruptible", "race", "Par", "millis"}

// theme is what one program is about. It favours those forms, so that they meet one another.
type theme struct {
	topic   string
	things  []*shared
	streams bool
}

func (t theme) weigh(f *form) int {
	switch {
	case f.streams && t.streams:
		return 100 * f.weight
	case f.streams:
		return 0
	case slices.ContainsFunc(f.uses, func(thing *shared) bool { return slices.Contains(t.things, thing) }):
		return 100 * f.weight
	case t.topic != "" && strings.Contains(f.scala, t.topic):
		return 50 * f.weight
	case len(f.uses) > 0:
		return f.weight
	}
	return 8 * f.weight
}

// Term returns the program that has an index in the series.
func (s Series) Term(index uint64) Term {
	random := rand.New(rand.NewPCG(s.Seed, index))
	for {
		term, fibers := s.draw(random), 0
		for _, f := range term {
			fibers += f.fibers
		}
		if uint(fibers) <= s.Fibers && (!s.Streams || term.isConcurrent() && term.streamsRun() <= 1) {
			return term
		}
	}
}

// isConcurrent reports whether the term has a pool, or an operator of streams that forks.
func (t Term) isConcurrent() bool {
	return slices.ContainsFunc(t, func(f *form) bool { return f.streams && f.fibers > 0 })
}

// streamsRun counts the forms that run a stream. A second one multiplies the schedules beyond what a search can cover.
func (t Term) streamsRun() (count int) {
	for _, f := range t {
		if f.kind == step && slices.Contains(f.parts, flow) {
			count++
		}
	}
	return count
}

func (s Series) draw(random *rand.Rand) Term {
	d := drawing{theme: theme{streams: s.Streams}, random: random}
	if random.IntN(2) == 0 {
		d.topic = topics[random.IntN(len(topics))]
	}
	for range []int{0, 1, 1, 1, 2}[random.IntN(5)] {
		d.things = append(d.things, things[random.IntN(len(things))])
	}
	choices := outlines
	if s.Streams {
		choices = streamOutlines
	}
	outline := choices[random.IntN(len(choices))]
	d.outline, d.blanks = strings.Fields(outline), strings.Count(outline, "_")
	d.size = max(d.blanks, 2+random.IntN(max(1, s.Size-1)))
	return d.complete(place{kind: step})
}

// drawing is a program under way: what is left of its outline, and how many forms the blanks in that will get.
type drawing struct {
	theme
	random       *rand.Rand
	outline      []string
	blanks, size int
}

// complete returns the next whole part of the outline.
func (d *drawing) complete(p place) Term {
	f := formNamed(d.outline[0])
	d.outline = d.outline[1:]
	if f == nil {
		d.blanks--
		size := d.share(d.size, d.blanks)
		d.size -= size
		return d.grow(size, p)
	}
	term := Term{f}
	for part := range f.parts {
		term = append(term, d.complete(f.placeOf(part, p))...)
	}
	return term
}

// share returns one part's share of a size, which leaves something for each later part.
func (d *drawing) share(size, later int) int {
	if later == 0 {
		return size
	}
	return 1 + d.random.IntN(size-later)
}

func (d *drawing) grow(size int, p place) Term {
	var chosen *form
	total := 0
	for _, f := range forms {
		if len(f.parts) >= size || (len(f.parts) == 0) != (size == 1) || !f.fits(p) {
			continue
		}
		if weight := d.weigh(f); weight > 0 {
			if total += weight; d.random.IntN(total) < weight {
				chosen = f
			}
		}
	}
	term := Term{chosen}
	for part := range chosen.parts {
		term = append(term, d.grow(d.share(size-len(term), len(chosen.parts)-part-1), chosen.placeOf(part, p))...)
	}
	return term
}
