package check

import (
	"slices"
	"sort"

	"zrepl/lang/types"
)

// topLevel holds the top-level names of all units. A name can be defined again, so what it means depends on the
// position of the statement that uses it.
type topLevel struct {
	versions   map[nameKey][]*history
	symbols    []*types.Symbol // in order of position
	implicits  implicitSet
	hasExports bool // some template has an export clause
}

// history lists the successive definitions of one name, or of one of its overloads.
type history struct {
	shape   string
	symbols []*types.Symbol
}

func (top *topLevel) historyOf(sym *types.Symbol) *history {
	k, shape := nameKey{sym.Name, sym.Namespace()}, shapeOf(sym)
	for _, h := range top.versions[k] {
		if h.shape == shape {
			return h
		}
	}
	h := &history{shape: shape}
	top.versions[k] = append(top.versions[k], h)
	return h
}

func (top *topLevel) add(sym *types.Symbol) {
	h := top.historyOf(sym)
	h.symbols, top.symbols = append(h.symbols, sym), append(top.symbols, sym)
	if isImplicit(sym) {
		top.implicits.symbols = append(top.implicits.symbols, sym)
	}
}

// truncate forgets what was defined from a position on.
func (top *topLevel) truncate(position int) {
	for _, sym := range slices.Backward(top.symbols) {
		if positionOf(sym) < position {
			break
		}
		h := top.historyOf(sym)
		h.symbols, top.symbols = h.symbols[:len(h.symbols)-1], top.symbols[:len(top.symbols)-1]
		if isImplicit(sym) {
			top.implicits.truncate(len(top.implicits.symbols) - 1)
		}
	}
}

// seenFrom returns the latest definition before a statement, or else the next one in its unit.
func (h *history) seenFrom(s *scope) *types.Symbol {
	next := sort.Search(len(h.symbols), func(i int) bool { return positionOf(h.symbols[i]) > s.position })
	if next > 1 && positionOf(h.symbols[next-1]) == s.position && h.symbols[next-1].IsStrict() {
		return h.symbols[next-2] // val x = x + 1
	}
	var earlier *types.Symbol
	if next > 0 {
		earlier = h.symbols[next-1]
	}
	if next < len(h.symbols) && definitionOf(h.symbols[next]).scope.unit == s.unit {
		if later := h.symbols[next]; earlier == nil || positionOf(earlier) < s.unit && !later.IsStrict() {
			return later
		}
	}
	return earlier
}

// lookup returns the meaning of a name, with the overloads that the same unit defines.
func (top *topLevel) lookup(k nameKey, s *scope) []*types.Symbol {
	var seen []*types.Symbol
	for _, h := range top.versions[k] {
		if sym := h.seenFrom(s); sym != nil {
			seen = append(seen, sym)
		}
	}
	if len(seen) < 2 {
		return seen
	}
	inEffect := prefer(seen, func(sym *types.Symbol) bool { return positionOf(sym) <= s.position || sym.IsMethod() })
	latest := slices.MaxFunc(inEffect, func(a, b *types.Symbol) int { return positionOf(a) - positionOf(b) })
	return filter(seen, func(sym *types.Symbol) bool {
		return sym == latest || sym.IsMethod() && latest.IsMethod() && definitionOf(sym).scope.unit == definitionOf(latest).scope.unit
	})
}

// outranks reports whether a definition wins over a top-level import. Of two units, the later wins.
func (top *topLevel) outranks(k nameKey, from, imports *scope) bool {
	found := top.lookup(k, from)
	if found == nil {
		return false
	}
	if imports.imports.selector(k.name) != nil {
		return positionOf(found[0]) > imports.position
	}
	return positionOf(found[0]) >= imports.unit
}

// seenAt returns those of some implicit definitions that a statement sees, latest first.
func (top *topLevel) seenAt(implicits []*types.Symbol, s *scope) []*types.Symbol {
	var seen []*types.Symbol
	for _, sym := range slices.Backward(implicits) {
		if top.historyOf(sym).seenFrom(s) == sym && (!sym.IsStrict() || positionOf(sym) < s.position || s.deferred != nil) {
			seen = append(seen, sym)
		}
	}
	return seen
}

func positionOf(sym *types.Symbol) int { return definitionOf(sym).scope.position }
