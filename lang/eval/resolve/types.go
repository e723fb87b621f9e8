package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// typ is a type with its aliases expanded. A nil *typ is an unknown type, which is never a mistake: types only
// steer what depends on them, such as widening and the choice of implicits.
//
// A function type has the class scala.Function and its result as the last argument. A tuple type has scala.Tuple.
type typ struct {
	class   *class
	param   *symbol // a type parameter or abstract type, if there is no class
	args    []*typ  // the type arguments, or the operands of an operator
	op      typeOperator
	context bool    // a function type written ?=>
	partial bool    // a function that was written as a PartialFunction
	byName  uint32  // of a function type, a bit for each parameter that is by-name
	opaque  *symbol // the opaque alias that it was written as
}

type typeOperator uint8

const (
	intersection typeOperator = iota + 1
	union
)

// typed is a resolved expression.
type typed struct {
	expr ir.Expr
	typ  *typ
}

func paramType(param *symbol) *typ { return &typ{param: param} }

// is reports whether t is known to be of exactly class c.
func (t *typ) is(c *class) bool { return t != nil && t.class == c }

func (t *typ) classOrNil() *class {
	if t == nil {
		return nil
	}
	return t.class
}

func (t *typ) takesByName(i int) bool { return t != nil && t.byName&(1<<i) != 0 }

func (t *typ) arg(i int) *typ {
	if t == nil || i < 0 || i >= len(t.args) {
		return nil
	}
	return t.args[i]
}

// parts returns the operands of an intersection, or else t alone.
func (t *typ) parts() []*typ {
	switch {
	case t == nil:
		return nil
	case t.op != intersection:
		return []*typ{t}
	}
	var flat []*typ
	for _, arg := range t.args {
		flat = append(flat, arg.parts()...)
	}
	return flat
}

func (t *typ) scalar() rt.Kind {
	if t == nil || t.class == nil {
		return rt.KindRef
	}
	return t.class.scalar
}

func isNumeric(kind rt.Kind) bool { return kind >= rt.KindByte && kind <= rt.KindDouble }

func scalarNames() [rt.KindRef]string {
	return [...]string{"scala.Unit", "scala.Boolean", "scala.Byte", "scala.Short", "scala.Char", "scala.Int", "scala.Long", "scala.Float", "scala.Double"}
}

func scalarKind(className string) rt.Kind {
	names := scalarNames()
	if at := slices.Index(names[:], className); at >= 0 {
		return rt.Kind(at)
	}
	return rt.KindRef
}

func (r *Resolver) scalarType(kind rt.Kind) *typ { return r.known.scalars[kind].plain }

func (r *Resolver) functionType(params []*typ, result *typ) *typ {
	return &typ{class: r.known.function, args: append(slices.Clip(params), result)}
}

// functionParts splits a function type. It reports false for any other type.
func (r *Resolver) functionParts(t *typ) (params []*typ, result *typ, ok bool) {
	if !t.is(r.known.function) || len(t.args) == 0 {
		return nil, nil, false
	}
	last := len(t.args) - 1
	return t.args[:last], t.args[last], true
}

func (r *Resolver) tupleType(items []*typ) *typ { return &typ{class: r.known.tuple, args: items} }

// upperBound returns t with a type parameter replaced by its bound.
func (r *Resolver) upperBound(t *typ) *typ {
	for depth := 0; t != nil && t.param != nil; depth++ {
		if depth > maxDepth {
			return nil
		}
		t = substitute(r.boundOf(t.param), substituting(t.param.params, t.args))
	}
	return t
}

// classOf returns a class that every value of a type belongs to, or nil if none is known that says anything.
func (r *Resolver) classOf(t *typ) *class {
	t = r.upperBound(t)
	if t == nil || t.class == r.known.any || t.class == r.known.nothing || t.class == r.known.null {
		return nil
	}
	return t.class
}

// baseType returns t as an instance of one of its ancestors, or nil if it is none.
func (r *Resolver) baseType(t *typ, ancestor *class) *typ {
	for _, part := range r.upperBound(t).parts() {
		switch {
		case part.class == ancestor:
			return part
		case part.class == nil || !r.extends(part.class, ancestor):
			continue
		}
		for _, parent := range slices.Backward(part.class.parents) {
			if r.extends(parent.class, ancestor) {
				return r.baseType(substitute(parent, substituting(part.class.typeParams, part.args)), ancestor)
			}
		}
		return ancestor.plain
	}
	return nil
}

// substitution gives types to type parameters. It reports false for one that it leaves as it is.
type substitution func(param *symbol) (*typ, bool)

func substituteNothing(*symbol) (*typ, bool) { return nil, false }

// substituting pairs parameters with arguments. A parameter that has none becomes unknown.
func substituting(params []*symbol, args []*typ) substitution {
	return func(param *symbol) (*typ, bool) {
		at := slices.Index(params, param)
		if at < 0 || at >= len(args) {
			return nil, at >= 0
		}
		return args[at], true
	}
}

// seenFrom binds the type parameters of a member's class as a receiver's type has them.
func (r *Resolver) seenFrom(receiver *typ, owner *class) substitution {
	return func(param *symbol) (*typ, bool) {
		if owner == nil || owner.isModule() {
			return nil, false
		}
		if param == owner.selfType {
			return receiver, true
		}
		at := slices.Index(r.typeParamsOf(owner), param)
		if at < 0 {
			return nil, false
		}
		return r.baseType(receiver, owner).arg(at), true
	}
}

// substitute replaces the type parameters in t. The parts that do not change are shared.
func substitute(t *typ, with substitution) *typ {
	if t == nil {
		return nil
	}
	result := t
	for i, arg := range t.args {
		if replaced := substitute(arg, with); replaced != arg {
			if result == t {
				result = new(*t)
				result.args = slices.Clone(t.args)
			}
			result.args[i] = replaced
		}
	}
	if t.op == intersection && slices.Contains(result.args, nil) {
		return nil
	}
	if t.param == nil {
		return result
	}
	replacement, ok := with(t.param)
	switch {
	case !ok:
		return result
	case replacement == nil || t.args == nil:
		return replacement
	}
	// F[A], where F is now known. Like scalac, keep the arguments on the left of those that are given.
	applied := *replacement
	applied.args = append(slices.Clone(replacement.args[:max(len(replacement.args)-len(t.args), 0)]), result.args...)
	return &applied
}

// mentions reports whether some part of t passes a test.
func mentions(t *typ, test func(*typ) bool) bool {
	return test(t) || t != nil && slices.ContainsFunc(t.args, func(arg *typ) bool { return mentions(arg, test) })
}

func isUnknown(t *typ) bool { return t == nil }

// bounded forgets the deepest parts of a large type. Inferred types could otherwise double with each definition.
func bounded(t *typ) *typ {
	for depth := typeDepth; !hasAtMostParts(t, maxTypeSize); depth-- {
		t = pruned(t, depth)
	}
	return t
}

func hasAtMostParts(t *typ, size int) bool {
	return !mentions(t, func(*typ) bool { size--; return size < 0 })
}

func pruned(t *typ, depth int) *typ {
	switch {
	case t == nil || t.args == nil:
		return t
	case depth == 0:
		return nil
	}
	cut := *t
	cut.args = mapped(t.args, func(arg *typ) *typ { return pruned(arg, depth-1) })
	return &cut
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

func typeOfValue(value typed) *typ { return value.typ }

func exprOfValue(value typed) ir.Expr { return value.expr }
