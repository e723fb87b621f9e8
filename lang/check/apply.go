package check

import (
	"slices"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// application is a call of one method, while its arguments are being checked.
type application struct {
	*pairing
	call     call
	receiver typed.Expr
	in       types.Substitution
	args     []typed.Expr
	order    []int
	// isInvalid says that an argument has a mistake, so that what it would have decided is unknown.
	isInvalid bool
}

// apply checks a call of one method whose parameters the arguments are paired with.
func (c *Checker) apply(p *pairing, receiver typed.Expr, call call) typed.Expr {
	method := p.method
	if method.Has(types.UntypedParams) {
		return c.applyShortForm(p, receiver, call)
	}
	c.noteDependency(method, call)
	c.checkAccess(method, call)
	a := &application{pairing: p, call: call, receiver: receiver, in: c.substitutionFor(method, receiver, &call)}
	rest := c.furtherLists(p, &call)
	if expected := call.expected; expected != nil && rest == nil && a.in.Params != nil && !c.Is(expected, c.known.unit) && !call.eta {
		if result := c.independentPart(method.Type()); result != nil {
			c.IsSubtype(c.Substitute(result, a.in), expected) // If it cannot be, the result is the place to say so.
		}
	}
	for i, list := range p.lists {
		if instead := c.applyList(a, list, i == 0); instead != nil {
			return instead
		}
	}
	result := c.Substitute(method.Type(), a.in)
	if a.isInvalid {
		for _, v := range c.takeOpen(call.open) {
			c.Poison(v)
		}
	}
	result = c.checkSize(c.settle(call.open, result, false), call.whole, call.scope)
	value := c.primitiveClass(a, c.invocation(a, softened(c.tupleResult(a, result), method)))
	c.checkCall(value, call.scope)
	value = c.unboxResult(a, value)
	remainder := call.with(rest)
	if method.TypeParams() == nil {
		remainder.writtenTypes = call.writtenTypes
	}
	if call.eta && rest == nil && !remainder.hasTypeArguments() {
		return c.function(nil, value, call.whole)
	}
	return c.applyValue(value, remainder)
}

// independentPart returns as much of a result type as does not wait for the arguments, as zippable.Out does, or nil.
func (c *Checker) independentPart(result types.Type) types.Type {
	isDependent := c.Contains(result, func(part types.Type) bool {
		singleton, ok := part.(*types.Singleton)
		return ok && singleton.Sym.Has(types.Dependent)
	})
	if !isDependent {
		return result
	}
	if refined, ok := result.(*types.Refined); ok {
		return c.independentPart(refined.Parent)
	}
	return nil
}

// substitutionFor returns what the types in a method's signature stand for in a call, with a variable for each type
// argument that is not written.
func (c *Checker) substitutionFor(method *types.Symbol, receiver typed.Expr, call *call) types.Substitution {
	in := types.Substitution{Receiver: c.receiverType(receiver), Owner: method.Owner}
	if method.Kind == types.Constructor {
		in.Receiver, in.Owner = call.outer, method.Owner.Owner
	}
	params, given := method.TypeParams(), call.typeArgs
	if params == nil {
		return in
	}
	if call.writtenTypes != nil {
		given = c.typeArguments(params, call.writtenTypes, call.scope)
	}
	_, in = c.instantiate(params[len(given):], in.With(params[:len(given)], given...))
	for i, written := range call.writtenTypes {
		if lower, upper := params[i].Bounds(); !isHigherKinded(params[i]) {
			if upper != nil && !c.IsSubtype(given[i], c.Substitute(upper, in)) {
				call.scope.report(source.Errorf(written.Pos(), "`%s` needs a subtype of `%s` here", call.name, c.Format(c.Substitute(upper, in))))
			} else if lower != nil && !c.IsSubtype(c.Substitute(lower, in), given[i]) {
				call.scope.report(source.Errorf(written.Pos(), "`%s` needs a supertype of `%s` here", call.name, c.Format(c.Substitute(lower, in))))
			}
		}
	}
	return in
}

// furtherLists returns those of the argument lists after a method's own that apply to its result.
func (c *Checker) furtherLists(p *pairing, call *call) []argumentList {
	rest := call.lists[p.used:]
	if len(rest) > 0 && len(rest[0].items) == 0 && p.used == 0 && c.ignoresParentheses(p.method) {
		rest = rest[1:]
	}
	for len(rest) > 0 && p.method.Has(types.Library) && c.isOmittedEvidence(rest[0], call.scope) && c.baseWith(p.method.Type(), types.FunctionClass) == nil {
		rest = rest[1:]
	}
	if len(rest) == 0 {
		return nil
	}
	return rest
}

// ignoresParentheses reports whether `method()` calls a method that has no parameter list, as one that stands for a
// method of Java's may be called, rather than applying its result.
func (c *Checker) ignoresParentheses(method *types.Symbol) bool {
	if parent := c.Overridden(method); parent != nil && parent.Lists() != nil {
		return true
	}
	class := c.ClassOf(method.Type())
	return method.Has(types.Library) && class != nil && !class.Has(types.FunctionClass) && class != c.known.effect && (class != c.Any.Sym || c.Is(method.Type(), c.Any))
}

// isOmittedEvidence reports whether an argument list passes what the library leaves out of its signatures.
func (c *Checker) isOmittedEvidence(list argumentList, s *scope) bool {
	return list.using || len(list.items) > 0 && c.probe(s, func(s *scope) bool {
		return !slices.ContainsFunc(list.items, func(arg *argument) bool {
			if pathOf(arg.node) == nil {
				return true
			}
			class := c.ClassOf(c.argumentValue(arg, s, nil).Type())
			return class == nil || class != c.class("zio.Trace") && class != c.class("zio.Unsafe")
		})
	})
}

// applyList checks the arguments of one list. It returns the whole call if that turns out to mean another method.
func (c *Checker) applyList(a *application, list pairedList, isFirst bool) (instead typed.Expr) {
	s := a.call.scope
	formals := slice.Map(list.Params, func(param *types.Symbol) types.Type { return c.Substitute(param.Type(), a.in) })
	values := make([]typed.Expr, len(list.args))
	written := make([]typed.Expr, len(list.args))
	misfit := c.checkArguments(list, formals, written, values, s, !isFirst || !a.call.isConversion)
	if misfit >= 0 && isFirst && a.call.otherwise != nil {
		if instead = a.call.otherwise(a.withValues(list, written)); instead != nil {
			return instead
		}
	}
	given := make([][]typed.Expr, len(list.Params))
	for i, arg := range list.args {
		formal := formals[arg.param]
		if misfit >= 0 {
			values[i] = c.adaptArgument(arg, values[i], formal, s)
		}
		if boxed := c.boxed(values[i]); boxed != values[i] && c.takesNull(a.method, list.Params[arg.param]) {
			values[i] = boxed
		}
		if _, isByName := c.Resolve(formal).(*types.ByName); isByName {
			values[i] = &typed.Delay{Node: typed.Node{Span: values[i].Pos(), Typ: formal}, Value: values[i]}
		}
		a.isInvalid = a.isInvalid || c.IsInvalid(values[i].Type())
		if given[arg.param] = append(given[arg.param], values[i]); len(given[arg.param]) == 1 {
			a.order = append(a.order, len(a.args)+arg.param)
		}
	}
	for i, param := range list.Params {
		if list.Implicit {
			formals[i] = c.Substitute(param.Type(), a.in) // It may depend on the one before.
		}
		value := c.parameterValue(a, list, i, formals[i], given[i])
		if a.args = append(a.args, value); param.Has(types.Dependent) {
			a.in = a.in.With([]*types.Symbol{param}, value.Type())
		}
	}
	return nil
}

// checkArguments fills in the values of a list's arguments, as they are written and as they are made to fit.
// It returns the index of one that does not fit, or -1.
// Function literals come last, since the others may tell the types of their parameters.
func (c *Checker) checkArguments(list pairedList, formals []types.Type, written, values []typed.Expr, s *scope, mayConvert bool) (misfit int) {
	misfit = -1
	fit := func(i int) {
		arg := list.args[i]
		if c.IsInvalid(values[i].Type()) { // What it should have decided must not be reported as unknown.
			vars, _ := c.Occurrences(formals[arg.param])
			for _, v := range vars {
				c.Poison(v)
			}
		}
		if adapted := c.tryAdapt(values[i], c.expectedOf(arg, formals[arg.param], values[i]), s, mayConvert); adapted != nil {
			values[i] = adapted
		} else {
			misfit = i
		}
	}
	// Numbers that are given for one variable are widened alike, as in List(1, 2.5).
	alike := map[types.Type][]*typed.Expr{}
	var numbers []int
	for i, arg := range list.args {
		if arg.needsExpectedType() {
			continue
		}
		values[i] = c.argumentValue(arg.argument, s, c.expectedOf(arg, formals[arg.param], nil))
		written[i] = values[i]
		if v, ok := c.Resolve(formals[arg.param]).(*types.Var); ok && len(list.args) > 1 && c.UpperBound(v) == nil {
			alike[v], numbers = append(alike[v], &values[i]), append(numbers, i)
		} else {
			fit(i)
		}
	}
	for _, group := range alike {
		c.harmonise(group)
	}
	for _, i := range numbers {
		fit(i)
	}
	for i, arg := range list.args {
		if values[i] == nil {
			values[i] = c.argumentValue(arg.argument, s, c.expectedOf(arg, formals[arg.param], nil))
			fit(i)
		}
	}
	return misfit
}

// expectedOf returns the type that an argument must have. Its value is nil if it is not checked yet.
func (c *Checker) expectedOf(arg pairedArgument, formal types.Type, value typed.Expr) types.Type {
	if byName, ok := c.Resolve(formal).(*types.ByName); ok {
		return byName.Of
	}
	if !arg.spread {
		return formal
	}
	if value != nil && c.BaseType(value.Type(), c.class("scala.Array")) != nil {
		return c.applied("scala.Array", &types.Wildcard{Lower: c.Nothing, Upper: formal})
	}
	return c.applied("scala.collection.Seq", formal)
}

func (c *Checker) adaptArgument(arg pairedArgument, value typed.Expr, formal types.Type, s *scope) typed.Expr {
	return c.adapt(value, c.expectedOf(arg, formal, value), s)
}

// withValues returns the call with the arguments of its first list as they have been checked.
func (a *application) withValues(list pairedList, values []typed.Expr) call {
	call := a.call
	call.lists = slices.Clone(call.lists)
	call.lists[0].items = slices.Clone(call.lists[0].items)
	for i, arg := range list.args {
		if at := slices.Index(call.lists[0].items, arg.argument); at >= 0 && !arg.needsExpectedType() {
			checked := *arg.argument
			checked.value, call.lists[0].items[at] = values[i], &checked
		}
	}
	return call
}

// parameterValue makes one value of the arguments that are written for a parameter, of which there may be none.
func (c *Checker) parameterValue(a *application, list pairedList, at int, formal types.Type, given []typed.Expr) typed.Expr {
	param, call := list.Params[at], a.call
	isSpread := slices.ContainsFunc(list.args, func(arg pairedArgument) bool { return arg.param == at && arg.spread })
	switch {
	case isSpread && !a.method.Has(types.Library):
		return c.send(given[0], call.scope, call.span, "toSeq")
	case param.Has(types.Repeated) && !isSpread && (given != nil || !param.Has(types.HasDefault)):
		return &typed.Pack{Node: typed.Node{Span: call.whole, Typ: c.sequenceType(formal)}, Items: given}
	case given != nil:
		return given[0]
	case list.Implicit && a.isInvalid:
		return invalid(call.span)
	case list.Implicit && !c.hasDefault(a.method, param):
		c.solveUnneeded(formal, a)
		value := c.implicitArgument(formal, a, call)
		a.isInvalid = c.IsInvalid(value.Type())
		return value
	case list.Implicit:
		if value := c.findImplicit(formal, call); value != nil {
			return value
		}
	}
	owner, origin := c.defaultOf(a.method, param)
	if c.HasVars(formal) && !param.Has(types.Repeated) {
		in := types.Substitution{Receiver: a.in.Receiver, Owner: owner.Owner}
		if definitionOf(origin).generate == nil { // That of a copy is in the receiver's terms, not the copy's.
			in = in.With(a.in.Params, a.in.Args...)
		}
		c.IsSubtype(c.Substitute(c.Default(origin).Type(), in), formal)
	}
	return &typed.Default{Node: typed.Node{Span: call.span, Typ: formal}, Method: owner, Param: origin}
}

func (c *Checker) invocation(a *application, result types.Type) typed.Expr {
	method, call := a.method, &a.call
	node := typed.Node{Span: call.whole, Typ: result}
	switch {
	case method.Name != "apply" || method.Owner == nil || !method.Has(types.Library):
	case c.ClassOf(a.receiver.Type()).Has(types.Erased):
		return &typed.Ascribe{Node: node, Value: a.args[0]}
	case method.Owner.Has(types.FunctionClass) && call.super == nil:
		return &typed.Invoke{Node: node, At: call.place(), Function: a.receiver, Args: a.args}
	}
	invocation := &typed.Call{Node: node, At: call.place(), Receiver: a.receiver, Method: method, Args: a.args, Super: call.super, Exact: call.exact}
	if !slices.IsSorted(a.order) {
		invocation.Order = a.order
	}
	return invocation
}
