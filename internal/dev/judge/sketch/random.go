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
}

// outlines are the forms that programs start from, with "_" for a random part. Few programs would otherwise be
// interrupted at all, or look at a fiber just as it acts.
var outlines = []string{
	"_", "_", "stopNow _", "stopNow _", "stopLater _", "stopLater _", "stopLater _", "stopSoon _",
	"fork _ _", "fork _ _", "fork _ then _ _", "fork _ fork _ _", "fork _ then _ interrupt", "fork _ then _ pollFiber",
}

// topics are pieces of text that related forms have in common.
var topics = []string{"cope", "fiber", "nterruptible", "race", "Par", "millis"}

// theme is what one program is about. It favours those forms, so that they meet one another.
type theme struct {
	topic  string
	things []*shared
}

func (t theme) weigh(f *form) int {
	switch {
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
		if uint(fibers) <= s.Fibers {
			return term
		}
	}
}

func (s Series) draw(random *rand.Rand) Term {
	d := drawing{random: random}
	if random.IntN(2) == 0 {
		d.topic = topics[random.IntN(len(topics))]
	}
	for range []int{0, 1, 1, 1, 2}[random.IntN(5)] {
		d.things = append(d.things, things[random.IntN(len(things))])
	}
	outline := outlines[random.IntN(len(outlines))]
	d.outline, d.blanks = strings.Fields(outline), strings.Count(outline, "_")
	d.size = max(d.blanks, 2+random.IntN(max(1, s.Size-1)))
	return d.complete(0)
}

// drawing is a program under way: what is left of its outline, and how many forms the blanks in that will get.
type drawing struct {
	theme
	random       *rand.Rand
	outline      []string
	blanks, size int
}

// complete returns the next whole part of the outline.
func (d *drawing) complete(around reach) Term {
	f := formNamed(d.outline[0])
	d.outline = d.outline[1:]
	if f == nil {
		d.blanks--
		size := d.share(d.size, d.blanks)
		d.size -= size
		return d.grow(size, around)
	}
	term := Term{f}
	for part := range f.arity {
		term = append(term, d.complete(around|f.binds(part))...)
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

func (d *drawing) grow(size int, around reach) Term {
	var chosen *form
	total := 0
	for _, f := range forms {
		if f.weight > 0 && f.arity < size && (f.arity == 0) == (size == 1) && f.fits(around) {
			weight := d.weigh(f)
			if total += weight; d.random.IntN(total) < weight {
				chosen = f
			}
		}
	}
	term := Term{chosen}
	for part := range chosen.arity {
		term = append(term, d.grow(d.share(size-len(term), chosen.arity-part-1), around|chosen.binds(part))...)
	}
	return term
}
