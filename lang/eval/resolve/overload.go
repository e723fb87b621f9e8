package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// callMethod resolves a call of one of several overloads: by the shape of the arguments, then by what is known
// of their types, and last by their classes at run time.
func (r *Resolver) callMethod(methods []*symbol, h holder, c call) typed {
	all := mapped(methods, func(method *symbol) *match { return r.matchCall(method, c) })
	matches := filter(all, func(m *match) bool { return m.problem == nil })
	if matches == nil {
		return r.reject(c, r.noOverload(all, c))
	}
	if len(matches) > 1 {
		matches = r.bestShapes(matches, c)
	}
	if first := matches[0]; first.missing != nil && first.used == 0 {
		for _, m := range matches[1:] {
			first.rivals = append(first.rivals, m.method)
		}
		matches = matches[:1]
	}
	if len(matches) == 1 {
		return r.callMatch(matches[0], h, c)
	}
	return r.chooseByClass(matches, h, r.withSite(c))
}

func (r *Resolver) bestShapes(matches []*match, c call) []*match {
	expectedParams, _, wantsFunction := r.functionParts(c.expected)
	matches = prefer(matches, func(m *match) bool { return m.used > 0 })
	matches = prefer(matches, func(m *match) bool { return !m.tupled })
	matches = prefer(matches, func(m *match) bool { return m.used == len(c.lists) })
	switch {
	case wantsFunction:
		matches = prefer(matches, func(m *match) bool { return m.missing != nil && len(m.missing.params) == len(expectedParams) })
	case r.asksForFunction(matches[0].method, c):
		matches = prefer(matches, func(m *match) bool { return !m.supplied && (m.missing == nil || len(m.missing.params) > 0) })
	}
	matches = prefer(matches, func(m *match) bool { return m.missing == nil })
	if first := matches[0].missing; first != nil {
		matches = prefer(matches, func(m *match) bool { return len(m.missing.params) == 1 })
		matches = filter(matches, func(m *match) bool { return len(m.missing.params) == len(matches[0].missing.params) })
	}
	return matches
}

// verdict says whether an argument suits a parameter.
type verdict uint8

const (
	never verdict = iota
	perhaps
	surely
)

func (r *Resolver) chooseByClass(matches []*match, h holder, c call) typed {
	// The lists that decide are the first, and for an extension method the one after the receiver too.
	deciding := min(len(c.lists), 1)
	if matches[0].method.isExtension {
		deciding = min(len(c.lists), 2)
	}
	for _, list := range c.lists[:deciding] {
		for _, arg := range list.items {
			if arg.form == anyForm {
				arg.resolve(r.commonExpectation(matches, arg, h))
			}
		}
	}
	matches = prefer(matches, func(m *match) bool { return r.verdictOn(m, c.lists[:deciding]) != never })
	matches = r.mostSpecificFirst(matches, c.lists[:deciding])
	if sure := slices.IndexFunc(matches, func(m *match) bool { return r.verdictOn(m, c.lists[:deciding]) == surely }); sure >= 0 {
		matches = matches[:sure+1]
	}
	if len(matches) == 1 {
		return r.callMatch(matches[0], h, c)
	}
	var before sequence
	h, c = r.holdGiven(&before, matches, h, c)
	choice := &ir.Match{Site: c.site}
	result := r.known.nothing.plain
	for i, m := range matches {
		m = r.matchCall(m.method, c)
		tests := r.classTests(m, c.lists[:deciding])
		branch := r.callMatch(m, h, c)
		if result = r.join(result, branch.typ); tests == nil || i == len(matches)-1 {
			choice.Otherwise = branch.expr
			break
		}
		choice.Cases = append(choice.Cases, ir.Case{Test: allOf(tests), Body: branch.expr})
	}
	return typed{before.then(choice), result}
}

// commonExpectation returns the type that all the matches want of an argument, if they agree on a class.
func (r *Resolver) commonExpectation(matches []*match, arg *argument, h holder) *typ {
	first := matches[0].parameterOf(arg)
	if first == nil || slices.ContainsFunc(matches[1:], func(m *match) bool {
		p := m.parameterOf(arg)
		return p == nil || !sameType(p.typ, first.typ)
	}) || arg.spread {
		return nil
	}
	return r.newInference(matches[0].sig.typeParams, r.seenFrom(h.typ, matches[0].method.owner), nil).expected(first.typ)
}

