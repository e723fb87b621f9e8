package resolve

import (
	"slices"
	"strconv"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// patternNames returns the variables of a pattern, in order.
func patternNames(pattern ast.Pattern) []*ast.Ident {
	var names []*ast.Ident
	ast.Inspect(pattern, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.VarPattern:
			names = append(names, &ast.Ident{Loc: node.Loc, Name: node.Name})
		case *ast.BindPattern:
			names = append(names, node.Name)
		case *ast.RestPattern:
			if node.Name != nil {
				names = append(names, node.Name)
			}
		}
		return true
	})
	return names
}

// pattern appends the tests that match a subject, and adds the pattern's variables to s.
func (r *Resolver) pattern(pattern ast.Pattern, subject typed, s *scope, tests *sequence) {
	switch p := pattern.(type) {
	case *ast.WildcardPattern:
		return
	case *ast.VarPattern:
		r.bindName(&ast.Ident{Loc: p.Loc, Name: p.Name}, subject, s, tests)
		return
	}
	subject.expr = tests.hold(subject.expr)
	switch p := pattern.(type) {
	case *ast.Literal:
		tests.add(&ir.Equal{Left: r.literal(p, s).expr, Right: subject.expr})
	case *ast.StablePattern:
		tests.add(r.stableTest(p, subject, s))
	case *ast.TypedPattern:
		r.typedPattern(p, subject, s, tests)
	case *ast.BindPattern:
		r.pattern(p.Pattern, subject, s, tests)
		r.bindName(p.Name, typed{subject.expr, r.matchedType(p.Pattern, subject.typ, s)}, s, tests)
	case *ast.AltPattern:
		if names := patternNames(p); names != nil {
			r.report(source.Errorf(names[0].Span, "a pattern with `|` cannot name a variable").WithHint("write `_` here, or give each alternative its own case"))
		}
		tests.add(anyOf(mapped(p.Alts, func(alternative ast.Pattern) ir.Expr {
			var own sequence
			r.pattern(alternative, subject, s, &own)
			return allOf(own)
		})))
	case *ast.TuplePattern:
		r.tuplePattern(p.Elems, subject, s, tests)
	case *ast.ExtractPattern:
		r.extract(p, subject, s, tests)
	case *ast.InterpolationPattern:
		r.interpolationPattern(p, subject, s, tests)
	case *ast.RestPattern:
		r.report(source.Errorf(p.Span, "`%s` can only come last in a pattern on a sequence", p.Span.Text()))
	}
}

func (r *Resolver) bindName(name *ast.Ident, value typed, s *scope, tests *sequence) *symbol {
	if s.names.lookup(name.Name, terms) != nil {
		r.report(source.Errorf(name.Span, "`%s` is named twice in this pattern", name.Name).WithHint("give it another name, and compare the two in a guard"))
	}
	sym := s.local(name, bounded(value.typ))
	if held, ok := value.expr.(*ir.Local); ok {
		sym.variable = held.Var
	} else {
		tests.add(&ir.Let{Var: sym.variable, Value: value.expr})
	}
	return sym
}

// stableTest compares with a named value. A case object is the only instance of its class.
func (r *Resolver) stableTest(p *ast.StablePattern, subject typed, s *scope) ir.Expr {
	value := r.expr(p.Path, s, nil)
	if c := value.typ.classOrNil(); c != nil && c.companion != nil && c.IsObject && c.companion.IsCase {
		r.report(source.Errorf(p.Span, "`%s` is a case class, so its pattern needs parentheses", c.SimpleName).
			WithHint("write `%s(...)`, or `_: %s` to ignore its fields", c.SimpleName, c.SimpleName))
	} else if c != nil && c.IsCase && c.isStaticObject() && !c.native && r.members(c, "equals", terms)[0].owner.library {
		return &ir.Is{Value: subject.expr, Class: r.layout(c)}
	}
	return &ir.Equal{Left: value.expr, Right: subject.expr}
}

func (r *Resolver) typedPattern(p *ast.TypedPattern, subject typed, s *scope, tests *sequence) {
	tests.add(r.typeTest(subject.expr, p.Type, s))
	subject.typ = r.matchedType(p, subject.typ, s)
	if p.Given {
		r.bindName(&ast.Ident{Loc: p.Loc, Name: hiddenPrefix + p.Span.String()}, subject, s, tests).flags = ast.Implicit
	}
	r.pattern(p.Pattern, subject, s, tests)
}

// matchedType returns the type of a value that has matched a pattern.
func (r *Resolver) matchedType(pattern ast.Pattern, subject *typ, s *scope) *typ {
	switch p := pattern.(type) {
	case *ast.TypedPattern:
		return r.typeFrom(p.Type, s)
	case *ast.ExtractPattern:
		if made := r.caseClassOf(r.lookupExtractor(p, s)); made != nil {
			return r.refine(subject, made)
		}
	}
	return subject
}

