package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// isZip reports whether a method is one of ZIO's that flatten the pair which their signature promises.
func isZip(method *symbol) bool {
	return method.entry != nil && strings.HasPrefix(method.owner.path, "zio.") && !strings.Contains(method.owner.path, "Chunk") &&
		slices.Contains([]string{"zip", "zipPar", "<*>", "<&>", "&&", "||", "validate", "validatePar"}, method.name)
}

// zipped corrects the last argument of a zip's result: unit is dropped, and a tuple on the left is extended.
func (r *Resolver) zipped(result *typ) *typ {
	if result == nil || !result.arg(len(result.args)-1).is(r.known.tuple) {
		return result
	}
	last := len(result.args) - 1
	pair := result.args[last]
	switch left, right := pair.arg(0), pair.arg(1); {
	case r.classOf(left) == nil || r.classOf(right) == nil:
		pair = nil
	case left.scalar() == rt.KindUnit:
		pair = right
	case right.scalar() == rt.KindUnit:
		pair = left
	case left.is(r.known.tuple):
		pair = r.tupleType(append(slices.Clip(left.args), right))
	}
	return withResult(result, pair)
}

func withResult(effect, result *typ) *typ {
	return &typ{class: effect.class, args: append(slices.Clip(effect.args[:len(effect.args)-1]), result)}
}

// zipOpaquely resolves a zip of a value whose type is a type parameter. That is kept whole, where the library's
// zip would look at it and might find a unit or a tuple.
func (r *Resolver) zipOpaquely(m *match, h holder, c call, in *inference) (typed, bool) {
	if !isZip(m.method) || m.used != len(c.lists) || c.scope.library {
		return typed{}, false
	}
	result := in.solved(r.typeOf(m.method))
	pair := result.arg(len(result.args) - 1)
	left, right := pair.arg(0), pair.arg(1)
	isOpaque := func(t *typ) bool { return paramOf(t) != nil && !r.scopeOf(t.param).library }
	isKept := func(t *typ) bool {
		return isOpaque(t) || r.classOf(t) != nil && t.scalar() != rt.KindUnit && t != r.known.tuple.plain
	}
	if !isKept(left) || !isKept(right) || !isOpaque(left) && !isOpaque(right) {
		return typed{}, false
	}
	switch c.name {
	case "zip", "<*>":
		c.name = "zipWith"
	case "zipPar", "<&>":
		c.name = "zipWithPar"
	}
	combiners := r.members(m.method.owner, c.name, terms)
	if !strings.HasPrefix(c.name, "zipWith") || len(combiners) != 1 || len(r.explicitParameters(combiners[0])) != 2 {
		return typed{}, false
	}
	sides := []*ir.Var{{Name: "left"}, {Name: "right"}}
	items := []typed{{local(sides[0]), left}}
	if left.is(r.known.tuple) {
		items = nil
		for i, item := range left.args {
			items = append(items, typed{r.tupleItem(local(sides[0]), i), item})
		}
	}
	items = append(items, typed{local(sides[1]), right})
	pairing := &ir.Lambda{Function: c.scope.function(sides, tupleOf(mapped(items, exprOfValue)))}
	result = withResult(result, r.tupleType(mapped(items, typeOfValue)))
	c.lists = append(slices.Clip(c.lists), listOf(typed{expr: pairing}))
	return typed{r.callMethod(combiners, h, c.withoutTypes()).expr, bounded(result)}, true
}
