package resolve

import (
	"zrepl/lang/parser/ast"
	rt "zrepl/runtime"
)

const (
	// maxDepth bounds every search that could go on for ever: through bounds, and for nested implicits.
	maxDepth = 12
	// An inferred type has at most maxTypeSize parts, and is compared or cut down to typeDepth.
	maxTypeSize, typeDepth = 128, 6
	// maxParts is how many parts an inferred intersection may have.
	maxParts = 32
)

// inference works out the type arguments of one call, from left to right and with no backtracking.
type inference struct {
	r         *Resolver
	outer     substitution // the type parameters of the method's class
	variables []variable
}

// variable is a type parameter whose argument is being worked out.
type variable struct {
	param *symbol
	hint  *typ // what was written, or what the context expects; only this may change an argument's value
	firm  bool // the hint is the answer
	found *typ // what the arguments have shown
	seen  bool
}

func (r *Resolver) newInference(params []*symbol, outer substitution, written []*typ) *inference {
	in := &inference{r: r, outer: outer, variables: make([]variable, len(params))}
	for i, param := range params {
		v := &in.variables[i]
		v.param = param
		if i < len(written) {
			v.hint, v.firm = written[i], written[i] != nil
		} else if lower := param.node.(*ast.TypeParam).Lower; lower != nil {
			v.found, v.seen = in.solved(r.typeFrom(lower, param.scope)), true
		}
	}
	return in
}

func (in *inference) variable(param *symbol) *variable {
	for i := range in.variables {
		if param != nil && in.variables[i].param == param {
			return &in.variables[i]
		}
	}
	return nil
}

// solved returns t with all that is known so far filled in.
func (in *inference) solved(t *typ) *typ {
	return substitute(t, func(param *symbol) (*typ, bool) {
		v := in.variable(param)
		switch {
		case v == nil:
			return in.outer(param)
		case v.firm || v.hint != nil && !v.hint.is(in.r.known.any) && mentions(v.found, in.isVague):
			return v.hint, true
		}
		return v.found, true
	})
}

func (in *inference) isVague(t *typ) bool { return t == nil || t.is(in.r.known.nothing) }

// expected returns the type to expect of an argument for a parameter of type t.
func (in *inference) expected(t *typ) *typ {
	if params, result, ok := in.r.functionParts(t); ok {
		function := in.r.functionType(mapped(params, in.solved), in.expected(result))
		function.context, function.byName = t.context, t.byName
		return function
	}
	return substitute(t, func(param *symbol) (*typ, bool) {
		v := in.variable(param)
		switch {
		case v == nil:
			return in.outer(param)
		case v.hint == nil && paramOf(in.r.boundOf(param)) != nil:
			// Nothing is below a number, so `A1 <: A` can only be A.
			if bound, _ := in.outer(in.r.boundOf(param).param); isNumeric(bound.scalar()) {
				return bound, true
			}
		}
		return v.hint, true
	})
}

// expect takes hints from the type that the context expects of the result.
func (in *inference) expect(result, expected *typ) {
	if len(in.variables) > 0 && expected.scalar() == rt.KindRef {
		in.hint(substitute(result, in.outer), expected, false)
	}
}

func (in *inference) hint(pattern, expected *typ, firm bool) {
	if pattern == nil || expected == nil {
		return
	}
	if v := in.variable(pattern.param); v != nil {
		if pattern.args != nil {
			pairFromRight(pattern.args, expected.args, func(p, e *typ) { in.hint(p, e, false) })
		} else if v.hint == nil {
			v.hint, v.firm = expected, firm && !mentions(expected, isUnknown)
		}
		return
	}
	if expected.class == nil || pattern.class == nil {
		return
	}
	// One library method serves several kinds of collection, and declares only what they have in common.
	if wider := in.r.baseType(expected, pattern.class); wider != nil && pattern.class.library {
		expected = wider
	}
	if base := in.r.baseType(pattern, expected.class); base != nil && len(base.args) == len(expected.args) {
		for i, arg := range base.args {
			in.hint(arg, expected.args[i], in.r.varianceOf(base.class, i) == "")
		}
	}
}

