package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// callMatch resolves a call of one method whose parameters the arguments fit.
func (r *Resolver) callMatch(m *match, h holder, c call) typed {
	if !c.scope.library {
		r.callees[c.span] = m.method
	}
	method := m.method
	if c.eta && m.missing == nil && len(m.sig.lists) == 0 && len(c.lists) == 0 {
		c.eta = false
		return r.suspended(r.callMatch(m, h, c), c.scope)
	}
	c = r.located(c)
	in := r.newInference(m.sig.typeParams, r.seenFrom(h.typ, method.owner), c.typeArgs)
	if m.missing == nil && m.used == len(c.lists) {
		in.expect(r.typeOf(method), c.expected)
	}
	in.assume(m.sig.proofs)
	r.resolveArguments(m, in, c)
	if m.missing != nil {
		return r.expand(m, h, c, in)
	}
	if paired, ok := r.zipOpaquely(m, h, c, in); ok {
		return paired
	}
	result := typed{expr: null()}
	if c.trial == nil || !c.trial.typesOnly || !m.sig.scope.library {
		r.dropUnusedLayers(m, h, c)
		result.expr = r.emit(m, h, c, in)
	}
	result.typ = bounded(in.solved(r.typeOf(method)))
	if isZip(method) {
		result.typ = r.zipped(result.typ)
	}
	if c.lists = c.lists[m.used:]; len(c.lists) > 0 && len(c.lists[0].items) == 0 && m.used == 0 && r.ignoresParentheses(method) {
		c.lists = c.lists[1:]
	}
	if len(c.lists) > 0 && method.entry != nil && !result.typ.is(r.known.function) && r.isOmittedEvidence(c.lists[0]) {
		c.lists = c.lists[1:]
	}
	return r.applyValue(result, c.withoutTypes())
}

// ignoresParentheses reports whether `method()` calls a method that has no parameter list, as Java's may be
// called, rather than applying its result.
func (r *Resolver) ignoresParentheses(method *symbol) bool {
	if result := r.classOf(r.typeOf(method)); result != nil && result != r.known.function {
		return result.library || r.members(result, "apply", terms) == nil || method.kind == constructorSymbol
	}
	parent := r.overridden(method)
	return method.kind == constructorSymbol || parent != nil && parent.isMethod() && len(r.signatureOf(parent).lists) > 0
}

func (r *Resolver) resolveArguments(m *match, in *inference, c call) {
	for _, list := range m.sig.lists[:m.filled] {
		for _, p := range list.params {
			for _, arg := range m.args[p.index] {
				pattern := r.receivedType(p.typ, arg.spread)
				arg.matched = true
				value := arg.resolve(in.expected(pattern))
				if arg.spread {
					pattern, value.typ = p.typ, r.elementType(value.typ)
				}
				in.learn(pattern, value.typ)
				r.checkArgument(arg, p, c)
				r.checkForeach(arg, p, c)
			}
			if v := in.variable(paramOf(p.typ)); v != nil && v.hint == nil && p.repeated {
				v.hint = r.widestNumber(mapped(m.args[p.index], func(arg *argument) *typ { return arg.typ }))
			}
			if p.copies != nil && m.args[p.index] == nil {
				in.learn(p.typ, substitute(p.typ, in.outer))
			}
		}
		in.settle()
	}
}

func paramOf(t *typ) *symbol {
	if t == nil {
		return nil
	}
	return t.param
}

// elementType returns what a collection holds.
func (r *Resolver) elementType(t *typ) *typ {
	if base := r.baseType(t, r.class("scala.Iterable")); base != nil {
		return base.arg(0)
	}
	return r.upperBound(t).arg(0)
}

// emit builds a call in which nothing is missing, with the arguments evaluated in the order in which they are written.
func (r *Resolver) emit(m *match, h holder, c call, in *inference) ir.Expr {
	method, receiver := m.method, h.expr
	var before sequence
	r.prepare(&before, method, h, c)
	args, params := m.given(c)
	// What a default or an implicit argument may look at again must be held.
	holds := !slices.IsSortedFunc(params, func(a, b *parameter) int { return a.index - b.index }) ||
		slices.ContainsFunc(m.sig.params, func(p *parameter) bool { return m.args[p.index] == nil && r.looksBack(p, in) })
	if !method.takesReceiver() {
		receiver = nil
	} else if holds {
		receiver = before.hold(receiver)
	}
	given := make([][]ir.Expr, len(m.sig.params))
	for i, arg := range args {
		p, value := params[i], arg.expr
		if !arg.spread {
			value = r.adapt(arg.typed, in.expected(p.typ), c).expr
		}
		if p.byName {
			value = c.scope.delayed(value)
		} else if _, isLambda := value.(*ir.Lambda); holds && !isLambda {
			value = before.hold(value)
		}
		given[p.index] = append(given[p.index], value)
	}
	values := make([]ir.Expr, len(m.sig.params))
	for i, p := range m.sig.params {
		switch {
		case p.repeated && (given[i] == nil && p.copies == nil || given[i] != nil && !m.args[i][0].spread):
			values[i] = &ir.Pack{Items: given[i]}
		case p.repeated && given[i] != nil && method.entry == nil:
			values[i] = plainSend(c.site, given[i][0], "toSeq")
		case given[i] != nil:
			values[i] = given[i][0]
		case p.has(ast.Implicit):
			values[i] = r.implicitParameter(p, m, in, c, receiver, values[:i])
		default:
			values[i] = r.defaultArgument(p, receiver, values[:i], c)
		}
		if _, isLambda := values[i].(*ir.Lambda); holds && !isLambda && !p.byName {
			values[i] = before.hold(values[i])
		}
	}
	r.noteReached(method)
	if method.shortcut != nil && (method.static || method.owner.symbol.static) {
		return before.then(method.shortcut(c.site, receiver, values))
	}
	invocation := callOn(r.functionOf(method), method, receiver, values...)
	invocation.Site = c.site
	return before.then(invocation)
}

