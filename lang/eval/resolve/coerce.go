package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// coerce gives a value what a written type calls for: a wider number, unit, or an implicit conversion.
func (r *Resolver) coerce(value typed, expected *typ) typed {
	want, have := expected.scalar(), value.typ.scalar()
	switch {
	case want == rt.KindRef || want == have || value.typ.is(r.known.nothing):
		return value
	case want == rt.KindUnit:
		return typed{sequence{value.expr}.then(unit()), expected}
	case !isNumeric(want):
		return value
	}
	if literal, ok := value.expr.(*ir.Const); ok && (widens(literal.Value.Kind(), want) || literal.Value.Is(rt.KindInt)) {
		return typed{constant(vm.Widen(literal.Value, want)), expected}
	}
	if widens(have, want) || want > rt.KindInt && r.classOf(value.typ) == nil {
		return typed{&ir.Widen{Value: value.expr, Kind: want}, expected}
	}
	return value
}

// adapt is coerce, followed by an implicit conversion if the value is not of the expected class.
func (r *Resolver) adapt(value typed, expected *typ, c call) typed {
	value = r.coerce(value, expected)
	wanted, actual := r.classOf(expected), r.classOf(value.typ)
	if wanted == nil || wanted == r.known.function || c.scope.library || value.typ.is(r.known.nothing) || value.typ.is(r.known.null) ||
		actual != nil && (r.extends(actual, wanted) || r.extends(wanted, actual)) {
		return value
	}
	options := r.conversionsTo(expected, value.typ, c)
	switch {
	case options == nil:
		return value
	case actual != nil || r.classOf(options[0].accepts) == nil && options[0].symbol.entry != nil:
		return r.convertBy(r.narrowest(options, value.typ), value, r.withSite(c))
	}
	// The value's class is unknown, so whether it needs a conversion is decided at run time.
	var before sequence
	held := typed{before.hold(value.expr), nil}
	choice := &ir.Match{Cases: []ir.Case{{Test: &ir.Is{Value: held.expr, Class: r.layout(wanted)}, Body: held.expr}}, Otherwise: held.expr}
	for _, e := range options {
		test := boolean(true)
		if from := r.classOf(e.accepts); from != nil {
			test = r.acceptanceTest(held.expr, from)
		}
		choice.Cases = append(choice.Cases, ir.Case{Test: test, Body: r.convertBy(e, held, r.withSite(c)).expr})
	}
	return typed{before.then(choice), expected}
}

// conversionsTo returns the nearest conversions that can lead from one type to another.
func (r *Resolver) conversionsTo(expected, from *typ, c call) []enrichment {
	wanted, actual := r.classOf(expected), r.classOf(from)
	among := func(level []candidate) (options []enrichment) {
		for _, found := range level {
			if sym := found.symbol; sym.isExtension || sym.entry != nil && sym.kind == classSymbol || sym == c.scope.deferred {
				continue
			}
			e, ok := r.conversionBy(found)
			if source, target := r.classOf(e.accepts), r.classOf(e.target); ok && target != nil && r.extends(target, wanted) &&
				(source == nil || actual == nil || r.accepts(source, actual)) {
				options = append(options, e)
			}
		}
		return options
	}
	if !r.hasConversions { // Only the library has any, and it keeps them in companions.
		if wanted.companion == nil || !wanted.companion.symbol.static || wanted == r.known.effect {
			return nil
		}
		return among(r.implicitsIn(r.thisOf(wanted.companion), wish{value: wanted}))
	}
	for level := range r.implicitLevels(c, wish{value: wanted}, expected, from) {
		if options := among(level); options != nil {
			return options
		}
	}
	return nil
}

// widestNumber returns the type that numbers of different types all become, or nil if they are not such.
func (r *Resolver) widestNumber(all []*typ) *typ {
	kinds := mapped(filter(all, func(t *typ) bool { return !t.is(r.known.nothing) }), (*typ).scalar)
	if len(kinds) < 2 || !isNumeric(slices.Min(kinds)) || !isNumeric(slices.Max(kinds)) || slices.Min(kinds) == slices.Max(kinds) {
		return nil
	}
	return r.scalarType(max(slices.Max(kinds), rt.KindInt))
}
