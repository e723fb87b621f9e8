// Package sketch makes small, random, well-typed ZIO programs, and smaller ones out of them.
package sketch

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Term is a program: a form, followed by the terms of its parts.
type Term []*form

// The number of forms in a random term.
const minSize, maxSize = 3, 11

// A program favours the forms that mention its theme, so that they meet one another.
var themes = []string{"", "promise", "queue", "permit", "cope", "fiber", "nterruptible", "race", "Par"}

const favour = 6

// Random returns the program that has an index in the series that a seed stands for.
// It starts no more than some number of fibers, since that is what makes a search long.
func Random(seed, index uint64, maxFibers uint) Term {
	random := rand.New(rand.NewPCG(seed, index))
	for {
		term, fibers := draw(random), 0
		for _, f := range term {
			fibers += f.fibers
		}
		if uint(fibers) <= maxFibers {
			return term
		}
	}
}

func draw(random *rand.Rand) Term {
	theme := themes[random.IntN(len(themes))]
	term := grow(random, theme, minSize+random.IntN(maxSize-minSize+1), 0)
	// Most programs are interrupted as a whole, since few would otherwise be interrupted at all.
	if stop := formNamed([]string{"", "stopNow", "stopLater", "stopLater"}[random.IntN(4)]); stop != nil {
		return append(Term{stop}, term...)
	}
	return term
}

func grow(random *rand.Rand, theme string, size int, around reach) Term {
	var chosen *form
	total := 0
	for _, f := range forms {
		if f.fits(around) && f.Arity < size && (f.Arity == 0) == (size == 1) {
			weight := f.weight
			if strings.Contains(f.scala, theme) {
				weight *= favour
			}
			if total += weight; random.IntN(total) < weight {
				chosen = f
			}
		}
	}
	term := Term{chosen}
	for part := range chosen.Arity {
		share := size - len(term)
		if later := chosen.Arity - part - 1; later > 0 {
			share = 1 + random.IntN(share-later)
		}
		term = append(term, grow(random, theme, share, around|chosen.binds(part))...)
	}
	return term
}

// Parse reads what String wrote.
func Parse(text string) (Term, error) {
	var term Term
	for name := range strings.FieldsSeq(text) {
		f := formNamed(name)
		if f == nil {
			return nil, fmt.Errorf("there is no form called %q", name)
		}
		term = append(term, f)
	}
	if !term.isWhole() {
		return nil, fmt.Errorf("%q is not one whole program", text)
	}
	return term, nil
}

func (t Term) String() string {
	names := make([]string, len(t))
	for i, f := range t {
		names[i] = f.Name
	}
	return strings.Join(names, " ")
}

// isWhole reports whether each form has its parts and its variables, with nothing left over.
func (t Term) isWhole() bool {
	holes := []reach{0}
	for _, f := range t {
		last := len(holes) - 1
		if last < 0 || !f.fits(holes[last]) {
			return false
		}
		around := holes[last]
		holes = holes[:last]
		for part := f.Arity - 1; part >= 0; part-- {
			holes = append(holes, around|f.binds(part))
		}
	}
	return len(holes) == 0
}

// bounds returns where each part of the form at an index starts, and lastly where they end.
func (t Term) bounds(at int) []int {
	bounds := []int{at + 1}
	for part := range t[at].Arity {
		inner := t.bounds(bounds[part])
		bounds = append(bounds, inner[len(inner)-1])
	}
	return bounds
}

// Source returns the term as an application, which both scalac and zrepl accept.
func (t Term) Source() string {
	return "import zio._\n\nobject MainApp extends ZIOAppDefault {\n" + prelude +
		"\n  def run = play((promise, queue, permit, scope) =>\n    " + t.Expression() + ")\n}\n"
}

// Expression returns the part of Source that is the term's own.
func (t Term) Expression() string { return t.expression(0) }

func (t Term) expression(at int) string {
	bounds := t.bounds(at)
	return fill(t[at].scala, strconv.Itoa(at+1), func(part int) string { return t.expression(bounds[part]) })
}

// Simpler yields the programs in which one form has given way to one of its parts, or to a plain value.
func (t Term) Simpler() iter.Seq[Term] {
	return func(yield func(Term) bool) {
		plain := formNamed("value")
		for at, f := range t {
			bounds := t.bounds(at)
			var stands []Term
			if f != plain {
				stands = append(stands, Term{plain})
			}
			for part := range f.Arity {
				stands = append(stands, t[bounds[part]:bounds[part+1]])
			}
			for _, stand := range stands {
				if simpler := slices.Concat(t[:at], stand, t[bounds[f.Arity]:]); simpler.isWhole() && !yield(simpler) {
					return
				}
			}
		}
	}
}
