package resolve

import "slices"

// stretch sums up a run of nested scopes, so that a search can pass them all in one step. Each generator of a `for`
// nests a scope, and so does each import; without stretches, a long run of either would take quadratic time.
//
// A stretch starts at every shortestStretch'th scope, and is as long as the greatest power of two that divides
// that scope's height. So any scope is a logarithmic number of steps from any other.
type stretch struct {
	names        map[string]bool // all that its scopes may give a meaning to; nil once that is out of date
	hasImplicits bool
	beyond       *scope
}

const shortestStretch = 64

// towardName returns the nearest scope, from s outward, that may give a meaning to a name.
func (r *Resolver) towardName(s *scope, name string) *scope {
	return r.skipStretches(s, func(st *stretch) bool { return !st.names[name] })
}

// towardImplicits returns the nearest scope, from s outward, that may hold an implicit.
func (r *Resolver) towardImplicits(s *scope) *scope {
	return r.skipStretches(s, func(st *stretch) bool { return !st.hasImplicits })
}

func (r *Resolver) skipStretches(s *scope, isIdle func(*stretch) bool) *scope {
	for s != nil && s.height > 0 && s.height%shortestStretch == 0 {
		if s.stretch == nil || s.stretch.names == nil {
			s.stretch = r.stretchFrom(s)
		}
		if s.stretch.beyond == s || !isIdle(s.stretch) {
			break
		}
		s = s.stretch.beyond
	}
	return s
}

// stretchFrom stops short at a scope whose names cannot be listed.
func (r *Resolver) stretchFrom(s *scope) *stretch {
	st := &stretch{names: map[string]bool{}, beyond: s}
	var tables []*table
	for range s.height & -s.height {
		own, listable := r.tablesOf(st.beyond)
		if !listable {
			break
		}
		if clause := st.beyond.imports; clause != nil {
			st.addSelectors(clause)
		}
		tables, st.beyond = append(tables, own...), st.beyond.parent
	}
	for _, t := range tables {
		if len(t.stretches) == 0 || t.stretches[len(t.stretches)-1] != st {
			st.addTable(t)
		}
	}
	return st
}

// tablesOf returns the tables that the names of a scope come from.
func (r *Resolver) tablesOf(s *scope) (tables []*table, listable bool) {
	switch {
	case s == nil || s.class != nil || s.top:
		return nil, false
	case s.names != nil:
		return []*table{s.names}, true
	case s.imports == nil:
		return nil, true
	}
	h, _ := r.importedFrom(s.imports)
	if h.class == nil {
		return nil, s.imports.resolving == finished
	}
	ancestors := r.linearization(h.class)
	tables = mapped(ancestors, r.declarations)
	return tables, h.class.linearizing == finished && !slices.ContainsFunc(ancestors, func(c *class) bool { return c.exports != nil })
}

func (st *stretch) addSelectors(clause *importClause) {
	for _, selector := range clause.selectors {
		if selector.Name != nil {
			st.names[selector.Name.Name] = true
		}
		if selector.Rename != nil {
			st.names[selector.Rename.Name] = true
		}
	}
}

func (st *stretch) addTable(t *table) {
	t.stretches = append(t.stretches, st)
	for _, sym := range t.symbols {
		st.names[sym.name], st.hasImplicits = true, st.hasImplicits || sym.isImplicit()
	}
}