func (r *Resolver) verdictOn(m *match, lists []argumentList) verdict {
	result := surely
	for _, list := range lists {
		for _, arg := range list.items {
			if p := m.parameterOf(arg); p != nil && !arg.spread {
				result = min(result, r.suits(arg, p.typ, m.sig.typeParams))
			}
		}
	}
	return result
}

func (r *Resolver) suits(arg *argument, param *typ, free []*symbol) verdict {
	wanted, actual := r.classOf(param), r.classOf(arg.typ)
	switch {
	case wanted == nil:
		return surely
	case arg.form != anyForm:
		params, _, isFunction := r.functionParts(param)
		if isFunction && (arg.form == casesForm || arg.arity == len(params)) {
			return surely
		}
		if isFunction && len(params) == 1 && arg.arity > 1 || r.singleMethod(param) != nil {
			return perhaps
		}
		return never
	case actual == nil && arg.exact && arg.typ.is(r.known.any):
		return never
	case actual == nil:
		return perhaps
	case r.accepts(wanted, actual) && (arg.exact || !wanted.library) && !isNumeric(actual.scalar) && r.fits(arg.typ, param, free) == noFit:
		return never
	case r.accepts(wanted, actual):
		return surely
	case arg.exact || r.clash(arg.typ, param) || actual.scalar != rt.KindRef && !isNumeric(actual.scalar) || actual == r.known.text:
		return never
	}
	return perhaps
}

// mostSpecificFirst orders matches so that each comes before any other that accepts all that it does.
func (r *Resolver) mostSpecificFirst(matches []*match, lists []argumentList) []*match {
	narrower := func(a, b *match) bool {
		for _, list := range lists {
			for _, arg := range list.items {
				pa, pb := a.parameterOf(arg), b.parameterOf(arg)
				if pa == nil || pb == nil {
					continue
				}
				if ca, cb := r.classOf(pa.typ), r.classOf(pb.typ); cb != nil && (ca == nil || !r.accepts(cb, ca)) {
					return false
				}
			}
		}
		return true
	}
	var ordered []*match
	for _, m := range matches {
		at := slices.IndexFunc(ordered, func(other *match) bool {
			return narrower(m, other) && (!narrower(other, m) || other.flexible && !m.flexible)
		})
		if at < 0 {
			at = len(ordered)
		}
		ordered = slices.Insert(ordered, at, m)
	}
	return ordered
}

// classTests returns what must hold at run time for a match to be the one that is called.
func (r *Resolver) classTests(m *match, lists []argumentList) []ir.Expr {
	var tests []ir.Expr
	for _, list := range lists {
		for _, arg := range list.items {
			p := m.parameterOf(arg)
			if p != nil && !arg.spread && arg.lower == nil && isTrivial(arg.expr) && r.suits(arg, p.typ, m.sig.typeParams) != surely {
				tests = append(tests, r.acceptanceTest(arg.expr, r.classOf(p.typ)))
			}
		}
	}
	return tests
}

func (r *Resolver) acceptanceTest(value ir.Expr, param *class) ir.Expr {
	tests := []ir.Expr{&ir.Is{Value: value, Class: r.layout(param)}}
	for _, narrower := range slices.Backward(r.known.scalars[:]) {
		if widens(narrower.scalar, param.scalar) {
			tests = append(tests, &ir.Is{Value: value, Class: r.layout(narrower)})
		}
	}
	return anyOf(tests)
}

func (r *Resolver) noOverload(failed []*match, c call) *source.Diagnostic {
	if len(failed) == 1 {
		return failed[0].problem
	}
	problem := source.Errorf(c.span, "no form of `%s` takes these arguments", calleeName(failed[0].method))
	for _, m := range failed {
		problem = problem.WithNote(source.Span{}, "there is `%s`", r.showSignature(m.method))
	}
	return problem
}
