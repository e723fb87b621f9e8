package check

import (
	"slices"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// These end a search in which each implicit needs a larger one, or several.
const (
	maxSearchDepth = 24
	maxSearchSteps = 5000 // within one outermost search
	maxSearchSize  = 1000 // parts of a type that an inner search is for
)

// beginSearch notes a search for an implicit, and returns what ends it. It returns nil if the search diverges.
func (c *Checker) beginSearch(wanted types.Type) (end func()) {
	if c.searchSteps++; len(c.searches) == 0 {
		c.searchSteps = 0
	} else if len(c.searches) >= maxSearchDepth || c.searchSteps > maxSearchSteps || c.Size(wanted, maxSearchSize) > maxSearchSize {
		return nil
	}
	c.searches = append(c.searches, wanted)
	return func() { c.searches = c.searches[:len(c.searches)-1] }
}

// implicitArgument returns the implicit value of a type, for a call whose application may be nil.
func (c *Checker) implicitArgument(wanted types.Type, a *application, call call) typed.Expr {
	if value := c.findImplicit(wanted, call); value != nil {
		return value
	}
	if call.expected == (types.Invalid{}) && c.HasVars(wanted) { // Only the mistake around it leaves the type open.
		return invalid(call.whole)
	}
	return call.scope.refuse(c.noImplicit(wanted, a, call))
}

// findImplicit returns the implicit value of a type, or nil.
func (c *Checker) findImplicit(wanted types.Type, call call) typed.Expr {
	if c.IsInvalid(wanted) {
		return invalid(call.span)
	}
	if evidence, isDecided := c.evidence(wanted, call); isDecided {
		return evidence
	}
	// What the arguments have said of a variable is taken as final, unless that finds nothing.
	mark := c.Mark()
	c.solveWithin(wanted, func(v *types.Var) bool { return c.LowerBound(v) != nil })
	isNarrowed := c.Mark() != mark
	value := c.search(wanted, call)
	if value == nil {
		value = c.supply(wanted, call)
	}
	if value == nil && isNarrowed {
		c.Undo(mark)
		value = c.search(wanted, call)
	}
	return value
}

// search looks for an implicit value among those that are written.
func (c *Checker) search(wanted types.Type, call call) typed.Expr {
	class := c.ClassOf(wanted)
	if c.isSearchedFor(wanted) {
		return nil
	}
	end := c.beginSearch(wanted)
	if end == nil {
		return nil
	}
	defer end()
	for level := range c.candidates(call.scope, c.queryFor(wanted), wanted) {
		options := filter(level, func(option candidate) bool { return c.mayOffer(option, wanted, class, &call) })
		use := func(option candidate, s *scope) typed.Expr {
			use := c.newCall(s, option.sym.Name, call.span)
			use.expected = wanted
			if value := c.use(option.reference(), use); !c.IsInvalid(value.Type()) && c.IsSubtype(value.Type(), wanted) {
				return value
			}
			return nil
		}
		if value := c.best(options, call, use); value != nil {
			return value
		}
	}
	return nil
}

// isSearchedFor reports whether a search for the very same type is in progress, which another could not end.
func (c *Checker) isSearchedFor(wanted types.Type) bool {
	return slices.ContainsFunc(c.searches, func(other types.Type) bool {
		return c.SymbolOf(other) == c.SymbolOf(wanted) && c.HasVars(other) == c.HasVars(wanted) && c.Size(other, maxSearchSize) == c.Size(wanted, maxSearchSize) &&
			c.CouldBeSubtype(other, wanted) && c.CouldBeSubtype(wanted, other)
	})
}

// mayOffer reports whether a candidate gives a type, if its own implicit arguments can be found.
func (c *Checker) mayOffer(option candidate, wanted types.Type, class *types.Symbol, call *call) bool {
	sym := option.sym
	if sym.Has(types.Extension) || !c.isUsable(option, call) || sym.Has(types.Synthetic) && sym.IsMethod() && (class == nil || !class.Has(types.FunctionClass)) {
		return false
	}
	defer c.Undo(c.Mark())
	_, in := c.Instantiate(sym.TypeParams(), types.Substitution{Receiver: c.receiverType(option.receiver), Owner: sym.Owner})
	offered := sym.Type()
	if params := sym.ExplicitParams(); params != nil {
		if class == nil || !class.Has(types.FunctionClass) {
			return false
		}
		if function, path := c.libraryClass(wanted); path == functionClass && sym.Has(types.Library) && c.CouldBeSubtype(function.Args[0], function.Args[1]) {
			return false // The identity is nearer.
		}
		offered = c.functionType(slice.Map(params, (*types.Symbol).Type), offered)
	}
	return !c.IsInvalid(offered) && c.IsSubtype(c.Substitute(offered, in), wanted)
}

// best uses the most specific candidate that works, or returns nil. Two of a program's that tie are a mistake.
func (c *Checker) best(options []candidate, call call, use func(candidate, *scope) typed.Expr) typed.Expr {
	options = distinctCandidates(options)
	weigh := func(a, b candidate) int { return c.compareCandidates(a, b, call.span.File) }
	options = ranked(options, weigh)
	works := func(option candidate) bool {
		return c.probe(call.scope, func(s *scope) bool { return use(option, s) != nil })
	}
	for i, option := range options {
		for _, rival := range options[i+1:] {
			if !option.sym.Has(types.Library) && !rival.sym.Has(types.Library) && isAlongside(option.sym, rival.sym) && weigh(option, rival) == 0 && works(option) && works(rival) {
				return call.scope.refuse(source.Errorf(call.span, "both `%s` and `%s` would do as the implicit here", displayName(option.sym), displayName(rival.sym)).
					WithNote(option.sym.Span, "one").WithNote(rival.sym.Span, "the other").WithHint("remove one, or pass it explicitly"))
			}
		}
		if value, _ := c.attempt(call.scope, func(s *scope) typed.Expr { return use(option, s) }); value != nil {
			return value
		}
	}
	return nil
}

// isAlongside reports whether two implicits were entered together, since at a prompt the later of two wins.
func isAlongside(a, b *types.Symbol) bool {
	left, right := definitionOf(a).scope, definitionOf(b).scope
	return left == nil || right == nil || left.unit == right.unit
}

func distinctCandidates(options []candidate) (distinct []candidate) {
	for _, option := range options {
		if !slices.ContainsFunc(distinct, func(other candidate) bool { return other.sym == option.sym }) {
			distinct = append(distinct, option)
		}
	}
	return distinct
}

// compareCandidates is positive if the Scala that a file is written in prefers a, and negative if it prefers b.
func (c *Checker) compareCandidates(a, b candidate, file *source.File) int {
	receivers := map[*types.Symbol]types.Type{a.sym: c.receiverType(a.receiver), b.sym: c.receiverType(b.receiver)}
	weight := c.relativeWeight(a.sym, b.sym, func(x, y *types.Symbol) bool {
		if x.ExplicitParams() != nil && y.ExplicitParams() != nil {
			return c.isAsSpecific(x, y, receivers[y])
		}
		defer c.Undo(c.Mark())
		_, in := c.Instantiate(y.TypeParams(), types.Substitution{Receiver: receivers[y], Owner: y.Owner})
		own, other := c.SeenFrom(x.Type(), receivers[x], x.Owner), c.Substitute(y.Type(), in)
		areGivens := definitionOf(x).isGiven && definitionOf(y).isGiven
		switch {
		case areGivens && !c.before37[file]: // Since then, the more general is taken.
			return c.IsSubtype(other, own)
		case areGivens || c.scala3[file]:
			return c.IsSubtype(c.asCovariant(own), c.asCovariant(other))
		}
		return c.IsSubtype(own, other)
	})
	if weight == 0 { // As in Scala 3, one that needs no implicits of its own wins.
		return min(len(b.sym.Params())-len(b.sym.ExplicitParams()), 1) - min(len(a.sym.Params())-len(a.sym.ExplicitParams()), 1)
	}
	return weight
}

// asCovariant turns a type's contravariant arguments round, since Scala 3 finds Show[Cat] more specific than Show[Animal].
func (c *Checker) asCovariant(t types.Type) types.Type {
	named, ok := t.(*types.Named)
	if !ok || len(named.Args) != len(named.Sym.TypeParams()) {
		return t
	}
	turned := *named
	turned.Args = slices.Clone(named.Args)
	for i, param := range named.Sym.TypeParams() {
		if param.Variance() < 0 {
			turned.Args[i] = c.functionType(named.Args[i:i+1], c.known.unit)
		}
	}
	return &turned
}
