package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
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
	c = r.withSite(c)
	in := r.newInference(m.sig.typeParams, r.seenFrom(h.typ, method.owner), c.typeArgs)
	if m.missing == nil && m.used == len(c.lists) {
		in.expect(r.typeOf(method), c.expected)
	}
	in.assume(m.sig.proofs)
	r.resolveArguments(m, in, c)
	if m.missing != nil {
		return r.etaExpand(m, h, c, in)
	}
	if paired, ok := r.zipOpaquely(m, h, c, in); ok {
		return paired
	}
	result := typed{expr: null()}
	if c.trial == nil || !c.trial.typesOnly || !m.sig.scope.library {
		r.dropUnusedLayers(m, h, c)
		result.expr = r.emitCall(m, h, c, in)
	}
	result.typ = bounded(in.solved(r.typeOf(method)))
	if isZip(method) {
		result.typ = r.zipped(result.typ)
	}
	c.lists = r.furtherLists(m, result.typ, c.lists[m.used:])
	return r.applyValue(result, c.withoutTypes())
}

// furtherLists returns those of the argument lists after a method's own that apply to its result.
func (r *Resolver) furtherLists(m *match, result *typ, lists []argumentList) []argumentList {
	if len(lists) > 0 && len(lists[0].items) == 0 && m.used == 0 && r.ignoresParentheses(m.method) {
		lists = lists[1:]
	}
	if len(lists) > 0 && m.method.entry != nil && !result.is(r.known.function) && r.isOmittedEvidence(lists[0]) {
		lists = lists[1:]
	}
	return lists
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

// etaExpand turns a method that lacks an argument list into a function. What is given is evaluated at once.
func (r *Resolver) etaExpand(m *match, h holder, c call, in *inference) typed {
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

// holdGiven evaluates the receiver, and each resolved argument that all the matches take strictly, so that the
// call can be made later or in more than one place.
func (r *Resolver) holdGiven(before *sequence, matches []*match, h holder, c call) (holder, call) {
	if _, isFresh := h.expr.(*ir.Alloc); !h.path && !isFresh {
		h.expr = before.hold(h.expr)
	}
	c.lists = mapped(c.lists, func(list argumentList) argumentList {
		list.items = mapped(list.items, func(arg *argument) *argument {
			if arg.lower != nil || arg.form != anyForm || slices.ContainsFunc(matches, func(m *match) bool { return m.parameterOf(arg).isByName() }) {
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
