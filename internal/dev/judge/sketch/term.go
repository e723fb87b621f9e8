// Package sketch makes small, random, well-typed ZIO programs, and smaller ones out of them. The judge runs them on ZIO,
// and the explorer's tests under every schedule.
package sketch

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Term is a program: a form, followed by the terms of its parts.
type Term []*form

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
		names[i] = f.name
	}
	return strings.Join(names, " ")
}

// isWhole reports whether each form has its parts and its variables, with nothing left over.
func (t Term) isWhole() bool {
	holes := []place{{kind: step}}
	for _, f := range t {
		last := len(holes) - 1
		if last < 0 || !f.fits(holes[last]) {
			return false
		}
		own := holes[last]
		holes = holes[:last]
		for part := len(f.parts) - 1; part >= 0; part-- {
			holes = append(holes, f.placeOf(part, own))
		}
	}
	return len(holes) == 0
}

// bounds returns where each part of the form at an index starts, and lastly where they end.
func (t Term) bounds(at int) []int {
	bounds := []int{at + 1}
	for part := range t[at].parts {
		inner := t.bounds(bounds[part])
		bounds = append(bounds, inner[len(inner)-1])
	}
	return bounds
}

// Simpler yields the programs in which one form has given way to one of its parts, or to a plain one.
func (t Term) Simpler() iter.Seq[Term] {
	return func(yield func(Term) bool) {
		for at, f := range t {
			bounds, plain := t.bounds(at), formNamed(kinds[f.kind].plain)
			var stands []Term
			if f != plain {
				stands = append(stands, Term{plain})
			}
			for part := range f.parts {
				stands = append(stands, t[bounds[part]:bounds[part+1]])
			}
			for _, stand := range stands {
				if simpler := slices.Concat(t[:at], stand, t[bounds[len(f.parts)]:]); simpler.isWhole() && !yield(simpler) {
					return
				}
			}
		}
	}
}
