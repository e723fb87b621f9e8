package resolve

import (
	"iter"
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// candidate is an implicit value, a conversion or an extension method.
type candidate struct {
	symbol *symbol
	holder holder
}

func candidates(symbols []*symbol, h holder) []candidate {
	return mapped(symbols, func(sym *symbol) candidate { return candidate{sym, h} })
}

// implicitsOf returns the candidates that one scope adds, on behalf of the scope from.
func (r *Resolver) implicitsOf(at, from *scope, w wish) []candidate {
	switch {
	case at.names != nil:
		return candidates(filter(at.names.symbols, (*symbol).isImplicit), holder{})
	case at.top:
		return candidates(r.top.seenAt(r.granting(&r.top.implicits, w), from), holder{})
	case at.class != nil:
		return r.implicitsIn(r.thisOf(at.class), w)
	case at.imports != nil:
		return r.importedImplicits(at.imports, w)
	}
	return nil
}

func (r *Resolver) implicitsIn(h holder, w wish) []candidate {
	if h.class == nil {
		return nil
	}
	found := candidates(r.granting(r.implicitMembers(h.class), w), h)
	for _, clause := range h.class.exports {
		if from, _ := r.importedFrom(clause); clause.resolving == finished && (from.path || from.expr == nil) {
			clause.resolving = started // exports may form a cycle
			found = append(found, r.importedImplicits(clause, w)...)
			clause.resolving = finished
		}
	}
	return found
}

func (r *Resolver) importedImplicits(clause *importClause, w wish) []candidate {
	h, _ := r.importedFrom(clause)
	return filterInPlace(r.implicitsIn(h, w), func(c candidate) bool {
		_, imported := clause.original(c.symbol.name)
		// A plain wildcard leaves givens out.
		return imported && (!c.symbol.isGiven || clause.selectors == nil || clause.selector(c.symbol.name) != nil ||
			slices.ContainsFunc(clause.selectors, func(selector *ast.Selector) bool { return selector.Given }))
	})
}

// localImplicits returns the candidates in scope that need a local variable, which a Send must keep within reach.
func (r *Resolver) localImplicits(s *scope) []candidate {
	if s == nil || s.static {
		return nil
	}
	if !s.capturesListed {
		own := filter(r.implicitsOf(s, s, wish{}), func(c candidate) bool { return !c.symbol.static && !c.holder.path })
		if s.captures, s.capturesListed = r.localImplicits(s.parent), true; own != nil {
			s.captures = slices.Concat(own, s.captures)
		}
	}
	return s.captures
}

// captureOf returns an expression that mentions every variable that using a local candidate could need,
// or nil if the call cannot use it.
func (r *Resolver) captureOf(local candidate, c call) ir.Expr {
	sym := local.symbol
	if held, ok := c.captured[sym]; ok || c.captured != nil {
		return held
	}
	switch {
	case sym.isExtension && sym.name != c.name && sym.name+"=" != c.name, !isAvailable(sym, c):
		return nil
	case sym.owner != nil:
		return local.holder.expr
	case sym.kind == classSymbol:
		return r.allocate(sym.class, nil)
	case sym.isMethod():
		fn := r.functionOf(sym)
		return &ir.Call{Function: fn, Args: mapped(fn.Params, func(*ir.Var) ir.Expr { return null() })}
	}
	return r.read(sym, nil)
}

// isAvailable reports whether an implicit has its value by the time of a call.
func isAvailable(sym *symbol, c call) bool {
	return sym != c.scope.defining && (sym.binding == nil || !sym.isLocal() || sym.binding.def.Span.End <= c.span.Start)
}

// implicitsInScope yields the candidates that a call can see, nearest scope first.
func (r *Resolver) implicitsInScope(c call, w wish) iter.Seq[[]candidate] {
	return func(yield func([]candidate) bool) {
		for at := c.scope; at != nil; at = r.towardImplicits(at.parent) {
			level := filterInPlace(r.implicitsOf(at, c.scope, w), func(found candidate) bool {
				_, captured := c.captured[found.symbol]
				return isAvailable(found.symbol, c) && (c.captured == nil || captured || found.symbol.static || found.holder.path)
			})
			if level != nil && !yield(level) {
				return
			}
		}
	}
}

// implicitLevels yields the candidates in scope, and then those in the companions of everything that some types mention.
func (r *Resolver) implicitLevels(c call, w wish, about ...*typ) iter.Seq[[]candidate] {
	return func(yield func([]candidate) bool) {
		for level := range r.implicitsInScope(c, w) {
			if !yield(level) {
				return
			}
		}
		var seen []*class
		var level []candidate
		for _, t := range about {
			mentions(t, func(part *typ) bool {
				for _, home := range r.homesOf(part) {
					if home != nil && home.symbol.static && !slices.Contains(seen, home) {
						seen, level = append(seen, home), append(level, r.implicitsIn(r.thisOf(home), w)...)
					}
				}
				return false
			})
		}
		yield(filterInPlace(level, func(found candidate) bool { return isAvailable(found.symbol, c) }))
	}
}

// homesOf returns the objects in which the implicits that go with a type are kept. Some may be nil.
func (r *Resolver) homesOf(t *typ) []*class {
	if t == nil || t.class == nil {
		return nil
	}
	var homes []*class
	if alias := t.opaque; alias != nil {
		if companion := r.lookup(alias.scope, alias.name, terms); companion.found() {
			homes = append(homes, companion.symbols[0].class)
		}
		homes = append(homes, alias.owner)
	}
	for _, ancestor := range r.linearization(t.class) {
		if !ancestor.IsObject {
			homes = append(homes, ancestor.companion)
		}
		if outer := ancestor.symbol.owner; outer != nil && outer.IsObject && !outer.library {
			homes = append(homes, outer)
		}
	}
	return homes
}

// useCandidate resolves a call of a candidate.
func (r *Resolver) useCandidate(symbols []*symbol, h holder, c call) typed {
	sym := symbols[0]
	if held, ok := c.captured[sym]; ok && sym.owner != nil {
		h.expr = held
	} else if ok && !sym.isMethod() && sym.kind != classSymbol {
		return typed{held, r.typeOf(sym)}
	}
	if sym.kind == classSymbol {
		return r.construct(sym.class, h, c)
	}
	return r.use(reference{symbols: symbols, holder: h}, c)
}

// offeredType returns the type of a candidate that is a value, with the type parameters that it leaves free.
func (r *Resolver) offeredType(found candidate) (t *typ, free []*symbol) {
	sym := found.symbol
	if sym.isExtension || sym.kind == classSymbol || r.explicitParameters(sym) != nil {
		return nil, nil
	}
	if sym.isMethod() {
		free = sym.signature.typeParams
	}
	return substitute(r.typeOf(sym), r.seenFrom(found.holder.typ, sym.owner)), free
}

// candidatesFor returns the candidates of a level that offer a type, the best first.
func (r *Resolver) candidatesFor(level []candidate, wanted *typ, atLeast fit) []candidate {
	level = filter(level, func(found candidate) bool {
		t, free := r.offeredType(found)
		return t != nil && r.fits(t, wanted, free) >= atLeast
	})
	vagueness := func(found candidate) int {
		t, free := r.offeredType(found)
		if first := r.baseType(t, wanted.class).arg(0); first != nil && slices.Contains(free, first.param) {
			return len(free) + maxDepth
		}
		return len(free)
	}
	slices.SortStableFunc(level, func(a, b candidate) int { return vagueness(a) - vagueness(b) })
	return level
}

// searchImplicit finds the implicit value of a type.
func (r *Resolver) searchImplicit(wanted *typ, c call) (typed, bool) {
	if wanted == nil || c.depth > maxDepth {
		return typed{}, false
	}
	for _, atLeast := range [...]fit{closeFit, looseFit} {
		for level := range r.implicitLevels(c, wishFor(wanted), wanted) {
			options := r.candidatesFor(level, wanted, atLeast)
			if len(options) > 1 && !mentions(wanted, isUnknown) && r.areRivals(options[0].symbol, options[1].symbol) &&
				!slices.ContainsFunc(options[2:], func(other candidate) bool { return !r.areRivals(options[0].symbol, other.symbol) }) {
				return r.reject(c, ambiguous(options[0].symbol, options[1].symbol, c)), true
			}
			for _, found := range options {
				if value, ok := r.tryCandidate(found, wanted, c); ok {
					return value, true
				}
			}
		}
	}
	return typed{}, false
}

// areRivals reports whether scalac surely prefers neither of two implicit values: they stand side by side, with the
// same written type. At the top level of a script the later one wins.
func (r *Resolver) areRivals(a, b *symbol) bool {
	isPlain := func(sym *symbol) bool {
		return sym.isValue() && sym.entry == nil && sym.flags&^(ast.Implicit|ast.Lazy) == 0
	}
	if !isPlain(a) || !isPlain(b) || a.name == b.name || a.scope.home() != b.scope.home() || a.scope.home().top && a.file == nil {
		return false
	}
	first, _ := r.writtenType(a)
	second, _ := r.writtenType(b)
	return first != nil && second != nil && first.Pos().Text() == second.Pos().Text()
}

func ambiguous(a, b *symbol, c call) *source.Diagnostic {
	return source.Errorf(c.span, "both `%s` and `%s` could be the implicit argument here", a.name, b.name).
		WithHint("pass one explicitly, or leave only one of them implicit")
}

func (r *Resolver) tryCandidate(found candidate, wanted *typ, c call) (typed, bool) {
	attempt := c.subcall(found.symbol.name)
	attempt.expected, attempt.trial = wanted, &trial{}
	attempt.depth++
	value := r.useCandidate([]*symbol{found.symbol}, found.holder, attempt)
	return value, attempt.trial.problem == nil
}

// noteImplicit remembers what kinds of implicits the user's code has, so that others need not be looked for.
func (r *Resolver) noteImplicit(sym *symbol) {
	if home := sym.owner; sym.static && home != nil && home.companion != nil && !slices.Contains(r.implicitHomes, home.companion) {
		size := len(r.implicitHomes)
		r.implicitHomes = append(r.implicitHomes, home.companion)
		r.onRefusal(func() { r.implicitHomes = r.implicitHomes[:size] })
	}
	takesByName := func(lists []*ast.ParamList) bool {
		return len(lists) > 0 && len(lists[0].List) == 1 && lists[0].List[0].ByName()
	}
	switch def := sym.node.(type) {
	case *ast.DefDef:
		if sym.isExtension {
			r.delaysReceivers = r.delaysReceivers || sym.extension.Receiver.ByName()
			return
		}
		r.hasConversions = r.hasConversions || len(def.Params) > 0 && !def.Params[0].Implicit
		r.delaysReceivers = r.delaysReceivers || takesByName(def.Params)
	case *ast.ValDef:
		r.hasConversions = r.hasConversions || def.Type != nil && strings.Contains(def.Type.Pos().Text(), "Conversion")
	case *ast.ClassDef:
		r.delaysReceivers = r.delaysReceivers || takesByName(def.Params)
		r.hasConversions = r.hasConversions || len(def.Template.Parents) > 0 && def.Template.Parents[0].Span.Text() != "AnyVal"
	}
}