// typeTest tests whether a trivial value is of a written type, as far as its class tells.
func (r *Resolver) typeTest(value ir.Expr, written ast.Type, s *scope) ir.Expr {
	switch t := written.(type) {
	case *ast.LiteralType:
		return &ir.Equal{Left: r.literal(t.Value, s).expr, Right: value}
	case *ast.InfixType:
		if operands := []ast.Type{t.Left, t.Right}; t.Op == "|" {
			return anyOf(mapped(operands, func(operand ast.Type) ir.Expr { return r.typeTest(value, operand, s) }))
		}
	}
	return r.classTest(value, r.requiredType(written, s), call{scope: s, span: written.Pos()})
}

func (r *Resolver) classTest(value ir.Expr, t *typ, c call) ir.Expr {
	each := func() []ir.Expr {
		return mapped(t.args, func(part *typ) ir.Expr { return r.classTest(value, part, c) })
	}
	switch {
	case t == nil:
		return boolean(true)
	case t.op == union:
		return anyOf(each())
	case t.op == intersection:
		return allOf(each())
	case t.param != nil:
		if tag := r.tag(t, c); !isNull(tag) {
			return r.Static("scala.Predef.conforms", []ir.Expr{value, tag})
		}
		return r.classTest(value, r.upperBound(t), c)
	case t.class == r.known.null:
		return &ir.Equal{Left: null(), Right: value}
	case t.class == r.known.tuple && t.args != nil:
		return r.tupleTest(value, len(t.args))
	case t.class == r.known.function && t.args != nil && !c.scope.library:
		fits := r.Static("scala.Function.fits", []ir.Expr{value, constant(rt.Int(len(t.args) - 1)), boolean(t.partial)})
		return allOf([]ir.Expr{&ir.Is{Value: value, Class: r.layout(t.class)}, fits})
	}
	return &ir.Is{Value: value, Class: r.layout(t.class)}
}

func isNull(e ir.Expr) bool {
	literal, ok := e.(*ir.Const)
	return ok && literal.Value.IsNull()
}

func (r *Resolver) tupleTest(value ir.Expr, size int) ir.Expr {
	return allOf([]ir.Expr{
		&ir.Is{Value: value, Class: r.layout(r.known.tuple)},
		&ir.Equal{Left: r.tupleMember(value, "productArity"), Right: constant(rt.Int(size))},
	})
}

func (r *Resolver) tuplePattern(items []ast.Pattern, subject typed, s *scope, tests *sequence) {
	known := r.baseType(subject.typ, r.known.tuple)
	if known != nil && len(known.args) == len(items) {
		tests.add(&ir.Is{Value: subject.expr, Class: r.layout(r.known.tuple)})
	} else {
		known = nil
		tests.add(r.tupleTest(subject.expr, len(items)))
	}
	for i, item := range items {
		r.pattern(item, typed{r.tupleItem(subject.expr, i), known.arg(i)}, s, tests)
	}
}

// tupleItem reads an element of a value that is known to be a tuple.
func (r *Resolver) tupleItem(tuple ir.Expr, index int) ir.Expr {
	if name := "_" + strconv.Itoa(index+1); r.members(r.known.tuple, name, terms) != nil {
		return r.tupleMember(tuple, name)
	}
	return plainSend(0, tuple, "productElement", constant(rt.Int(index)))
}

func (r *Resolver) tupleMember(tuple ir.Expr, name string) ir.Expr {
	return r.callMember(holder{typed: typed{expr: tuple}, class: r.known.tuple, exact: true}, call{scope: r.libraryScope, name: name}).expr
}

// destructure matches a value that must match, and returns the statements that bind the pattern's variables.
func (r *Resolver) destructure(pattern ast.Pattern, value typed, s *scope) []ir.Expr {
	var steps, tests sequence
	if p, ok := pattern.(*ast.TypedPattern); ok && !p.Given {
		pattern, value.typ = p.Pattern, r.typeFrom(p.Type, s)
	}
	value.expr = steps.hold(value.expr)
	r.pattern(pattern, value, s, &tests)
	return append(steps, r.requireMatch(tests, value.expr, s, pattern.Pos())...)
}

// requireMatch turns the tests of a pattern into statements that throw a MatchError if one fails.
func (r *Resolver) requireMatch(tests sequence, subject ir.Expr, s *scope, span source.Span) sequence {
	steps := slices.Clone(tests)
	for i, test := range tests {
		if _, binds := test.(*ir.Let); !binds {
			steps[i] = ifElse(test, unit(), r.matchError(r.site(s, span, "match"), subject))
		}
	}
	return steps
}
