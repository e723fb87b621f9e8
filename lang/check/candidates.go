package check

import (
	"iter"
	"slices"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// candidate is an implicit value, conversion or extension method that a search may use.
type candidate struct {
	sym      *types.Symbol
	receiver typed.Expr
}

func (option candidate) reference() reference {
	return reference{symbols: []*types.Symbol{option.sym}, receiver: option.receiver}
}

// candidates yields the implicits that are in scope, level by level from the nearest, and last those in the
// companions of some types.
func (c *Checker) candidates(s *scope, query implicitKey, about ...types.Type) iter.Seq[[]candidate] {
	return func(yield func([]candidate) bool) {
		var level []candidate
		var home *scope
		for at := s; at != nil; at = at.outerImplicits() {
			// The imports of a block count as being where its definitions are.
			if at.home() != home && level != nil {
				if !yield(level) {
					return
				}
				level = nil
			}
			home, level = at.home(), append(level, c.implicitsAt(at, s, query)...)
		}
		if level != nil && !yield(level) {
			return
		}
		level = nil
		for _, module := range c.implicitScope(about) {
			level = append(level, c.implicitsIn(c.moduleOf(module), s, query)...)
		}
		if level != nil {
			yield(level)
		}
	}
}

// outerImplicits returns the nearest scope around s that may hold an implicit. It is remembered, since a long `for`
// nests thousands that hold none.
func (s *scope) outerImplicits() *scope {
	if s.implicitsAbove == nil && s.parent != nil {
		p := s.parent
		if s.implicitsAbove = p; p.class == nil && p.imports == nil && !p.top && (p.names == nil || !slices.ContainsFunc(p.names.Symbols, isImplicit)) {
			s.implicitsAbove = p.outerImplicits()
		}
	}
	return s.implicitsAbove
}

func (c *Checker) implicitsAt(at, from *scope, query implicitKey) (found []candidate) {
	var symbols []*types.Symbol
	switch {
	case at.names != nil:
		symbols = filter(at.names.Symbols, isImplicit)
	case at.top:
		symbols = c.top.seenAt(c.answering(&c.top.implicits, query), from)
	case at.class != nil:
		return c.implicitsIn(c.thisOf(at.class, source.Span{}), from, query)
	case at.imports != nil && c.importedFrom(at.imports) != nil:
		return filter(c.implicitsIn(at.imports.from, from, query), func(option candidate) bool { return at.imports.brings(option.sym.Name) })
	}
	return slice.Map(symbols, func(sym *types.Symbol) candidate { return candidate{sym: sym} })
}

func (c *Checker) implicitsIn(holder typed.Expr, from *scope, query implicitKey) (found []candidate) {
	if holder == nil {
		return nil
	}
	t, receiver := holder.Type(), holder
	if singleton, ok := t.(*types.Singleton); ok {
		t = c.Underlying(singleton)
	}
	if packageOf(holder) != nil {
		receiver = nil
	}
	for _, part := range c.Parts(t) {
		if class := c.ClassOf(part); class != nil {
			for _, sym := range c.answering(c.implicitMembers(class), query) {
				if !sym.Has(types.Private) || sym.Has(types.Library) && from.library || !sym.Has(types.Library) && mayAccess(sym, from) {
					found = append(found, candidate{sym, receiver})
				}
			}
		}
	}
	return found
}

func mayAccess(private *types.Symbol, from *scope) bool {
	owner := private.Owner
	return private.Has(types.Qualified) || owner.Kind == types.Package || from.isInside(owner) || owner.Companion != nil && from.isInside(owner.Companion)
}

// implicitMembers returns the implicit values, conversions and extension methods of a template.
func (c *Checker) implicitMembers(class *types.Symbol) *implicitSet {
	def := definitionOf(class)
	if def.implicits == nil {
		def.implicits = &implicitSet{}
		for _, ancestor := range class.Linearization() {
			for _, sym := range filter(ancestor.Declared().Symbols, isImplicit) {
				if ancestor == class || slices.Contains(c.ClassMembers(class, sym.Name, types.Terms), sym) {
					def.implicits.symbols = append(def.implicits.symbols, sym)
				}
			}
		}
	}
	return def.implicits
}

// moduleOf returns the value of an object that no path has been written for, or nil if it needs one.
func (c *Checker) moduleOf(module *types.Symbol) typed.Expr {
	if module.Has(types.Static) {
		return c.thisOf(module, source.Span{})
	}
	ref := &typed.Ref{Node: typed.Node{Typ: module.OwnType()}, Sym: module}
	if module.Owner != nil {
		if c.current == nil || !c.current.isInside(module.Owner) {
			return nil
		}
		ref.Receiver = c.thisOf(module.Owner, source.Span{})
	}
	return ref
}

// implicitScope returns the objects whose implicits go with some types: the companions of their parts.
func (c *Checker) implicitScope(about []types.Type) (modules []*types.Symbol) {
	var seen []*types.Symbol
	add := func(module *types.Symbol) {
		if module != nil && module.IsModule() && (module.Kind == types.Object || !module.Has(types.Library)) && !slices.Contains(modules, module) {
			modules = append(modules, module)
		}
	}
	var visit func(t types.Type, _ int) bool
	visit = func(t types.Type, _ int) bool {
		if v, ok := t.(*types.Var); ok {
			t = c.decidedCopy(v)
			c.Walk(t, 1, func(part types.Type, _ int) bool {
				_, isVar := part.(*types.Var)
				return !isVar && visit(part, 0)
			})
			return false
		}
		sym := c.SymbolOf(t)
		if singleton, ok := t.(*types.Singleton); ok {
			sym = singleton.Sym
		}
		if sym == nil || slices.Contains(seen, sym) {
			return true
		}
		if seen = append(seen, sym); !sym.IsTemplate() {
			add(sym.Owner)
			add(c.companionOfAlias(sym))
			c.Walk(c.Underlying(t), 1, visit)
			return true
		}
		for _, ancestor := range sym.Linearization() {
			add(ancestor)
			add(ancestor.Companion)
			add(ancestor.Enclosing)
		}
		return true
	}
	for _, t := range about {
		c.Walk(t, 1, visit)
	}
	return modules
}

// decidedCopy returns the bound that a variable would be solved by, or nil.
func (c *Checker) decidedCopy(v *types.Var) types.Type {
	if c.hasLowerBound(v) {
		return c.LowerBound(v)
	}
	return c.UpperBound(v)
}

func (c *Checker) companionOfAlias(alias *types.Symbol) *types.Symbol {
	if !alias.Has(types.Opaque) {
		return nil
	}
	if ref := c.lookup(c.scopeOf(alias), alias.Name, types.Terms); ref.found() {
		return ref.symbols[0]
	}
	return nil
}

// isUsable reports whether a candidate's type can be known here, and its value has been made.
func (c *Checker) isUsable(option candidate, call *call) bool {
	sym, s := option.sym, call.scope
	def, isDefined := sym.Definition.(*definition)
	switch {
	case !isDefined || sym.Kind == types.Object:
		return true
	case sym == s.defining && sym.WrittenType() == nil, sym == s.defining && sym.IsStrict():
		return false
	case def.binding != nil && sym.IsLocal() && sym.Span.Start > call.span.Start && s.deferred == def.scope.deferred:
		return false
	}
	isInferring := def.checking == started || def.binding != nil && def.binding.checking == started
	if isInferring && sym.WrittenType() == nil {
		return false
	}
	// An invalid type fits anything, so it would spoil every search.
	return c.unit.confinement == nil || sym.Has(types.Library|types.Extension) || !c.hasInvalidType(sym)
}
