package check

import (
	"math"
	"slices"

	"zrepl/lang/slice"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// enrich checks a call of a member that the receiver gets from an extension method or an implicit conversion.
// It returns nil if none gives it one.
func (c *Checker) enrich(receiver typed.Expr, call call) typed.Expr {
	extension := call.after(listOf(receiver))
	extension.isConversion, extension.otherwise = true, nil
	found, level := c.extensionsFor(receiver, extension)
	if found.found() && !found.symbols[0].Has(types.Library) {
		level = 0
	}
	// An extension of the library stands for an implicit class, so a conversion that is nearer comes first.
	converted := c.convertBy(receiver, call, nil, level, func(target types.Type) bool {
		return c.visibleMembers(target, call.scope, call.name, types.Terms) != nil
	})
	if converted == nil && found.found() {
		return c.noteUse(found.symbols, &call, c.callMethod(found.symbols, found.receiver, extension))
	}
	if converted == nil {
		return nil
	}
	call.otherwise = nil
	if ref := c.memberOf(converted, call.scope, call.name, types.Terms); ref.found() {
		return c.use(ref, call)
	}
	return c.abandon(call, nil)
}

// extensionsFor returns the nearest extension methods of a name that take a receiver, and how many levels of
// candidates come before them.
func (c *Checker) extensionsFor(receiver typed.Expr, call call) (found reference, nearer int) {
	takes := func(option candidate) bool {
		if !option.sym.Has(types.Extension) || option.sym.Name != call.name {
			return false
		}
		trial := call
		trial.lists, trial.writtenTypes, trial.expected = call.lists[:1], nil, nil
		return c.isApplicable(c.pair(option.sym, &trial), option.receiver, trial, false)
	}
	for level := range c.candidates(call.scope, implicitKey{member: call.name}, receiver.Type()) {
		options := filter(level, takes)
		if options == nil {
			options = filter(c.extensionsOfGivens(level, call), takes)
		}
		for _, option := range distinctCandidates(options) {
			if found.found() && option.sym.Owner != found.symbols[0].Owner {
				continue
			}
			found.symbols, found.receiver = append(found.symbols, option.sym), option.receiver
		}
		if found.found() {
			return found, nearer
		}
		nearer++
	}
	return found, math.MaxInt
}

// extensionsOfGivens returns the extension methods that a program's implicit values have as members.
func (c *Checker) extensionsOfGivens(level []candidate, call call) (found []candidate) {
	for _, option := range level {
		given := option.sym
		if given.Has(types.Extension|types.Library) || given.ExplicitParams() != nil || !c.isUsable(option, &call) {
			continue
		}
		members := filter(c.Members(given.Type(), call.name, types.Terms), func(sym *types.Symbol) bool { return sym.Has(types.Extension) })
		if members == nil {
			continue
		}
		value, _ := c.attempt(call.scope, func(s *scope) typed.Expr {
			use := c.newCall(s, given.Name, call.span)
			if given.TypeParams() != nil { // The receiver says what its type arguments are.
				_, in := c.instantiate(given.TypeParams(), types.Substitution{})
				param := c.SeenFrom(members[0].Params()[0].Type(), c.Substitute(given.Type(), in), members[0].Owner)
				if use.typeArgs = in.Args; members[0].TypeParams() == nil && !c.IsSubtype(call.lists[0].items[0].value.Type(), param) {
					return nil
				}
			}
			return c.use(option.reference(), use)
		})
		if value != nil {
			found = append(found, slice.Map(members, func(member *types.Symbol) candidate { return candidate{member, value} })...)
		}
	}
	return found
}

// convert applies an implicit conversion that leads to a type, or returns nil.
func (c *Checker) convert(value typed.Expr, target types.Type, s *scope) typed.Expr {
	if c.Is(value.Type(), c.Null) || c.Is(target, c.AnyRef) && !c.ClassOf(value.Type()).Has(types.Primitive) {
		return nil
	}
	class := c.ClassOf(target)
	return c.convertBy(value, c.newCall(s, "", value.Pos()), target, math.MaxInt, func(result types.Type) bool {
		made := c.ClassOf(result)
		return class == nil || made == nil || c.SymbolOf(result) != made || c.SymbolOf(target) != class || made.Extends(class) || class == c.AnyRef.Sym
	})
}

// convertBy applies the best conversion whose result suits, and is of the target type unless that is nil.
// It looks at no more than so many levels of candidates.
func (c *Checker) convertBy(value typed.Expr, from call, target types.Type, levels int, suits func(result types.Type) bool) typed.Expr {
	end := c.beginSearch(c.Nothing)
	if end == nil {
		return nil
	}
	defer end()
	use := func(option candidate, s *scope) typed.Expr {
		call := c.newCall(s, option.sym.Name, from.span)
		call.whole, call.lists, call.expected, call.isConversion = value.Pos(), []argumentList{listOf(value)}, target, true
		converted := c.use(option.reference(), call)
		if c.IsInvalid(converted.Type()) || target != nil && !c.IsSubtype(converted.Type(), target) || !suits(converted.Type()) {
			return nil
		}
		return converted
	}
	about := []types.Type{value.Type(), target}
	if operand := from.operand(); operand != nil && operand.value != nil { // as in `1 + rational`
		about = append(about, operand.value.Type())
	}
	query := implicitKey{member: from.name}
	if target != nil {
		query = c.queryFor(target)
	}
	for level := range c.candidates(from.scope, query, about...) {
		if levels--; levels < 0 {
			break
		}
		options := filter(level, func(option candidate) bool { return c.mayConvert(option, value, &from, suits) })
		if converted := c.best(options, from, use); converted != nil {
			return converted
		}
	}
	return nil
}

// mayConvert reports whether a candidate is a conversion that takes a value, to something that may suit.
func (c *Checker) mayConvert(option candidate, value typed.Expr, call *call, suits func(result types.Type) bool) bool {
	sym := option.sym
	if sym.Has(types.Extension) || sym == call.scope.deferred && !sym.Has(types.Synthetic) && sym.IsMethod() || !c.isUsable(option, call) {
		return false
	}
	var source, result types.Type
	if params := sym.ExplicitParams(); len(params) == 1 {
		source, result = params[0].Type(), sym.Type()
	} else if function := c.baseWith(sym.Type(), types.FunctionClass); params == nil && function != nil && len(function.Args) == 2 &&
		!slices.Contains(c.ClassOf(sym.Type()).Linearization(), c.class("scala.PartialFunction")) {
		source, result = function.Args[0], function.Args[1]
	} else {
		return false
	}
	defer c.Undo(c.Mark())
	_, in := c.Instantiate(sym.TypeParams(), types.Substitution{Receiver: c.receiverType(option.receiver), Owner: sym.Owner})
	if source = c.Substitute(source, in); !c.IsSubtype(value.Type(), source) && (c.rank(value.Type()) >= c.rank(source) || c.widenedTo(value, source) == nil) {
		return false
	}
	result = c.Substitute(result, in)
	return c.ClassOf(result) == nil || suits(result)
}
