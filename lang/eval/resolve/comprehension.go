package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// binder names the parts of what a generator gives. It adds them to a scope, and its tests to a sequence.
type binder func(element typed, s *scope, tests *sequence)

// comprehension spells out a `for` with the calls that scalac makes. Even a map that changes nothing stays,
// since each is a point at which a fiber can be interrupted.
func (r *Resolver) comprehension(node *ast.For, lines []*ast.Enumerator, s *scope, expected *typ) typed {
	first := lines[0]
	step := forStep{r: r, scope: s, span: first.Value.Pos(), source: r.expr(first.Value, s, nil), element: ir.Var{Name: "element"}}
	r.checkGenerator(step.source.typ, first, s)
	step.bind = func(element typed, s *scope, tests *sequence) { r.pattern(first.Pattern, element, s, tests) }
	_, step.element.Ignored = first.Pattern.(*ast.WildcardPattern)
	if first.Case || r.isRefutable(first.Pattern, s) {
		step.keepMatching(first.Pattern)
	}
	for lines = lines[1:]; len(lines) > 0 && lines[0].Kind != ast.Generator; {
		if guard := lines[0]; guard.Kind == ast.Guard {
			step.source = step.call("withFilter", nil, func(s *scope, _ *typ) typed { return typed{r.condition(guard.Value, s), nil} })
			lines = lines[1:]
			continue
		}
		count := slices.IndexFunc(lines, func(line *ast.Enumerator) bool { return line.Kind != ast.Alias })
		if count < 0 {
			count = len(lines)
		}
		step.define(lines[:count])
		lines = lines[count:]
	}
	name := "foreach"
	if node.Yield && len(lines) > 0 {
		name = "flatMap"
	} else if node.Yield {
		name = "map"
	}
	return step.call(name, expected, func(s *scope, expected *typ) typed {
		if len(lines) > 0 {
			return r.comprehension(node, lines, s, expected)
		}
		value := r.expr(node.Body, s, expected)
		r.checkYield(value, node, step.source.typ, s)
		return value
	})
}

// forStep is a generator with the guards and definitions that have been applied to it so far.
type forStep struct {
	r      *Resolver
	scope  *scope
	span   source.Span
	source typed
	bind   binder
	// element is the model of a variable for bind, which says what use that makes of it.
	element ir.Var
}

// call calls a method of the source with a function whose body sees the names that are bound so far.
func (step *forStep) call(name string, expected *typ, body func(s *scope, expected *typ) typed) typed {
	r, bind := step.r, step.bind
	return step.callWith(name, expected, func(element typed, s *scope, expected *typ) typed {
		var tests sequence
		bind(element, s, &tests)
		result := body(s, expected)
		return typed{r.requireMatch(tests, element.expr, s, step.span).then(result.expr), result.typ}
	})
}

func (step *forStep) callWith(name string, expected *typ, body func(element typed, s *scope, expected *typ) typed) typed {
	r, model := step.r, step.element
	function := &argument{span: step.span, form: lambdaForm, arity: 1, lower: func(expected *typ) typed {
		params, expectedResult := r.expectedParameters(expected, 1)
		param := new(model)
		result := body(typed{local(param), params[0]}, step.scope.nest(), expectedResult)
		return typed{&ir.Lambda{Function: step.scope.function([]*ir.Var{param}, result.expr)}, r.functionType(params, result.typ)}
	}}
	return r.send(step.source, call{scope: step.scope, name: name, span: step.span, expected: expected, lists: []argumentList{{items: []*argument{function}}}})
}

func (step *forStep) keepMatching(pattern ast.Pattern) {
	step.source = step.callWith("withFilter", nil, func(element typed, s *scope, _ *typ) typed {
		var tests sequence
		step.r.pattern(pattern, element, s, &tests)
		return typed{expr: ifElse(allOf(tests), boolean(true), boolean(false))}
	})
}

// define applies lines of the form `x = e`: a map to a tuple of all the names, which the next step takes apart.
func (step *forStep) define(lines []*ast.Enumerator) {
	r := step.r
	var carried []*symbol
	step.source = step.call("map", nil, func(s *scope, _ *typ) typed {
		var steps sequence
		carried = slices.Clone(s.names.symbols)
		for _, line := range lines {
			var expected *typ
			if typedName, ok := line.Pattern.(*ast.TypedPattern); ok {
				expected = r.typeFrom(typedName.Type, s)
			}
			value := r.expr(line.Value, s, expected)
			r.checkAlias(value, line, s)
			s = s.nest()
			steps.add(r.destructure(line.Pattern, value, s)...)
			carried = append(carried, s.names.symbols...)
		}
		latest := map[string]*symbol{}
		for _, sym := range carried {
			latest[sym.name] = sym
		}
		carried = filter(carried, func(sym *symbol) bool { return latest[sym.name] == sym })
		return typed{expr: steps.then(tupleOf(mapped(carried, func(sym *symbol) ir.Expr { return local(sym.variable) })))}
	})
	if step.element = (ir.Var{Name: step.element.Name}); len(carried) > 1 {
		step.element.Unpacked = len(carried)
	}
	step.bind = func(element typed, s *scope, tests *sequence) {
		for i, earlier := range carried {
			part := typed{element.expr, earlier.typ}
			if len(carried) > 1 {
				part.expr = r.tupleItem(element.expr, i)
			}
			r.bindName(&ast.Ident{Loc: ast.Loc{Span: earlier.span}, Name: earlier.name}, part, s, tests).flags = earlier.flags
		}
	}
}

// isRefutable reports whether a generator's pattern filters. One that only takes apart what must be there does not.
func (r *Resolver) isRefutable(pattern ast.Pattern, s *scope) bool {
	anyRefutable := func(patterns []ast.Pattern) bool {
		return slices.ContainsFunc(patterns, func(p ast.Pattern) bool {
			_, isTyped := p.(*ast.TypedPattern)
			return r.isRefutable(p, s) || isTyped && !r.isIrrefutableType(p.(*ast.TypedPattern), s)
		})
	}
	switch p := pattern.(type) {
	case *ast.WildcardPattern, *ast.VarPattern, *ast.TypedPattern:
		return false
	case *ast.BindPattern:
		return r.isRefutable(p.Pattern, s)
	case *ast.TuplePattern:
		return anyRefutable(p.Elems)
	case *ast.ExtractPattern:
		made := r.caseClassOf(r.lookupExtractor(p, s))
		return made == nil || r.hasSiblings(made) || anyRefutable(p.Args)
	}
	return true
}

// isIrrefutableType reports whether a type in a nested pattern most likely just says what the value is.
func (r *Resolver) isIrrefutableType(p *ast.TypedPattern, s *scope) bool {
	c := r.classOf(r.typeFrom(p.Type, s))
	return c == nil || c.library || !r.hasSiblings(c)
}

// hasSiblings reports whether a class has a parent of its own, through which a value could be of another class.
func (r *Resolver) hasSiblings(c *class) bool {
	return slices.ContainsFunc(r.linearization(c)[1:], func(a *class) bool { return !r.extends(r.known.product, a) })
}
