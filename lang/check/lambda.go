package check

import (
	"slices"
	"strconv"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// expectedFunction returns the function type that a literal must have to be of a type, or nil if none could be.
func (c *Checker) expectedFunction(expected types.Type) *types.Named {
	t := c.hint(expected)
	if v, ok := c.Resolve(expected).(*types.Var); ok && c.baseWith(t, types.FunctionClass) == nil {
		return c.baseWith(c.LowerBound(v), types.FunctionClass)
	}
	if or, ok := t.(*types.Or); ok {
		if functions := filter(slice.Map(or.Parts, c.expectedFunction), func(f *types.Named) bool { return f != nil }); len(functions) == 1 {
			return functions[0]
		}
	}
	class := c.ClassOf(t)
	if class == nil {
		return nil
	}
	if class.Has(types.FunctionClass) || class == c.class("scala.PartialFunction") {
		return c.baseWith(t, types.FunctionClass)
	}
	if method := c.singleMethod(t); method != nil {
		function, _ := c.methodAsFunction(t, method).(*types.Named)
		return function
	}
	return nil
}

func (c *Checker) functionLiteral(node ast.Expr, s *scope, expected types.Type) typed.Expr {
	var function typed.Expr
	if lambda, ok := node.(*ast.Lambda); ok {
		function = c.lambda(lambda, s, expected)
	} else {
		function = c.caseLambda(node.(*ast.CaseLambda), s, expected)
	}
	return c.asExpected(function, expected, s)
}

// asExpected makes a function literal an instance of a trait with one abstract method, if one is expected.
func (c *Checker) asExpected(function typed.Expr, expected types.Type, s *scope) typed.Expr {
	trait := c.hint(expected)
	method := c.singleMethod(trait)
	if method == nil {
		return function
	}
	wanted := c.methodAsFunction(trait, method)
	if ofTuple := c.untupled(function, wanted); ofTuple != nil {
		function = ofTuple
	}
	if !c.IsSubtype(function.Type(), wanted) {
		return function
	}
	c.solveWithin(trait, c.hasBound)
	return c.implementation(function, c.Solved(trait), method, s)
}

// expectedParameters returns what is expected of a function of so many parameters; nil stands for unknown.
// Several may stand for one tuple.
func (c *Checker) expectedParameters(expected types.Type, count int) (params []types.Type, result types.Type) {
	wanted := c.expectedFunction(expected)
	if wanted == nil {
		if params = make([]types.Type, count); expected != nil && c.IsInvalid(expected) {
			params = slices.Repeat([]types.Type{types.Invalid{}}, count)
		}
		return params, nil
	}
	params, result = wanted.Args[:len(wanted.Args)-1], wanted.Args[len(wanted.Args)-1]
	if len(params) == count {
		return params, result
	}
	if len(params) == 1 {
		if tuple := c.baseWith(c.decided(params[0]), types.TupleClass); tuple != nil && len(tuple.Args) == count {
			return tuple.Args, result
		}
	}
	// The mismatch of the whole function is the mistake to report.
	return slices.Repeat([]types.Type{types.Invalid{}}, count), nil
}

// lambdaParameter adds a parameter to a scope. If nothing says what its type is, that is left for its uses to tell.
func (c *Checker) lambdaParameter(name *ast.Ident, t types.Type, s *scope) *types.Symbol {
	flags := types.Parameter
	if byName, ok := c.Resolve(t).(*types.ByName); ok {
		t, flags = byName.Of, flags|types.PassedByName
	}
	if t == nil {
		t = c.freshVar("?")
	}
	t = c.decided(c.hintOrSelf(t))
	c.solveWithin(t, c.hasLowerBound)
	param := c.noteDefinition(s.local(name, c.Solved(t)))
	param.Flags |= flags
	return param
}

func (c *Checker) hintOrSelf(t types.Type) types.Type {
	if wildcard, ok := t.(*types.Wildcard); ok {
		return wildcard.Upper
	}
	return t
}

// finishParameters solves the types that were left to the uses of parameters.
func (c *Checker) finishParameters(params []*types.Symbol, s *scope) {
	for _, param := range params {
		v, ok := c.Resolve(param.Type()).(*types.Var)
		switch {
		case !ok || !v.Origin.Has(types.Synthetic):
		case c.hasBound(v):
			c.Solve(v, -1)
		default:
			s.report(c.unknownParameterType(c.read(param)))
			c.Poison(v)
		}
	}
}

func (c *Checker) lambda(node *ast.Lambda, outer *scope, expected types.Type) typed.Expr {
	s := outer.nest()
	wanted, result := c.expectedParameters(expected, len(node.Params))
	params := make([]*types.Symbol, len(node.Params))
	for i, param := range node.Params {
		isImplicit := node.Implicit || node.Context || param.Has(ast.Implicit)
		name, t := param.Name, wanted[i]
		if isImplicit && name.Name == "_" {
			name = &ast.Ident{Name: hiddenPrefix + strconv.Itoa(i)}
		}
		if param.Type != nil {
			t = c.properType(param.Type, outer)
			if byName, ok := c.Resolve(wanted[i]).(*types.ByName); ok && c.IsSubtype(byName.Of, t) {
				t = &types.ByName{Of: t}
			} else if wanted[i] != nil && !c.IsInvalid(wanted[i]) {
				c.IsSubtype(wanted[i], t)
			}
		} else if t == nil && name.Name == "_" && expected != nil {
			t = c.Any
		}
		if params[i] = c.lambdaParameter(name, t, s); isImplicit {
			params[i].Flags |= types.Implicit
		}
	}
	if match, ok := node.Body.(*ast.Match); ok && len(params) == 1 && isName(match.X, params[0].Name) && c.wantsPartial(expected) {
		return c.partialFunction(match.Cases, params[0], node.Span, s, result, expected)
	}
	body := c.expr(node.Body, s, result)
	c.finishParameters(params, s)
	function := c.function(params, body, node.Span)
	if named, ok := function.Typ.(*types.Named); ok && node.Context {
		function.Typ = checkArity(c.ofArity("ContextFunction", len(params), named.Args), node.Span, s)
	}
	if wantedType := c.expectedFunction(expected); wantedType != nil && len(wantedType.Args) != len(params)+1 && len(params) > 0 && c.IsInvalid(wanted[0]) && !c.IsInvalid(wantedType) {
		return outer.refuse(source.Errorf(node.Span, "expected a function of %s here, but this one has %d", counted(len(wantedType.Args)-1, "parameter"), len(params)))
	}
	if c.wantsPartial(expected) && len(params) == 1 { // It is defined everywhere.
		function.Typ = c.applied("scala.PartialFunction", params[0].Type(), body.Type())
	}
	return function
}

func (c *Checker) wantsPartial(expected types.Type) bool {
	return c.ClassOf(c.hint(expected)) == c.class("scala.PartialFunction")
}

func (c *Checker) caseLambda(node *ast.CaseLambda, outer *scope, expected types.Type) typed.Expr {
	wanted := c.expectedFunction(expected)
	if wanted == nil && (expected == nil || !c.IsInvalid(expected)) {
		c.untyped++
		outer.report(source.Errorf(node.Span, "the type that these cases match is not known").
			WithHint("give them a type, as in `val f: Int => String = { case ... }`"))
	}
	var subject, result types.Type = types.Invalid{}, nil
	if wanted != nil {
		params := slice.Map(wanted.Args[:len(wanted.Args)-1], c.decided)
		if result = wanted.Args[len(params)]; len(params) == 1 {
			subject = params[0]
		} else {
			subject = c.tupleType(params)
		}
	}
	s := outer.nest()
	param := c.lambdaParameter(&ast.Ident{Loc: node.Loc, Name: hiddenPrefix + "subject"}, c.decidedOr(c.hintOrSelf(subject), c.Any), s)
	function := c.partialFunction(node.Cases, param, node.Span, s, result, expected)
	if wanted != nil && len(wanted.Args) != 2 {
		function.Typ = c.functionType(wanted.Args[:len(wanted.Args)-1], function.Body.Type())
	}
	return function
}

func (c *Checker) partialFunction(cases []*ast.Case, param *types.Symbol, at source.Span, s *scope, result, expected types.Type) *typed.Lambda {
	isPartial := c.wantsPartial(expected)
	function := c.function([]*types.Symbol{param}, c.cases(cases, c.read(param), typed.Place{Span: param.Span, Operator: "match"}, s, result, !isPartial), at)
	if function.Partial = isPartial; isPartial {
		function.Typ = c.applied("scala.PartialFunction", param.Type(), function.Body.Type())
	}
	return function
}

// contextLambda checks an expression where a context function is expected, whose parameters it can use unnamed.
func (c *Checker) contextLambda(body ast.Expr, s *scope, expected types.Type) typed.Expr {
	wanted := c.expectedFunction(expected)
	unnamed := slice.Map(wanted.Args[1:], func(types.Type) *ast.Param { return &ast.Param{Name: &ast.Ident{Name: "_"}} })
	return c.lambda(&ast.Lambda{Loc: ast.Loc{Span: body.Pos()}, Params: unnamed, Body: body, Context: true}, s, expected)
}

// etaExpand turns a method that lacks an argument list into a function. What is given is evaluated at once.
func (c *Checker) etaExpand(candidates []*pairing, receiver typed.Expr, call call) typed.Expr {
	missingOf := func(p *pairing) []*types.Symbol { return p.method.Lists()[len(p.lists)].Params }
	wanted := c.expectedFunction(call.expected)
	if wanted != nil {
		candidates = prefer(candidates, func(p *pairing) bool { return len(missingOf(p)) == len(wanted.Args)-1 })
	}
	first, outer := candidates[0], call.scope
	if first.method.Kind == types.Constructor || wanted == nil && !call.eta && call.expected != nil && !c.CouldBeSubtype(c.AnyRef, call.expected) {
		return c.abandon(call, source.Errorf(call.span, "`%s` needs its arguments here", call.name).WithHint("it is defined as `%s`", c.showSignature(first.method)))
	}
	var before sequence
	receiver, call = c.holdGiven(&before, first, receiver, call)
	missing := missingOf(first)
	count := len(missing)
	if wanted != nil && (count > len(wanted.Args)-1 && len(wanted.Args) != 2 || count > 1 && c.hasDefault(first.method, missing[1]) && len(wanted.Args) == 2 || count == 1 && missing[0].Has(types.Repeated)) {
		count = len(wanted.Args) - 1
	}
	expected, result := c.expectedParameters(call.expected, count)
	s := outer.nest()
	params := make([]*types.Symbol, count)
	list := argumentList{span: call.span}
	for i := range params {
		param := missing[min(i, len(missing)-1)]
		t := expected[i]
		if v, isOpen := c.Resolve(t).(*types.Var); t != nil && c.IsInvalid(t) && !c.IsInvalid(call.expected) || isOpen && !c.hasLowerBound(v) {
			t = nil
		}
		if t == nil && first.method.TypeParams() == nil && len(candidates) == 1 {
			t = c.SeenFrom(c.receivedType(param), c.receiverType(receiver), first.method.Owner)
		}
		if params[i] = c.lambdaParameter(&ast.Ident{Loc: ast.Loc{Span: call.span}, Name: hiddenPrefix + param.Name}, t, s); wanted == nil {
			params[i].Flags |= param.Flags & types.PassedByName
		}
		list.items = append(list.items, &argument{value: c.read(params[i]), span: call.span, spread: param.Has(types.Repeated) && expected[i] == nil})
	}
	inner := call
	inner.scope, inner.lists, inner.expected, inner.open, inner.otherwise = s, append(slices.Clip(call.lists), list), c.hint(result), c.open, nil
	inner.eta = call.eta && slices.ContainsFunc(first.method.Lists()[len(first.lists)+1:], func(list types.ParamList) bool { return !list.Implicit })
	body := c.adapt(c.callMethod(slice.Map(candidates, func(p *pairing) *types.Symbol { return p.method }), receiver, inner), result, s)
	function := c.function(params, body, call.whole)
	if c.wantsPartial(call.expected) && count == 1 {
		function.Typ = c.applied("scala.PartialFunction", params[0].Type(), body.Type())
	}
	if wanted == nil {
		function.Typ = c.settle(call.open, function.Typ, true)
	}
	return before.then(c.asExpected(function, call.expected, outer))
}

// holdGiven evaluates the receiver and the strict arguments of a call that is to be made later.
func (c *Checker) holdGiven(before *sequence, p *pairing, receiver typed.Expr, call call) (typed.Expr, call) {
	if ref, ok := receiver.(*typed.Ref); !ok || ref.Sym.Kind != types.Object {
		receiver = c.hold(before, receiver, call.scope)
	}
	held := map[*argument]*argument{}
	for _, list := range p.lists {
		for _, arg := range list.args {
			param := list.Params[arg.param]
			if _, isBlock := arg.node.(*ast.Block); arg.form != anyForm && (!isBlock || p.method.TypeParams() != nil) || param.Has(types.PassedByName) {
				continue
			}
			var expected types.Type
			if p.method.TypeParams() == nil && !arg.spread {
				expected = c.SeenFrom(param.Type(), c.receiverType(receiver), p.method.Owner)
			}
			checked := *arg.argument
			checked.value = c.hold(before, c.argumentValue(arg.argument, call.scope, expected), call.scope)
			held[arg.argument] = &checked
		}
	}
	call.lists = slice.Map(call.lists, func(list argumentList) argumentList {
		list.items = slice.Map(list.items, func(arg *argument) *argument {
			if checked := held[arg]; checked != nil {
				return checked
			}
			return arg
		})
		return list
	})
	return receiver, call
}
