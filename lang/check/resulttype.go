package check

import (
	"slices"

	"zrepl/lang/source"
	"zrepl/lang/types"
)

// Infer implements types.Completer.
func (c *Checker) Infer(sym *types.Symbol) types.Type {
	if def := definitionOf(sym); def.binding != nil {
		c.defineBinding(def.binding)
	} else if sym.Kind != types.Alias {
		c.Body(sym)
	}
	if t := sym.WrittenType(); t != nil {
		return t
	}
	return c.typeInCycle(sym)
}

// typeInCycle returns the type of a symbol that is used while its own is being inferred.
func (c *Checker) typeInCycle(sym *types.Symbol) types.Type {
	def, s := definitionOf(sym), c.scopeOf(sym)
	if sym.Kind == types.Alias {
		s.report(source.Errorf(sym.Span, "the type `%s` is defined by itself", sym.Name))
		return types.Invalid{}
	}
	if inherited := c.inheritedType(sym); inherited != nil {
		return inherited
	}
	if def.binding == nil && !s.library && (def.paramTypes != nil || sym.Has(types.UntypedParams) || !c.unit.hasApp) {
		if !def.isAssumed {
			def.isAssumed = true
			c.guessing++
		}
		if def.assumed == nil {
			return c.Nothing
		}
		return def.assumed
	}
	s.report(source.Errorf(sym.Span, "`%s` refers to itself, so its type must be written", sym.Name).
		WithHint("add it before the `=`, as in `: UIO[Unit] = ...`"))
	return types.Invalid{}
}

// maxRounds bounds the attempts to find the type of a recursive definition.
const maxRounds = 6

// inferRecursively checks a def or lazy val that has no written type. In a script it may refer to itself: its type is
// then taken to be Nothing, and widened round by round until the code agrees with it.
func (c *Checker) inferRecursively(sym *types.Symbol) {
	def, outer := definitionOf(sym), c.valueScope(sym)
	for round := 1; ; round++ {
		s, dependents := outer.derive(), len(c.inferred)
		s.problems = &problems{}
		def.code = c.writtenValue(sym, s, c.inheritedType(sym))
		t := c.inferredType(sym, def.code.Type())
		isSettled := !def.isAssumed || def.assumed != nil && c.IsSubtype(t, def.assumed)
		if def.isAssumed {
			def.isAssumed = false
			c.guessing--
		}
		if isSettled || round == maxRounds {
			if outer.problems.add(s.problems.list...); !isSettled {
				outer.report(source.Errorf(sym.Span, "zrepl cannot work out the type of `%s`, which refers to itself", sym.Name).WithHint("write its result type"))
			}
			if sym.SetType(t); c.guessing > 0 && !s.library {
				c.inferred = append(c.inferred, sym)
			}
			return
		}
		if round == maxRounds/2 && def.assumed != nil {
			t = c.withoutGrowth(def.assumed, t)
		}
		def.assumed = t
		for _, dependent := range c.inferred[dependents:] {
			definitionOf(dependent.SetType(nil)).checking = pending
		}
		c.inferred = c.inferred[:dependents]
	}
}

// withoutGrowth returns a type with Any for each covariant argument that has changed since the round before, as the
// result of `loop.when(more)` would for ever.
func (c *Checker) withoutGrowth(before, after types.Type) types.Type {
	grown, ok := after.(*types.Named)
	earlier := c.BaseType(before, c.ClassOf(after))
	if !ok || earlier == nil || len(earlier.Args) != len(grown.Args) {
		return after
	}
	args := slices.Clone(grown.Args)
	for i, param := range grown.Sym.TypeParams()[:len(args)] {
		if param.Has(types.Covariant) && !c.IsSubtype(args[i], earlier.Args[i]) {
			args[i] = c.Any
		}
	}
	return &types.Named{Sym: grown.Sym, Prefix: grown.Prefix, Args: args}
}

// inferredType returns the type that a symbol gets from its value.
func (c *Checker) inferredType(sym *types.Symbol, value types.Type) types.Type {
	variance := 1
	if sym.Kind == types.Variable {
		variance = 0
	}
	inherited := c.inheritedType(sym)
	for _, t := range c.Widenings(value, variance) {
		if inherited == nil || c.IsSubtype(t, inherited) {
			return c.Solved(c.checkSize(t, sym.Span, c.scopeOf(sym)))
		}
	}
	return inherited
}

// inheritedType returns the type of the member that sym overrides, in sym's own terms, or nil.
func (c *Checker) inheritedType(sym *types.Symbol) types.Type {
	if sym.Has(types.UntypedParams) || sym.IsOwnToClass() {
		return nil
	}
	parent := c.Overridden(sym)
	if parent == nil || parent.Kind == types.Object || isHidden(parent) && !sym.Has(types.Library) ||
		len(parent.TypeParams()) != len(sym.TypeParams()) {
		return nil
	}
	in := types.Substitution{Receiver: &types.Singleton{Sym: sym.Owner}, Owner: parent.Owner}
	in = in.With(parent.TypeParams(), types.References(sym.TypeParams())...)
	for i, param := range parent.Params() {
		if own := sym.Params(); param.Has(types.Dependent) && i < len(own) {
			in = in.With([]*types.Symbol{param}, &types.Singleton{Sym: own[i]})
		}
	}
	return c.Substitute(parent.Type(), in)
}
