package check

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// comprehension spells out a `for` with the calls that scalac makes. Even a map that changes nothing stays,
// since each is a point at which a fiber can be interrupted.
func (c *Checker) comprehension(node *ast.For, lines []*ast.Enumerator, previous typed.Expr, s *scope, expected types.Type) typed.Expr {
	first := lines[0]
	step := forStep{Checker: c, scope: s, open: c.open, span: first.Value.Pos(), whole: node.Span}
	if step.source = c.generator(first, s); node.Yield {
		step.source = c.checkSameKind(step.source, previous, s)
	}
	step.bind = func(m *matcher, element typed.Expr) { m.certain(first.Pattern, element) }
	if _, step.isIgnored = first.Pattern.(*ast.WildcardPattern); first.Case || step.isRefutable(first.Pattern) {
		step.keepMatching(first.Pattern)
	}
	for lines = lines[1:]; len(lines) > 0 && lines[0].Kind != ast.Generator; {
		if guard := lines[0]; guard.Kind == ast.Guard {
			step.source = step.call("withFilter", nil, func(s *scope, _ types.Type) typed.Expr { return c.condition(guard.Value, s) })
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
	return step.call(name, expected, func(s *scope, expected types.Type) typed.Expr {
		if len(lines) > 0 {
			return c.adapt(c.comprehension(node, lines, step.source, s, c.hint(expected)), expected, s)
		}
		return c.expr(node.Body, s, expected)
	})
}

func (c *Checker) generator(line *ast.Enumerator, s *scope) typed.Expr {
	value := c.expr(line.Value, s, nil)
	if _, isDropped := line.Pattern.(*ast.WildcardPattern); isDropped {
		c.checkDroppedResult(value, s)
	}
	if class := c.ClassOf(value.Type()); class != nil && class.Has(types.Primitive) && c.enrich(value, c.newCall(s.derive(), "map", value.Pos())) == nil {
		return s.refuse(source.Errorf(line.Value.Pos(), "`<-` needs an effect or a collection, but this is %s", c.describe(value.Type())).
			WithHint("write `=` in place of `<-`, or wrap it in `ZIO.succeed(...)`"))
	}
	return value
}

// checkSameKind refuses a generator that is an effect where the one before is an Option, a collection or the like,
// and the other way round.
func (c *Checker) checkSameKind(value, previous typed.Expr, s *scope) typed.Expr {
	if previous == nil || s.library {
		return value
	}
	isPlain := func(e typed.Expr) bool {
		class := c.ClassOf(e.Type())
		return class != nil && class.Has(types.Library) && !class.Has(types.Primitive) && class != c.Nothing.Sym && (strings.HasPrefix(class.Path(), "scala.") || class.Name == "Chunk")
	}
	switch {
	case c.isEffect(previous) && isPlain(value):
		problem := source.Errorf(value.Pos(), "this `for` runs effects, but this line gives %s", c.describe(value.Type()))
		if problem.Hint = c.liftingHint(value.Type()); c.BaseType(value.Type(), c.class("scala.collection.Iterable")) != nil {
			problem.Hint = "go through a collection with `ZIO.foreach`, or name a plain value with `=` in place of `<-`"
		} else if strings.Contains(problem.Hint, "succeed") {
			problem.Hint = "write `=` in place of `<-`, or wrap it in `ZIO.succeed(...)`"
		}
		return s.refuse(problem)
	case isPlain(previous) && c.isEffect(value):
		return s.refuse(source.Errorf(value.Pos(), "this `for` goes through %s, so it cannot run an effect", c.describe(previous.Type())).
			WithHint("run an effect for each element with `ZIO.foreach`, or make every line an effect"))
	}
	return value
}

// forStep is a generator with the guards and definitions that have been applied to it so far.
type forStep struct {
	*Checker
	scope       *scope
	open        *openVar
	span, whole source.Span
	source      typed.Expr
	// bind names the parts of an element.
	bind      func(m *matcher, element typed.Expr)
	isIgnored bool // bind does not read the element
	unpacked  int  // see typed.Lambda
}

// call calls a method of the source with a function whose body sees the names that are bound so far.
func (step *forStep) call(name string, expected types.Type, body func(s *scope, expected types.Type) typed.Expr) typed.Expr {
	bind := step.bind
	return step.callWith(name, expected, func(element typed.Expr, s *scope, expected types.Type) typed.Expr {
		m := &matcher{Checker: step.Checker, scope: s}
		bind(m, element)
		return m.statements(element, step.span).then(body(s, expected))
	})
}

func (step *forStep) callWith(name string, expected types.Type, body func(element typed.Expr, s *scope, expected types.Type) typed.Expr) typed.Expr {
	c, paramName, unpacked := step.Checker, hiddenPrefix+"element", step.unpacked
	if step.isIgnored {
		paramName = "_"
	}
	function := &argument{span: step.span, form: lambdaForm, arity: 1, check: func(outer *scope, expected types.Type) typed.Expr {
		wanted, result := c.expectedParameters(expected, 1)
		param := c.lambdaParameter(&ast.Ident{Loc: ast.Loc{Span: step.span}, Name: paramName}, wanted[0], outer.nest())
		lambda := c.function([]*types.Symbol{param}, body(c.read(param), outer.nest(), result), step.span)
		lambda.Unpacked = unpacked
		return lambda
	}}
	call := c.newCall(step.scope, name, step.span)
	call.open, call.expected, call.lists = step.open, expected, []argumentList{{items: []*argument{function}}}
	if call.whole = step.whole; step.span.Start > step.whole.Start && name != "withFilter" {
		call.whole = step.span
	}
	result := c.selectMember(step.source, call)
	step.open = c.open
	return result
}

// isRefutable reports whether a generator's pattern filters, which it does unless the types say that it must match.
func (step *forStep) isRefutable(pattern ast.Pattern) bool {
	switch pattern.(type) {
	case *ast.WildcardPattern, *ast.VarPattern:
		return false
	}
	isTotal := true
	step.probe(step.scope, func(s *scope) bool {
		trial := *step
		trial.scope, trial.open = s, step.Checker.open
		name := "map"
		if step.Members(step.source.Type(), "foreach", types.Terms) != nil {
			name = "foreach"
		}
		trial.callWith(name, nil, func(element typed.Expr, s *scope, _ types.Type) typed.Expr {
			isTotal = (&matcher{Checker: step.Checker, scope: s}).certain(pattern, element).isTotal
			return step.unitValue(step.span)
		})
		return false
	})
	return !isTotal
}

func (step *forStep) keepMatching(pattern ast.Pattern) {
	step.source = step.callWith("withFilter", nil, func(element typed.Expr, s *scope, _ types.Type) typed.Expr {
		m := &matcher{Checker: step.Checker, scope: s}
		m.pattern(pattern, element)
		m.restoreBounds()
		return step.allOf(m.tests)
	})
}

// define applies lines of the form `x = e`: a map to a tuple of all the names, which the next step takes apart.
func (step *forStep) define(lines []*ast.Enumerator) {
	c := step.Checker
	var carried []*types.Symbol
	// With one line, scalac's tuple is a pair whose first half is the element, and so a Map stays a Map.
	class, bind := c.ClassOf(step.source.Type()), step.bind
	isKeyed := len(lines) == 1 && class != nil && (class.Extends(c.class("scala.collection.MapOps")) || class.Extends(c.class("scala.collection.MapWithFilter")))
	step.isIgnored = step.isIgnored && !isKeyed
	step.source = step.callWith("map", nil, func(element typed.Expr, s *scope, _ types.Type) typed.Expr {
		m := &matcher{Checker: c, scope: s}
		bind(m, element)
		steps := m.statements(element, step.span)
		carried = filter(s.names.Symbols, func(sym *types.Symbol) bool { return sym.IsValue() })
		for _, line := range lines {
			var expected types.Type
			if typedName, ok := line.Pattern.(*ast.TypedPattern); ok {
				expected = c.properType(typedName.Type, s)
			}
			value := c.definitionValue(line.Value, s, expected)
			c.checkAlias(value, line, s)
			s = s.nest()
			steps.add(c.destructure(line.Pattern, c.ascribe(value, c.Widen(value.Type(), 1)), s)...)
			carried = append(carried, filter(s.names.Symbols, (*types.Symbol).IsValue)...)
		}
		latest := map[string]*types.Symbol{}
		for _, sym := range carried {
			latest[sym.Name] = sym
		}
		carried = filter(carried, func(sym *types.Symbol) bool { return latest[sym.Name] == sym })
		value := c.ascribe(c.tupleOf(slice.Map(carried, c.read), step.span), c.Any) // Its type must not choose an overload.
		if isKeyed {
			value = c.tupleOf([]typed.Expr{element, value}, step.span)
		}
		return steps.then(value)
	})
	if step.isIgnored, step.unpacked = len(carried) == 0, 0; len(carried) > 1 && !isKeyed {
		step.unpacked = len(carried)
	}
	step.bind = func(m *matcher, element typed.Expr) {
		if isKeyed {
			element = c.tupleItem(element, 1)
		}
		for i, earlier := range carried {
			part := element
			if len(carried) > 1 {
				part = c.tupleItem(c.ascribe(element, c.tupleOf(slice.Map(carried, c.read), step.span).Type()), i)
			}
			m.bind(&ast.Ident{Loc: ast.Loc{Span: earlier.Span}, Name: earlier.Name}, c.ascribe(part, earlier.Type())).Flags = earlier.Flags
		}
	}
}
