package resolve

import (
	"slices"

	"zrepl/lang/parser/ast"
	rt "zrepl/runtime"
)

// fit says how well one type stands for another.
type fit uint8

const (
	noFit    fit = iota
	looseFit     // the type arguments are related, but not the same
	closeFit
)

// fits compares a type with one that is wanted. Unknown types, and the type parameters in free, fit anything.
func (r *Resolver) fits(actual, wanted *typ, free []*symbol) fit {
	switch {
	case actual == nil || wanted == nil || slices.Contains(free, actual.param) || slices.Contains(free, wanted.param):
		return closeFit
	case wanted.op == intersection:
		return slices.Min(mapped(wanted.args, func(part *typ) fit { return r.fits(actual, part, free) }))
	case wanted.op == union:
		return slices.Max(mapped(wanted.args, func(part *typ) fit { return r.fits(actual, part, free) }))
	case wanted.param != nil && actual.param == wanted.param:
		return closeFit
	case actual.is(r.known.nothing):
		return looseFit
	case wanted.class == nil || wanted.opaque != nil && actual.opaque != nil && wanted.opaque != actual.opaque:
		return noFit
	}
	base := r.baseType(actual, wanted.class)
	if base == nil {
		return noFit
	}
	result := closeFit
	if wanted.opaque != actual.opaque {
		result = looseFit
	}
	for i, arg := range wanted.args {
		// Variance is not consulted: an argument fits closely if it does so both ways, and loosely if it fits either way.
		forth, back := r.fits(base.arg(i), arg, free), r.fits(arg, base.arg(i), free)
		result = min(result, max(min(forth, back), min(max(forth, back), looseFit)))
	}
	return result
}

// accepts reports whether a parameter of one class takes a value of another, if need be by widening it.
func (r *Resolver) accepts(param, value *class) bool {
	return r.extends(value, param) || widens(value.scalar, param.scalar)
}

func widens(from, to rt.Kind) bool {
	return isNumeric(from) && isNumeric(to) && from < to && to != rt.KindChar
}

// join returns the type of a value that is of type a or of type b.
func (r *Resolver) join(a, b *typ) *typ { return r.joinWithin(a, b, typeDepth) }

func (r *Resolver) joinWithin(a, b *typ, depth int) *typ {
	switch {
	case a == b || b.is(r.known.nothing):
		return a
	case a.is(r.known.nothing):
		return b
	case a == nil || b == nil || depth == 0:
		return nil
	case a.is(r.known.null):
		return b
	case b.is(r.known.null), a.param != nil && a.param == b.param:
		return a
	case a.class == nil || b.class == nil || a.class != b.class && (a.scalar() != rt.KindRef || b.scalar() != rt.KindRef):
		return nil
	}
	for _, ancestor := range r.linearization(a.class) {
		if !r.extends(r.known.product, ancestor) && r.extends(b.class, ancestor) {
			return r.joinArguments(r.baseType(a, ancestor), r.baseType(b, ancestor), depth-1)
		}
	}
	return nil
}

func (r *Resolver) joinArguments(a, b *typ, depth int) *typ {
	if a == nil || b == nil {
		return nil
	}
	if len(a.args) != len(b.args) {
		return a.class.plain
	}
	joined := *a
	joined.args = slices.Clone(a.args)
	for i, arg := range a.args {
		if r.varianceOf(a.class, i) == "-" {
			joined.args[i] = r.meet(arg, b.args[i])
		} else {
			joined.args[i] = r.joinWithin(arg, b.args[i], depth)
		}
	}
	return &joined
}

// meet returns the type of a value that is both of type a and of type b.
func (r *Resolver) meet(a, b *typ) *typ {
	if a == nil || b == nil {
		return nil
	}
	return r.intersect(slices.Concat(a.parts(), r.without(b, a.parts()).parts()))
}

// without returns an intersection with some of its parts left out.
func (r *Resolver) without(t *typ, removed []*typ) *typ {
	if t == nil {
		return nil
	}
	return r.intersect(filter(t.parts(), func(part *typ) bool {
		return !slices.ContainsFunc(removed, func(other *typ) bool { return sameType(part, other) })
	}))
}

func (r *Resolver) intersect(parts []*typ) *typ {
	parts = filter(parts, func(part *typ) bool { return !part.is(r.known.any) })
	switch {
	case len(parts) == 0:
		return r.known.any.plain
	case len(parts) > maxParts || slices.Contains(parts, nil):
		return nil
	case len(parts) == 1:
		return parts[0]
	}
	return &typ{op: intersection, args: parts}
}

func sameType(a, b *typ) bool {
	return a == b || a != nil && b != nil && a.class == b.class && a.param == b.param && a.op == b.op && slices.EqualFunc(a.args, b.args, sameType)
}

// varianceOf returns the mark on the i-th type parameter of a class.
func (r *Resolver) varianceOf(c *class, i int) string {
	if params := r.typeParamsOf(c); i < len(params) {
		return params[i].node.(*ast.TypeParam).Variance
	}
	return "+"
}