// looksBack reports whether filling in an omitted parameter may use the receiver or the other arguments.
func (r *Resolver) looksBack(p *parameter, in *inference) bool {
	if p.has(ast.Implicit) {
		return p.written != nil || !r.isTag(p.typ) && p.typ.arg(0) != nil && in.solved(p.typ.arg(0)) == nil
	}
	source := r.defaulted(p)
	if source == nil {
		return false
	}
	_, isLiteral := source.written.(*ast.Literal)
	return !isLiteral
}

func (r *Resolver) defaultArgument(p *parameter, receiver ir.Expr, earlier []ir.Expr, c call) ir.Expr {
	heir := p.method
	p = r.defaulted(p)
	if p.copies != nil {
		return r.readMember(p.copies, receiver)
	}
	if literal, ok := p.written.(*ast.Literal); ok {
		return r.expr(literal, p.scope, p.typ).expr
	}
	if heir != nil && heir.static && p.method.takesReceiver() && p.method.kind != constructorSymbol {
		receiver = r.staticObject(heir.owner) // it takes no receiver, but the method that it overrides does
	}
	value := callOn(r.defaultFunction(p), p.method, receiver, slices.Clone(earlier)...)
	if value.Site = c.site; p.byName {
		return c.scope.delayed(value)
	}
	return value
}

// expand turns a method that lacks an argument list into a function. What is given is evaluated at once.
func (r *Resolver) expand(m *match, h holder, c call, in *inference) typed {
	expectedParams, expectedResult, wantsFunction := r.functionParts(c.expected)
	if wanted := r.classOf(c.expected); !wantsFunction && !c.eta && wanted != nil && (wanted.scalar != rt.KindRef || wanted == r.known.effect || wanted == r.known.text) ||
		m.method.kind == constructorSymbol {
		return r.reject(c, source.Errorf(c.span, "`%s` needs its arguments here", c.name).WithHint("it is defined as `%s`", r.showSignature(m.method)))
	}
	if len(expectedParams) != len(m.missing.params) {
		expectedParams = make([]*typ, len(m.missing.params))
	}
	var before sequence
	h, c = r.holdGiven(&before, []*match{m}, h, c)
	params := mapped(m.missing.params, func(p *parameter) *ir.Var { return &ir.Var{Name: p.name} })
	values := make([]typed, len(params))
	for i, p := range m.missing.params {
		if values[i] = (typed{local(params[i]), expectedParams[i]}); values[i].typ == nil && len(m.rivals) == 0 {
			values[i].typ = in.solved(p.typ)
		}
		if c.expected.takesByName(i) {
			values[i].expr = &ir.Force{Value: values[i].expr}
		}
	}
	c.lists = append(c.lists, listOf(values...))
	c.eta, c.expected = false, expectedResult
	body := r.coerce(r.callMethod(append([]*symbol{m.method}, m.rivals...), h, c), expectedResult)
	lambda := &ir.Lambda{Function: c.scope.function(params, body.expr)}
	return typed{before.then(lambda), r.functionType(mapped(values, typeOfValue), body.typ)}
}

func typeOfValue(value typed) *typ { return value.typ }

// holdGiven evaluates the receiver, and each resolved argument that all the matches take strictly, so that the
// call can be made later or in more than one place.
func (r *Resolver) holdGiven(before *sequence, matches []*match, h holder, c call) (holder, call) {
	if _, isFresh := h.expr.(*ir.Alloc); !h.path && !isFresh {
		h.expr = before.hold(h.expr)
	}
	c.lists = mapped(c.lists, func(list argumentList) argumentList {
		list.items = mapped(list.items, func(arg *argument) *argument {
			if arg.lower != nil || arg.arity != 0 || slices.ContainsFunc(matches, func(m *match) bool { return m.parameterOf(arg).isByName() }) {
				return arg
			}
			held := *arg
			held.expr = before.hold(arg.expr)
			return &held
		})
		return list
	})
	return h, c
}

// parameterOf returns the parameter that a written argument fills, or nil.
func (m *match) parameterOf(arg *argument) *parameter {
	if at := slices.IndexFunc(m.args, func(args []*argument) bool { return slices.Contains(args, arg) }); at >= 0 {
		return m.sig.params[at]
	}
	return nil
}

func (p *parameter) isByName() bool { return p != nil && p.byName }
