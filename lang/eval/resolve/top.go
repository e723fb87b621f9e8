package resolve

import (
	"slices"
	"sort"
)

// topLevel holds the top-level names of all units. A name can be defined again, so what it means depends on the
// position of the statement that uses it.
type topLevel struct {
	versions  map[key][]*history
	symbols   []*symbol // in order of position
	implicits shelf
}

// history lists the successive definitions of one name, or of one of its overloads.
type history struct {
	shape   string
	symbols []*symbol
}

func (top *topLevel) historyOf(sym *symbol) *history {
	k, shape := key{sym.name, sym.kind.namespace()}, shapeOf(sym)
	for _, h := range top.versions[k] {
		if h.shape == shape {
			return h
		}
	}
	h := &history{shape: shape}
	top.versions[k] = append(top.versions[k], h)
	return h
}

func (top *topLevel) add(sym *symbol) {
	h := top.historyOf(sym)
	h.symbols, top.symbols = append(h.symbols, sym), append(top.symbols, sym)
	if sym.isImplicit() {
		top.implicits.symbols = append(top.implicits.symbols, sym)
	}
}

// truncate forgets what was defined from a position on.
func (top *topLevel) truncate(position int) {
	for _, sym := range slices.Backward(top.symbols) {
		if sym.position < position {
			break
		}
		h := top.historyOf(sym)
		h.symbols, top.symbols = h.symbols[:len(h.symbols)-1], top.symbols[:len(top.symbols)-1]
		if sym.isImplicit() {
			top.implicits.truncate(len(top.implicits.symbols) - 1)
		}
	}
}

// seenFrom returns the latest definition before a statement, or else the next one in its unit.
func (h *history) seenFrom(s *scope) *symbol {
	next := sort.Search(len(h.symbols), func(i int) bool { return h.symbols[i].position > s.position })
	if next > 1 && h.symbols[next-1].position == s.position && h.symbols[next-1].isStrict() {
		return h.symbols[next-2] // val x = x + 1
	}
	var earlier *symbol
	if next > 0 {
		earlier = h.symbols[next-1]
	}
	if next < len(h.symbols) && h.symbols[next].scope.unit == s.unit {
		if later := h.symbols[next]; earlier == nil || earlier.position < s.unit && !later.isStrict() {
			return later
		}
	}
	return earlier
}

// lookup returns the meaning of a name, with the overloads that the same unit defines.
func (top *topLevel) lookup(k key, s *scope) []*symbol {
	var seen []*symbol
	for _, h := range top.versions[k] {
		if sym := h.seenFrom(s); sym != nil {
			seen = append(seen, sym)
		}
	}
	if len(seen) < 2 {
		return seen
	}
	inEffect := prefer(seen, func(sym *symbol) bool { return sym.position <= s.position || sym.isMethod() })
	latest := slices.MaxFunc(inEffect, func(a, b *symbol) int { return a.position - b.position })
	return filter(seen, func(sym *symbol) bool {
		return sym == latest || sym.isMethod() && latest.isMethod() && sym.scope.unit == latest.scope.unit
	})
}

// outranks reports whether a definition wins over a top-level import. Of two units, the later wins.
func (top *topLevel) outranks(k key, from, imports *scope) bool {
	found := top.lookup(k, from)
	if found == nil {
		return false
	}
	if imports.imports.selector(k.name) != nil {
		return found[0].position > imports.position
	}
	return found[0].position >= imports.unit
}

// seenAt returns those of some implicit definitions that a statement sees, latest first.
func (top *topLevel) seenAt(implicits []*symbol, s *scope) []*symbol {
	var seen []*symbol
	for _, sym := range slices.Backward(implicits) {
		if top.historyOf(sym).seenFrom(s) == sym && (!sym.isStrict() || sym.position < s.position || s.deferred != nil) {
			seen = append(seen, sym)
		}
	}
	return seen
}
