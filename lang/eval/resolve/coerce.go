package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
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
		return typed{constant(convertNumber(literal.Value, want)), expected}
	}
	if widens(have, want) || want > rt.KindInt && r.classOf(value.typ) == nil {
		return typed{&ir.Widen{Value: value.expr, Kind: want}, expected}
	}
	return value
}

// convert applies an implicit conversion to a value that is known not to be of the expected class.
func (r *Resolver) convert(value typed, expected *typ, c call) typed {
	wanted, actual := r.classOf(expected), r.classOf(value.typ)
	if wanted == nil || actual == nil || wanted == r.known.function || r.extends(actual, wanted) || r.extends(wanted, actual) {
		return value
	}
	for level := range r.levels(c, expected, value.typ) {
		var options []enrichment
		for _, found := range level {
			if found.symbol.isExtension || found.symbol.entry != nil && found.symbol.kind == classSymbol || found.symbol == c.scope.deferred {
				continue
			}
			e, ok := r.conversionBy(found)
			if from, to := r.classOf(e.accepts), r.classOf(e.target); ok && to != nil && r.extends(to, wanted) && (from == nil || r.accepts(from, actual)) {
				options = append(options, e)
			}
		}
		if options != nil {
			return r.convertBy(r.narrowest(options, value.typ), value, r.located(c))
		}
	}
	return value
}

func convertNumber(v rt.Value, kind rt.Kind) rt.Value {
	whole, fraction := v.Long(), float64(v.Long())
	if v.Kind() >= rt.KindFloat {
		fraction = v.Double()
	}
	switch kind {
	case rt.KindByte:
		return rt.Byte(int8(whole))
	case rt.KindShort:
		return rt.Short(int16(whole))
	case rt.KindChar:
		return rt.Char(uint16(whole))
	case rt.KindInt:
		return rt.Int(int(whole))
	case rt.KindLong:
		return rt.Long(whole)
	case rt.KindFloat:
		return rt.Float(float32(fraction))
	}
	return rt.Double(fraction)
}

// widestNumber returns the type that numbers of different types all become, or nil if they are not such.
func (r *Resolver) widestNumber(all []*typ) *typ {
	kinds := mapped(filter(all, func(t *typ) bool { return !t.is(r.known.nothing) }), (*typ).scalar)
	if len(kinds) < 2 || !isNumeric(slices.Min(kinds)) || !isNumeric(slices.Max(kinds)) || slices.Min(kinds) == slices.Max(kinds) {
		return nil
	}
	return r.scalarType(max(slices.Max(kinds), rt.KindInt))
}