// learn takes in that an argument of type actual stands for a parameter of type pattern.
func (in *inference) learn(pattern, actual *typ) {
	if pattern == nil || len(in.variables) == 0 {
		return
	}
	if v := in.variable(pattern.param); v != nil {
		in.learnVariable(v, pattern, actual)
		return
	}
	var base *typ
	switch {
	case actual.is(in.r.known.nothing):
		return
	case pattern.class != nil:
		base = in.r.baseType(actual, pattern.class)
	case pattern.param != nil && actual != nil:
		base = actual
	}
	if base != nil && len(base.args) != len(pattern.args) && !pattern.is(in.r.known.function) {
		base = nil
	}
	if params, result, ok := in.r.functionParts(pattern); ok {
		actualParams, actualResult, _ := in.r.functionParts(base)
		in.learnParameters(params, actualParams)
		in.learn(result, actualResult)
		return
	}
	for i, arg := range pattern.args {
		if pattern.class != nil && in.r.varianceOf(pattern.class, i) == "-" {
			in.learnNeed(arg, base.arg(i))
		} else {
			in.learn(arg, base.arg(i))
		}
	}
}

// learnNeed is learn for a contravariant position, such as an effect's environment, where what is needed adds up.
func (in *inference) learnNeed(pattern, actual *typ) {
	var given []*typ
	for _, part := range pattern.parts() {
		if in.variable(part.param) == nil {
			given = append(given, in.solved(part))
		}
	}
	for _, part := range pattern.parts() {
		v := in.variable(part.param)
		if v == nil {
			continue
		}
		if !v.seen {
			v.found, v.seen = in.r.known.any.plain, true
			if bound := in.r.boundOf(v.param); bound != nil {
				v.found = in.solved(bound)
			}
		}
		v.found = in.r.meet(v.found, in.r.without(actual, given))
	}
}

// learnParameters uses the parameter types of a function argument, but only for what nothing else has shown.
func (in *inference) learnParameters(patterns, actuals []*typ) {
	for i, pattern := range patterns {
		if len(actuals) == len(patterns) && actuals[i] != nil && in.solved(pattern) == nil {
			in.learn(pattern, actuals[i])
		}
	}
}

func (in *inference) learnVariable(v *variable, pattern, actual *typ) {
	if pattern.args != nil {
		// F[A]: a bound such as F[X] <: Iterable[X] says which argument of the actual type is meant.
		if bound := in.r.upperBound(pattern); bound != nil && bound.class != nil {
			in.learn(bound, actual)
			if actual != nil && len(actual.args) != len(pattern.args) {
				actual = in.r.baseType(actual, bound.class)
			}
		} else if actual != nil {
			pairFromRight(pattern.args, actual.args, in.learn)
		}
	} else if bound := in.r.boundOf(v.param); bound != nil && bound.class != nil && !mentions(bound, v.isMeant) {
		in.learn(bound, actual)
	}
	if v.seen {
		actual = in.r.join(v.found, actual)
	}
	v.found, v.seen = actual, true
}

func (v *variable) isMeant(t *typ) bool { return t != nil && t.param == v.param }

// settle ends an argument list. Like scalac, later lists then expect the numbers that it has shown.
func (in *inference) settle() {
	for i := range in.variables {
		v := &in.variables[i]
		hasNumbers := isNumeric(v.found.scalar()) || mentions(v.found, isWide) && !mentions(v.found, in.isVague)
		if (v.hint == nil || !v.firm && v.hint.is(in.r.known.any)) && hasNumbers && v.param.node.(*ast.TypeParam).Lower == nil {
			v.hint = v.found
		}
	}
}

func isWide(t *typ) bool { return isNumeric(t.scalar()) && t.scalar() > rt.KindInt }

func pairFromRight(left, right []*typ, visit func(l, r *typ)) {
	if extra := len(right) - len(left); extra >= 0 {
		for i, item := range left {
			visit(item, right[extra+i])
		}
	}
}
