package resolve

import (
	"cmp"
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
)

// Names lists the names that a new unit would see, sorted.
func (r *Resolver) Names() []Name {
	return r.listing(r.visible(r.statementScope(r.next.imports, r.next.position)))
}

// Members lists the members of an expression, inherited ones included, sorted. It changes nothing. It goes by
// the expression's type, or, for a global variable, by the class of its value if classAt knows that.
func (r *Resolver) Members(node ast.Expr, classAt func(slot int) *ir.Class) []Name {
	r.pass = &pass{}
	defer func() { r.pass = nil }()
	h := r.qualifier(node, r.statementScope(r.next.imports, r.next.position).nest(), "")
	owner := cmp.Or(h.class, r.known.any)
	if global, ok := h.expr.(*ir.Global); ok {
		owner = cmp.Or(r.classes[classAt(global.Slot)], owner)
	}
	return r.listing(filter(r.allMembers(owner), isPublic))
}

// listing sorts symbols by name, and keeps the first of each.
func (r *Resolver) listing(symbols []*symbol) []Name {
	slices.SortStableFunc(symbols, func(a, b *symbol) int { return cmp.Compare(a.name, b.name) })
	return mapped(slices.CompactFunc(symbols, func(a, b *symbol) bool { return a.name == b.name }), r.nameOf)
}

func (r *Resolver) nameOf(sym *symbol) Name {
	name := Name{Name: sym.name, Kind: sym.keyword()}
	if sym.isStrict() && sym.static && sym.entry == nil && (sym.owner == nil || sym.owner.isPackage()) {
		name.Read = closedFunction(nil, r.read(sym, nil))
	}
	return name
}

func isListed(sym *symbol) bool {
	return !isHidden(sym) && !strings.HasPrefix(sym.name, hiddenPrefix) && !strings.HasSuffix(sym.name, setterSuffix)
}

// visible returns the symbols that a scope sees, nearest first.
func (r *Resolver) visible(s *scope) []*symbol {
	var all []*symbol
	for at := s; at != nil; at = at.parent {
		switch {
		case at.names != nil:
			all = append(all, at.names.symbols...)
		case at.class != nil:
			all = append(all, r.allMembers(at.class)...)
		case at.top:
			for _, sym := range slices.Backward(r.top.symbols) {
				all = append(all, sym)
			}
		case at.imports != nil:
			if h, _ := r.importedFrom(at.imports); h.class != nil {
				all = append(all, filter(r.allMembers(h.class), func(sym *symbol) bool {
					original, ok := at.imports.original(sym.name)
					return ok && original == sym.name && sym.owner != r.known.any
				})...)
			}
		}
	}
	return filter(all, isListed)
}
