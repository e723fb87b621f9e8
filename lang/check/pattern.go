package check

import (
	"slices"
	"strconv"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// matcher spells a pattern out as tests, and adds its variables to a scope.
type matcher struct {
	*Checker
	scope *scope
	tests sequence
	undo  []func() // see narrow
}

// space is the set of values that a pattern matches, as far as its form tells.
type space struct {
	isTotal  bool          // every value of the subject's type, null aside
	class    *types.Symbol // the instances of this class or object, whose fields are in parts
	parts    []space
	constant any // this literal
	isNull   bool
	union    []space
}

var everything = space{isTotal: true}

func isTotal(s space) bool { return s.isTotal }

func allTotal(parts []space) bool { return len(filter(parts, isTotal)) == len(parts) }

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

// pattern appends the tests that match a subject.
func (m *matcher) pattern(pattern ast.Pattern, subject typed.Expr) space {
	matched, _ := m.refine(pattern, subject)
	return matched
}

// refine is pattern, and also returns the subject with the type that it has once it matches.
func (m *matcher) refine(pattern ast.Pattern, subject typed.Expr) (space, typed.Expr) {
	switch p := pattern.(type) {
	case *ast.WildcardPattern:
		return everything, subject
	case *ast.VarPattern:
		m.bind(&ast.Ident{Loc: p.Loc, Name: p.Name}, subject)
		return everything, subject
	}
	subject = m.hold(&m.tests, m.ascribe(subject, m.decided(subject.Type())), m.scope)
	switch p := pattern.(type) {
	case *ast.Literal:
		return m.literalPattern(p, subject), subject
	case *ast.StablePattern:
		return m.stablePattern(p, subject)
	case *ast.TypedPattern:
		return m.typedPattern(p, subject)
	case *ast.BindPattern:
		matched, refined := m.refine(p.Pattern, subject)
		m.bind(p.Name, refined)
		return matched, refined
	case *ast.AltPattern:
		return m.alternatives(p, subject)
	case *ast.TuplePattern:
		return m.tuplePattern(p.Elems, subject, p.Span)
	case *ast.ExtractPattern:
		return m.extract(p, subject)
	case *ast.InterpolationPattern:
		return m.interpolationPattern(p, subject), subject
	}
	m.scope.report(source.Errorf(pattern.Pos(), "`%s` can only come last in a pattern on a sequence", pattern.Pos().Text()))
	return everything, subject
}

func (m *matcher) bind(name *ast.Ident, value typed.Expr) *types.Symbol {
	if m.scope.names.Lookup(name.Name, types.Terms) != nil {
		m.scope.report(source.Errorf(name.Span, "`%s` is named twice in this pattern", name.Name).WithHint("give it another name, and compare the two in a guard"))
	}
	sym := m.noteDefinition(m.scope.local(name, value.Type()))
	m.tests.add(m.let(sym, value))
	return sym
}

// giveUp refuses a pattern but still names its variables, so that their uses are not reported as well.
func (m *matcher) giveUp(parts []ast.Pattern, problem *source.Diagnostic) (space, typed.Expr) {
	bad := m.scope.refuse(problem)
	m.tests.add(bad)
	for _, part := range parts {
		for _, name := range patternNames(part) {
			m.scope.local(name, types.Invalid{})
		}
	}
	return everything, bad
}

func (m *matcher) literalPattern(p *ast.Literal, subject typed.Expr) space {
	value := m.literal(p, m.scope)
	if m.rank(value.Type()) == noNumber || m.rank(subject.Type()) == noNumber {
		m.checkPossible(value.Type(), subject, p.Span)
	}
	m.tests.add(m.equal(value, subject))
	if literal, ok := value.(*typed.Const); ok {
		return space{constant: literal.Value, isNull: literal.Value == nil, isTotal: p.Kind == ast.UnitLit && m.Is(subject.Type(), m.known.unit)}
	}
	return space{}
}

// stablePattern compares with a named value. A case object is the only instance of its class.
func (m *matcher) stablePattern(p *ast.StablePattern, subject typed.Expr) (space, typed.Expr) {
	value := m.expr(p.Path, m.scope, nil)
	object := m.SymbolOf(value.Type())
	if object == nil || object.Kind != types.Object {
		m.tests.add(m.equal(value, subject))
		return space{}, subject
	}
	if object.Companion != nil && object.Companion.Has(types.Case) {
		return m.giveUp(nil, source.Errorf(p.Span, "`%s` is a case class, so its pattern needs parentheses", object.Name).
			WithHint("write `%s(...)`, or `_: %s` to ignore its fields", object.Name, object.Name))
	}
	if object.Has(types.Case) && object.Has(types.Static) && !object.Has(types.Native) && m.ClassMembers(object, "equals", types.Terms)[0].Has(types.Library) {
		m.checkPossible(value.Type(), subject, p.Span)
		m.tests.add(m.isInstance(subject, object))
	} else {
		if object.Name == "None" {
			m.checkPossible(value.Type(), subject, p.Span)
		}
		m.tests.add(m.equal(value, subject))
	}
	m.narrow(value.Type(), subject.Type())
	return space{class: object, isTotal: m.SymbolOf(subject.Type()) == object}, subject
}

func (m *matcher) typedPattern(p *ast.TypedPattern, subject typed.Expr) (space, typed.Expr) {
	t := m.patternType(p.Type, subject.Type())
	isTotal := !namesValue(p.Type) && m.IsSubtype(subject.Type(), t)
	if !isTotal {
		m.checkPossible(t, subject, p.Type.Pos())
		m.narrow(t, subject.Type())
	}
	if class := m.ClassOf(t); !isTotal || class != nil && class != m.Any.Sym && !class.Has(types.Primitive) && m.SymbolOf(t) == class {
		m.tests.add(m.typeTest(subject, p.Type, t, m.scope))
	} else if class != nil && m.SymbolOf(t) != class {
		m.tests.add(m.not(m.equal(constant(nil, m.Null, source.Span{}), subject)))
	}
	matched := space{class: m.ClassOf(t), isTotal: isTotal}
	if or, ok := t.(*types.Or); namesValue(p.Type) {
		matched = space{}
	} else if ok {
		matched = space{isTotal: isTotal, union: slice.Map(or.Parts, func(part types.Type) space { return space{class: m.ClassOf(part)} })}
	}
	subject = m.ascribe(subject, m.matchedType(t, subject.Type()))
	if p.Given {
		m.bind(&ast.Ident{Loc: p.Loc, Name: hiddenPrefix + p.Span.String()}, subject).Flags |= types.Implicit
	}
	m.pattern(p.Pattern, subject)
	return matched, subject
}

// matchedType returns the type of a value of one type that has been found to be of another too.
func (m *matcher) matchedType(found, subject types.Type) types.Type {
	if _, isUnion := m.Resolve(subject).(*types.Or); isUnion || m.IsInvalid(subject) || m.IsSubtype(found, subject) {
		return found
	}
	if class, known := m.ClassOf(found), m.ClassOf(subject); class != nil && known != nil && class.Extends(known) && m.SymbolOf(subject) == known {
		return found
	}
	return &types.And{Parts: append(m.Parts(found), m.Parts(subject)...)}
}

// patternType reads the type in a pattern. An argument that is `_`, or a name in lower case, is what the subject's
// type says of it.
func (m *matcher) patternType(written ast.Type, subject types.Type) types.Type {
	applied, ok := written.(*ast.AppliedType)
	if !ok {
		return m.properType(written, m.scope)
	}
	var variables []*types.Symbol
	for _, arg := range applied.Args {
		var variable *types.Symbol
		if name, ok := arg.(*ast.NamedType); ok && len(name.Path) == 1 && name.Path[0][0] >= 'a' && name.Path[0][0] <= 'z' {
			variable = (&types.Symbol{Name: name.Name(), Kind: types.Alias, Span: name.Span}).SetType(types.Skolem(name.Name(), nil, nil))
			m.scope.names.Add(variable)
		}
		variables = append(variables, variable)
	}
	t, ok := m.properType(written, m.scope).(*types.Named)
	if !ok || !t.Sym.IsTemplate() || typeName(written) == nil || t.Sym.Name != typeName(written).Name() || len(t.Args) != len(applied.Args) {
		return m.properType(written, m.scope)
	}
	known, args := m.instanceIn(t.Sym, subject), slices.Clone(t.Args)
	for i, arg := range applied.Args {
		if wildcard, ok := arg.(*ast.WildcardType); variables[i] != nil || ok && wildcard.Upper == nil && wildcard.Lower == nil {
			if args[i] = known.Args[i]; variables[i] != nil {
				variables[i].SetType(args[i])
			}
		}
	}
	return &types.Named{Sym: t.Sym, Prefix: t.Prefix, Args: args}
}

// instanceIn returns the type that a value of the subject's type has if it is an instance of a class.
func (m *matcher) instanceIn(class *types.Symbol, subject types.Type) *types.Named {
	if class.TypeParams() == nil {
		return class.OwnType()
	}
	if or, ok := m.Resolve(subject).(*types.Or); ok {
		related := filter(or.Parts, func(part types.Type) bool { return m.isRelated(class, m.ClassOf(part)) })
		subject = m.Join(related...)
	}
	if base := m.BaseType(subject, class); base != nil && base.Args != nil {
		return m.Capture(base).(*types.Named)
	}
	vars, in := m.Instantiate(class.TypeParams(), types.Substitution{})
	instance := m.Substitute(class.OwnType(), in)
	// An argument that the subject's own type leaves open is some type that nothing else is known to be.
	for _, part := range m.Parts(subject) {
		if known := m.ClassOf(part); known != nil && class.Extends(known) && known.TypeParams() != nil {
			if own, given := m.BaseType(instance, known), m.BaseType(part, known); own != nil && given != nil {
				m.unifyArguments(own, m.Capture(given).(*types.Named))
			}
		}
	}
	for _, v := range vars {
		if v.IsSolved() {
			continue
		}
		if m.IsInvalid(subject) {
			m.Poison(v)
		} else if upper := m.UpperBound(v); v.Origin.Has(types.Covariant) && v.Origin.TypeParams() == nil {
			m.Solve(v, -1)
		} else if !m.Assign(v, types.Skolem(v.Origin.Name, m.LowerBound(v), upper)) {
			m.Solve(v, 0)
		}
	}
	return m.Solved(instance).(*types.Named)
}

func (m *matcher) unifyArguments(own, given *types.Named) {
	for i, param := range own.Sym.TypeParams()[:min(len(own.Args), len(given.Args))] {
		if _, isOpen := m.Resolve(own.Args[i]).(*types.Var); isOpen && m.IsSame(own.Args[i], given.Args[i]) {
			continue
		}
		if !m.IsSame(own.Args[i], given.Args[i]) && param.Variance() > 0 {
			m.IsSubtype(own.Args[i], given.Args[i])
		}
	}
}

// narrow notes what a match shows of the type parameters in the subject's type, as when an Expr[A] is an Expr[Int].
func (m *matcher) narrow(found, subject types.Type) {
	class := m.ClassOf(subject)
	if class == nil || class.Has(types.Library) && !m.scope.library {
		return
	}
	own, given := m.BaseType(found, class), m.BaseType(subject, class)
	if own == nil || given == nil || len(own.Args) != len(given.Args) {
		return
	}
	for i, arg := range given.Args {
		param, shown := m.SymbolOf(arg), own.Args[i]
		if param == nil || param.Kind != types.TypeParam || param.TypeParams() != nil || m.Is(shown, m.Nothing) ||
			m.Contains(shown, func(part types.Type) bool { return m.SymbolOf(part) == param }) {
			continue
		}
		lower, upper := param.KnownBounds()
		variance := class.TypeParams()[i].Variance()
		if variance >= 0 {
			lower = shown
		}
		if variance <= 0 {
			upper = shown
		}
		m.undo = append(m.undo, param.Assume(lower, upper))
	}
}

// restoreBounds ends what narrow has noted, and reports whether there was any.
func (m *matcher) restoreBounds() bool {
	for _, undo := range slices.Backward(m.undo) {
		undo()
	}
	return m.undo != nil
}

func (c *Checker) isRelated(a, b *types.Symbol) bool {
	return a == nil || b == nil || a.Extends(b) || b.Extends(a) || a == c.AnyRef.Sym || b == c.AnyRef.Sym || a == c.AnyVal.Sym || b == c.AnyVal.Sym
}

// checkPossible refuses a pattern that no value of the subject's type could match.
func (m *matcher) checkPossible(t types.Type, subject typed.Expr, at source.Span) {
	have, want := m.ClassOf(subject.Type()), m.ClassOf(t)
	if m.isRelated(have, want) || m.SymbolOf(subject.Type()) != have || want == m.Null.Sym || have == m.Nothing.Sym || have == m.Null.Sym {
		return
	}
	isClosed := func(class *types.Symbol) bool { return class.Has(types.Final) || class.Kind == types.Object }
	if isClosed(have) || isClosed(want) || want.Has(types.Case) && (!have.Has(types.Library) || !have.Has(types.Trait)) {
		m.scope.report(source.Errorf(at, "this pattern is for %s, but the value is %s", m.describe(t), m.describe(subject.Type())))
	}
}

func (m *matcher) alternatives(p *ast.AltPattern, subject typed.Expr) (space, typed.Expr) {
	if names := patternNames(p); names != nil {
		return m.giveUp(p.Alts, source.Errorf(names[0].Span, "a pattern with `|` cannot name a variable").WithHint("write `_` here, or give each alternative its own case"))
	}
	var matched space
	var found []types.Type
	m.tests.add(m.anyOf(slice.Map(p.Alts, func(alternative ast.Pattern) []typed.Expr {
		own := &matcher{Checker: m.Checker, scope: m.scope}
		part, refined := own.refine(alternative, subject)
		own.restoreBounds()
		matched.union, matched.isTotal, found = append(matched.union, part), matched.isTotal || part.isTotal, append(found, refined.Type())
		return own.tests
	})))
	return matched, m.ascribe(subject, m.Union(true, found...))
}

func (m *matcher) tuplePattern(items []ast.Pattern, subject typed.Expr, at source.Span) (space, typed.Expr) {
	if len(items) > maxArity {
		return m.giveUp(items, lacking(at, "zrepl does not support a pattern for a tuple of more than %d items", maxArity))
	}
	class := m.class("scala.Tuple" + strconv.Itoa(len(items)))
	if known := m.ClassOf(subject.Type()); known != nil && known != m.Nothing.Sym && m.SymbolOf(subject.Type()) == known && !m.isRelated(class, known) {
		return m.giveUp(items, source.Errorf(at, "this pattern is for a tuple of %d, but the value is %s", len(items), m.describe(subject.Type())))
	}
	isCertain := m.BaseType(subject.Type(), class) != nil || m.IsInvalid(subject.Type())
	m.tests.add(m.isInstance(subject, class))
	subject = m.ascribe(subject, m.instanceIn(class, subject.Type()))
	matched := space{class: class}
	for i, item := range items {
		matched.parts = append(matched.parts, m.pattern(item, m.tupleItem(subject, i)))
	}
	matched.isTotal = isCertain && allTotal(matched.parts)
	return matched, subject
}

// tupleItem reads an element of a value that is known to be a tuple.
func (c *Checker) tupleItem(tuple typed.Expr, index int) typed.Expr {
	if found := c.Members(tuple.Type(), "_"+strconv.Itoa(index+1), types.Terms); found != nil {
		return c.field(tuple, found[0])
	}
	return c.send(tuple, c.libraryScope, source.Span{}, "productElement", c.integer(index))
}

// namesValue reports whether a type is that of one value, or a union with such a part, which its class does not tell.
func namesValue(written ast.Type) bool {
	switch written := written.(type) {
	case *ast.LiteralType, *ast.SingletonType:
		return true
	case *ast.InfixType:
		return written.Op == "|" && (namesValue(written.Left) || namesValue(written.Right))
	}
	return false
}

// typeTest tests whether a trivial value is of a type, as far as its class tells.
func (c *Checker) typeTest(value typed.Expr, written ast.Type, t types.Type, s *scope) typed.Expr {
	switch written := written.(type) {
	case *ast.LiteralType:
		return c.equal(c.literal(written.Value, s), value)
	case *ast.SingletonType:
		if named := c.path(s, written.Path); named != nil {
			return c.send(named, c.libraryScope, source.Span{}, "eq", c.ascribe(value, c.AnyRef))
		}
	case *ast.InfixType:
		if namesValue(written) {
			return c.anyOf(slice.Map([]ast.Type{written.Left, written.Right}, func(side ast.Type) []typed.Expr {
				return []typed.Expr{c.typeTest(value, side, c.properType(side, s), s)}
			}))
		}
	}
	each := func(parts []types.Type) []typed.Expr {
		return slice.Map(parts, func(part types.Type) typed.Expr { return c.typeTest(value, nil, part, s) })
	}
	switch t := c.Resolve(t).(type) {
	case *types.Or:
		return c.anyOf(slice.Map(each(t.Parts), func(test typed.Expr) []typed.Expr { return []typed.Expr{test} }))
	case *types.And:
		return c.allOf(each(t.Parts))
	case *types.Named:
		if t.Sym.Has(types.Opaque) {
			return c.typeTest(value, nil, t.Sym.Type(), s)
		}
		if t.Sym == c.Null.Sym {
			return c.equal(constant(nil, c.Null, source.Span{}), value)
		}
		if t.Sym == c.class("scala.Array") && len(t.Args) == 1 && !c.CouldBeSubtype(value.Type(), t) {
			return c.arrayTest(value, t, s)
		}
		if t.Sym.IsTemplate() {
			return c.isInstance(value, t.Sym)
		}
		if tag := c.search(c.applied(tagClass, t), c.newCall(s, "", value.Pos())); tag != nil {
			return c.send(c.send(tag, c.libraryScope, source.Span{}, "unapply", value), c.libraryScope, source.Span{}, "isDefined")
		}
	}
	if above := c.Underlying(t); above != nil {
		return c.typeTest(value, nil, above, s)
	}
	return c.boolean(true)
}

// destructure matches a value that must match, and returns the statements that bind the pattern's variables.
func (c *Checker) destructure(pattern ast.Pattern, value typed.Expr, s *scope) []typed.Expr {
	m := &matcher{Checker: c, scope: s}
	var steps sequence
	if _, isPlain := pattern.(*ast.VarPattern); !isPlain {
		value = c.hold(&steps, value, s)
	}
	m.certain(pattern, value)
	return append(steps, m.statements(value, pattern.Pos())...)
}

// certain is pattern for where a type at the top only says what the value is, as in `val (x: Long) = 1`.
func (m *matcher) certain(pattern ast.Pattern, subject typed.Expr) space {
	defer m.restoreBounds()
	p, ok := pattern.(*ast.TypedPattern)
	if !ok {
		return m.pattern(pattern, subject)
	}
	t := m.properType(p.Type, m.scope)
	adapted := m.tryAdapt(subject, t, m.scope, false)
	if adapted == nil {
		return m.pattern(pattern, subject)
	}
	if subject = m.ascribe(adapted, t); p.Given {
		m.bind(&ast.Ident{Loc: p.Loc, Name: hiddenPrefix + p.Span.String()}, subject).Flags |= types.Implicit
	}
	return m.pattern(p.Pattern, subject)
}

// statements turns the tests into statements that throw a MatchError if one fails.
func (m *matcher) statements(subject typed.Expr, at source.Span) sequence {
	return slice.Map(m.tests, func(test typed.Expr) typed.Expr {
		if _, binds := test.(*typed.Let); binds {
			return test
		}
		passed := typed.Case{Tests: []typed.Expr{test}, Body: m.unitValue(at)}
		return &typed.Match{Node: typed.Node{Span: at, Typ: m.known.unit}, Cases: []typed.Case{passed}, Otherwise: m.noMatch(subject, typed.Place{Span: at, Operator: "match"})}
	})
}

// arrayTest also tests the class of the elements, which the JVM does not erase.
func (c *Checker) arrayTest(value typed.Expr, array *types.Named, s *scope) typed.Expr {
	isArray, element := c.isInstance(value, array.Sym), array.Args[0]
	if class := c.SymbolOf(element); class == nil || !class.IsTemplate() {
		return isArray
	}
	tag := &typed.Tag{Node: typed.Node{Typ: c.applied(tagClass, element)}, Of: element}
	return c.allOf([]typed.Expr{isArray, c.callStatic("scala.Array.holds", s, source.Span{}, c.ascribe(value, array), tag)})
}
