package check

import (
	"slices"
	"strings"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// callMethod checks a call of one of several methods of the same name.
func (c *Checker) callMethod(methods []*types.Symbol, receiver typed.Expr, call call) typed.Expr {
	if len(methods) == 1 && c.isArithmetic(methods[0], receiver) && (len(call.lists) > 0 || methods[0].ExplicitParams() == nil) {
		if result := c.arithmetic(methods[0], receiver, &call); result != nil {
			return result
		}
		return c.fallBack(call, func() *source.Diagnostic { return c.wrongOperand(receiver, call) })
	}
	all := slice.Map(methods, func(method *types.Symbol) *pairing { return c.pair(method, &call) })
	fitting := filter(all, func(p *pairing) bool { return p.problem == nil })
	if fitting == nil {
		return c.fallBack(call, func() *source.Diagnostic { return c.wrongShape(all, &call) })
	}
	if call.hasTypeArguments() {
		fitting = prefer(fitting, func(p *pairing) bool { return p.method.TypeParams() != nil })
	}
	wantsFunction := call.eta || c.expectedFunction(call.expected) != nil
	fitting = prefer(fitting, func(p *pairing) bool { return p.missing == wantsFunction })
	fitting = withoutFirstStages(fitting)
	if len(call.lists) > 0 && (len(call.lists[0].items) > 0 || fitting[0].missing) {
		fitting = prefer(fitting, func(p *pairing) bool { return p.used > 0 })
	}
	switch {
	case len(fitting) > 1 && fitting[0].used > 0:
		return c.resolveOverload(fitting, receiver, call)
	case fitting[0].missing:
		return c.etaExpand(fitting, receiver, call)
	}
	return c.apply(prefer(fitting, func(p *pairing) bool { return !p.flexible })[0], receiver, call)
}

// withoutFirstStages drops a library method if another starts with the same parameters, and takes more of the call's lists.
func withoutFirstStages(pairings []*pairing) []*pairing {
	if len(pairings) < 2 {
		return pairings
	}
	sameName := func(a, b *types.Symbol) bool { return a.Name == b.Name }
	return filter(pairings, func(p *pairing) bool {
		return p.used == 0 || !p.method.Has(types.Library) || !slices.ContainsFunc(pairings, func(other *pairing) bool {
			return other.used > p.used && slices.EqualFunc(other.method.Lists()[0].Params, p.method.Lists()[0].Params, sameName)
		})
	})
}

// fallBack gives an extension or a conversion its turn when a member does not fit, and else reports why.
func (c *Checker) fallBack(call call, problem func() *source.Diagnostic) typed.Expr {
	if call.otherwise != nil {
		if instead := call.otherwise(call); instead != nil {
			return instead
		}
	}
	return c.abandon(call, problem())
}

// resolveOverload chooses among methods by the arguments of their first list, and if those leave a choice, by trying
// each in order of specificity.
func (c *Checker) resolveOverload(fitting []*pairing, receiver typed.Expr, call call) typed.Expr {
	call.lists = slices.Clone(call.lists)
	call.lists[0].items = slice.Map(call.lists[0].items, func(arg *argument) *argument { return c.checkAlone(arg, fitting, receiver, &call) })
	if slices.ContainsFunc(call.lists[0].items, func(arg *argument) bool { return arg.value != nil && arg.value.Type() == types.Invalid{} }) {
		return c.abandon(call, nil)
	}
	fitting = slice.Map(fitting, func(p *pairing) *pairing { return c.pair(p.method, &call) })
	applicable := filter(fitting, func(p *pairing) bool { return c.isApplicable(p, receiver, call, false) })
	if applicable == nil {
		applicable = filter(fitting, func(p *pairing) bool { return c.isApplicable(p, receiver, call, !call.isConversion) })
	}
	if applicable == nil {
		return c.fallBack(call, func() *source.Diagnostic { return c.noOverload(fitting, &call) })
	}
	if len(applicable) > 1 {
		applicable = prefer(applicable, c.needsNoPartialLambda)
		if applicable, call = c.narrowByResult(applicable, receiver, call); applicable == nil {
			return invalid(call.whole)
		}
	}
	ordered := c.bySpecificity(prefer(applicable, func(p *pairing) bool { return !p.flexible }), receiver)
	if len(ordered) == 1 {
		return c.applyOrExpand(ordered[0], receiver, call)
	}
	var fewest []*source.Diagnostic
	for _, p := range ordered {
		result, problems := c.attempt(call.scope, func(s *scope) typed.Expr {
			trial := call
			trial.scope, trial.otherwise = s, nil
			return c.applyOrExpand(p, receiver, trial)
		})
		if result != nil {
			return result
		}
		if fewest == nil || len(problems) <= len(fewest) {
			fewest = problems
		}
	}
	call.scope.problems.add(fewest...)
	return &typed.Bad{Node: typed.Node{Span: call.whole, Typ: types.Invalid{}}, Problem: fewest[0]}
}

// needsNoPartialLambda reports whether a method takes each plain function literal as what it is.
func (c *Checker) needsNoPartialLambda(p *pairing) bool {
	list := p.firstWritten()
	return list == nil || !slices.ContainsFunc(list.args, func(arg pairedArgument) bool {
		return arg.form == lambdaForm && c.wantsPartial(list.Params[arg.param].Type())
	})
}

// narrowByResult checks a lone function literal once if the methods agree on its parameters, and keeps those that
// take what it returns. Trying each would take exponential time, and make a Char of the 1 in `text.map(_ => 1)`.
// It keeps none if the literal has a mistake, which it reports.
func (c *Checker) narrowByResult(pairings []*pairing, receiver typed.Expr, call call) ([]*pairing, call) {
	items := call.lists[0].items
	unchecked := filter(items, func(arg *argument) bool { return arg.value == nil })
	if len(unchecked) != 1 || len(pairings) == 1 {
		return pairings, call
	}
	at := slices.Index(items, unchecked[0])
	var shared *types.Named
	becomesInstance := false // of a trait, and so is checked again when that has been chosen
	for _, p := range pairings {
		list := p.firstWritten()
		if list == nil || len(list.args) != len(items) {
			return pairings, call
		}
		formal, _ := c.Resolve(c.SeenFrom(list.Params[list.args[at].param].Type(), c.receiverType(receiver), p.method.Owner)).(*types.Named)
		if formal != nil && !formal.Sym.Has(types.FunctionClass) && !c.wantsPartial(formal) && items[at].form == lambdaForm && items[at].arity == 0 {
			// A Runnable and a Callable differ only in what the literal returns.
			if method := c.singleMethod(formal); method != nil {
				formal, _ = c.Resolve(c.methodAsFunction(formal, method)).(*types.Named)
				becomesInstance = true
			}
		}
		if formal == nil || !formal.Sym.Has(types.FunctionClass) && !c.wantsPartial(formal) {
			return pairings, call
		}
		params := formal.Args[:len(formal.Args)-1]
		isOwn := func(t types.Type) bool { return slices.Contains(p.method.TypeParams(), c.SymbolOf(t)) }
		if slices.ContainsFunc(params, func(t types.Type) bool { return c.HasVars(t) || c.Contains(t, isOwn) }) ||
			shared != nil && (shared.Sym != formal.Sym || !slices.EqualFunc(params, shared.Args, c.IsSame)) {
			return pairings, call
		}
		shared = &types.Named{Sym: formal.Sym, Args: slices.Clip(params)}
	}
	untyped := c.untyped
	narrowed, problems := c.attempt(call.scope, func(s *scope) typed.Expr {
		checked, trial := *items[at], call
		checked.value = c.argumentValue(items[at], s, &types.Named{Sym: shared.Sym, Args: append(shared.Args, c.freshVar("result"))})
		trial.lists = slices.Clone(call.lists)
		trial.lists[0].items = slices.Replace(slices.Clone(items), at, at+1, &checked)
		taking := slice.Map(pairings, func(p *pairing) *pairing { return c.pair(p.method, &trial) })
		if taking = filter(taking, func(p *pairing) bool { return c.isApplicable(p, receiver, trial, false) }); taking == nil || s.problems.errors > 0 {
			return nil
		}
		if becomesInstance {
			pairings = slice.Map(taking, func(p *pairing) *pairing { return c.pair(p.method, &call) })
			return nil
		}
		pairings, call = taking, trial
		return checked.value
	})
	// What a method expects of the result could only mend a lack of types.
	if narrowed == nil && !becomesInstance && c.untyped == untyped && slices.ContainsFunc(problems, func(d *source.Diagnostic) bool { return d.Severity == source.Error }) {
		call.scope.problems.add(problems...)
		return nil, call
	}
	return pairings, call
}

func (c *Checker) applyOrExpand(p *pairing, receiver typed.Expr, call call) typed.Expr {
	if p.missing {
		return c.etaExpand([]*pairing{p}, receiver, call)
	}
	return c.apply(p, receiver, call)
}

// checkAlone checks an argument before the method is chosen, unless it needs to know what is expected of it.
func (c *Checker) checkAlone(arg *argument, fitting []*pairing, receiver typed.Expr, call *call) *argument {
	if arg.value != nil || arg.needsExpectedType() {
		return arg
	}
	var formals []types.Type
	for _, p := range fitting {
		if list := p.firstWritten(); list != nil {
			if at := slices.IndexFunc(list.args, func(paired pairedArgument) bool { return paired.argument == arg }); at >= 0 {
				formals = append(formals, c.SeenFrom(list.Params[list.args[at].param].Type(), c.receiverType(receiver), p.method.Owner))
			}
		}
	}
	if arg.form == lambdaForm && slices.ContainsFunc(formals, func(t types.Type) bool { return c.singleMethod(t) != nil }) {
		return arg // It is to become an instance of the trait that is chosen.
	}
	var expected types.Type
	isGeneric := slices.ContainsFunc(fitting, func(p *pairing) bool { return p.method.TypeParams() != nil })
	if !isGeneric && !arg.spread && len(formals) == len(fitting) && !slices.ContainsFunc(formals, func(t types.Type) bool { return !c.IsSame(t, formals[0]) }) {
		expected = formals[0]
	}
	checked := *arg
	checked.value = c.argumentValue(arg, call.scope, expected)
	if expected == nil && pathOf(arg.node) != nil && slices.ContainsFunc(formals, func(t types.Type) bool { return c.expectedFunction(t) != nil }) {
		if _, isMethod := resultsOf(checked.value)[0].(*typed.Lambda); isMethod { // It may stand for any function that it can be.
			checked.value, checked.form = nil, casesForm
		}
	}
	return &checked
}

func (p *pairing) firstWritten() *pairedList {
	if at := slices.IndexFunc(p.lists, func(list pairedList) bool { return list.written }); at >= 0 {
		return &p.lists[at]
	}
	return nil
}

// isApplicable reports whether the first list of arguments fits a method, as far as they have been checked.
func (c *Checker) isApplicable(p *pairing, receiver typed.Expr, call call, mayConvert bool) bool {
	list := p.firstWritten()
	return list == nil || c.probe(call.scope, func(s *scope) bool {
		call.scope = s
		in := c.substitutionFor(p.method, receiver, &call)
		return !slices.ContainsFunc(list.args, func(arg pairedArgument) bool {
			formal := c.expectedOf(arg, c.Substitute(list.Params[arg.param].Type(), in), arg.value)
			switch {
			case arg.value == nil:
				return !c.suitsForm(arg.argument, formal)
			case mayConvert:
				return c.tryAdapt(arg.value, formal, s, true) == nil
			}
			if c.IsSubtype(arg.value.Type(), formal) || c.widenedTo(arg.value, formal) != nil && c.rank(formal) > c.rank(arg.value.Type()) {
				return false
			}
			method := c.singleMethod(formal)
			return arg.form == anyForm || method == nil || !c.IsSubtype(arg.value.Type(), c.methodAsFunction(formal, method))
		})
	})
}

// suitsForm reports whether a parameter can take a function literal of an argument's form.
func (c *Checker) suitsForm(arg *argument, formal types.Type) bool {
	wanted := c.expectedFunction(formal)
	switch {
	case arg.form == anyForm:
		return true
	case wanted == nil:
		return c.hint(formal) == nil || c.IsSubtype(c.AnyRef, formal)
	case arg.form == casesForm || len(wanted.Args)-1 == arg.arity:
		return true
	}
	tuple := c.baseWith(wanted.Args[0], types.TupleClass)
	return len(wanted.Args) == 2 && tuple != nil && len(tuple.Args) == arg.arity
}

// bySpecificity sorts methods so that each comes before those that it is more specific than.
func (c *Checker) bySpecificity(pairings []*pairing, receiver typed.Expr) []*pairing {
	return ranked(pairings, func(a, b *pairing) int {
		weight := c.relativeWeight(a.method, b.method, func(a, b *types.Symbol) bool { return c.isAsSpecific(a, b, c.receiverType(receiver)) })
		switch {
		case weight != 0:
			return weight
		case b.method.Has(types.Synthetic) && !a.method.Has(types.Synthetic):
			return 1
		case b.method.TypeParams() != nil && a.method.TypeParams() == nil:
			return 1
		}
		return 0
	})
}

// ranked sorts items by how many others each beats, the most first.
func ranked[T comparable](items []T, compare func(a, b T) int) []T {
	if len(items) < 2 {
		return items
	}
	wins := map[T]int{}
	for _, a := range items {
		for _, b := range items {
			if a != b && compare(a, b) > 0 {
				wins[a]++
			}
		}
	}
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return wins[b] - wins[a] })
}

// relativeWeight is positive if a is more specific than b, and negative if b is.
func (c *Checker) relativeWeight(a, b *types.Symbol, isAsSpecific func(a, b *types.Symbol) bool) int {
	points := func(a, b *types.Symbol) (points int) {
		if isAsSpecific(a, b) {
			points++
		}
		if a.Owner != nil && b.Owner != nil && a.Owner != b.Owner && (a.Owner.Extends(b.Owner) ||
			a.Owner.Kind == types.Object && a.Owner.Companion != nil && b.Owner.Kind == types.Object && b.Owner.Companion != nil && a.Owner.Companion.Extends(b.Owner.Companion)) {
			points++
		}
		return points
	}
	return points(a, b) - points(b, a)
}

// isAsSpecific reports whether b could be called with the parameters of a.
func (c *Checker) isAsSpecific(a, b *types.Symbol, receiver types.Type) bool {
	first := func(method *types.Symbol) []*types.Symbol {
		if lists := method.Lists(); len(lists) > 0 && !lists[0].Implicit {
			return lists[0].Params
		}
		return nil
	}
	given, taken := first(a), first(b)
	isRepeated := func(params []*types.Symbol) bool { return len(params) > 0 && params[len(params)-1].Has(types.Repeated) }
	if isRepeated(given) && !isRepeated(taken) || len(given) > len(taken) && !isRepeated(taken) {
		return false
	}
	defer c.Undo(c.Mark())
	_, in := c.Instantiate(b.TypeParams(), types.Substitution{Receiver: receiver, Owner: b.Owner})
	for i, param := range given {
		have, want := c.SeenFrom(param.Type(), receiver, a.Owner), c.Substitute(taken[min(i, len(taken)-1)].Type(), in)
		if !c.IsSubtype(have, want) && !widens(c.rank(have), c.rank(want)) && (c.baseWith(have, types.FunctionClass) == nil || c.singleMethod(want) == nil) {
			return false
		}
	}
	return true
}

func (c *Checker) wrongShape(all []*pairing, call *call) *source.Diagnostic {
	if !slices.ContainsFunc(all, func(p *pairing) bool { return p.problem.Message != all[0].problem.Message }) {
		return all[0].problem
	}
	return source.Errorf(call.span, "no form of `%s` takes these arguments", calleeName(all[0].method)).WithHint("%s", c.showOverloads(all))
}

func (c *Checker) noOverload(all []*pairing, call *call) *source.Diagnostic {
	given := slice.Map(call.lists[0].items, func(arg *argument) string {
		if arg.value == nil {
			return "a function"
		}
		return c.describe(arg.value.Type())
	})
	return source.Errorf(call.span, "no form of `%s` takes %s", calleeName(all[0].method), strings.Join(given, " and ")).WithHint("%s", c.showOverloads(all))
}

func (c *Checker) showOverloads(all []*pairing) string {
	const most = 4
	forms := slice.Map(all[:min(len(all), most)], func(p *pairing) string { return "`" + c.showSignature(p.method) + "`" })
	if len(all) > most {
		forms = append(forms, "more")
	}
	return "there are " + strings.Join(forms[:len(forms)-1], ", ") + " and " + forms[len(forms)-1]
}
