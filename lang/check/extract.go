package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// extractor checks what a pattern applies. In the body of a class that has a method such as ::, that is still the object.
func (m *matcher) extractor(p *ast.ExtractPattern) typed.Expr {
	name, ok := p.Fun.(*ast.Ident)
	if !ok {
		return m.expr(p.Fun, m.scope, nil)
	}
	for at := m.scope; at != nil; at = at.parent {
		ref := m.lookup(at, name.Name, types.Terms)
		if !ref.found() {
			break
		}
		if ref.symbols = filter(ref.symbols, func(sym *types.Symbol) bool { return sym.ExplicitParams() == nil }); ref.found() {
			return m.useName(ref, m.newCall(m.scope, name.Name, name.Span))
		}
	}
	if m.lookup(m.scope, name.Name, types.Types).found() {
		return m.scope.refuse(notExtractor(p))
	}
	return m.scope.refuse(m.unknownName(name.Name, name.Span, m.scope))
}

func notExtractor(p *ast.ExtractPattern) *source.Diagnostic {
	return source.Errorf(p.Fun.Pos(), "`%s` cannot be used as a pattern: it is not a case class, and has no `unapply`", p.Fun.Pos().Text()).
		WithHint("make it a `case class`, or match its type with `case x: %s`", p.Fun.Pos().Text())
}

func (m *matcher) extract(p *ast.ExtractPattern, subject typed.Expr) (space, typed.Expr) {
	extractor := m.extractor(p)
	if m.IsInvalid(extractor.Type()) {
		return m.giveUp(p.Args, nil)
	}
	call := m.newCall(m.scope, "unapply", p.Fun.Pos())
	methods := m.visibleMembers(extractor.Type(), m.scope, call.name, types.Terms)
	if object := m.SymbolOf(extractor.Type()); object != nil && object.Kind == types.Object && object.Companion != nil && object.Companion.Has(types.Case) &&
		!slices.ContainsFunc(methods, func(sym *types.Symbol) bool { return !sym.Has(types.Synthetic) }) {
		return m.extractFields(p, object.Companion, subject)
	}
	if methods == nil {
		call.name = "unapplySeq"
		methods = m.visibleMembers(extractor.Type(), m.scope, call.name, types.Terms)
	}
	if methods == nil || len(methods[0].ExplicitParams()) != 1 {
		return m.giveUp(p.Args, notExtractor(p))
	}
	methods = prefer(methods, func(method *types.Symbol) bool { return m.takes(method, extractor, subject) })
	isCertain := m.takes(methods[0], extractor, subject)
	if !isCertain {
		subject = m.narrowTo(m.SeenFrom(methods[0].ExplicitParams()[0].Type(), extractor.Type(), methods[0].Owner), methods[0], subject, p.Fun.Pos())
	} else if class := m.ClassOf(methods[0].ExplicitParams()[0].Type()); class != nil && class != m.Any.Sym && !class.Has(types.Primitive) {
		m.tests.add(m.not(m.equal(constant(nil, m.Null, source.Span{}), subject)))
	}
	call.lists, call.writtenTypes = []argumentList{listOf(subject)}, p.TypeArgs
	result := m.callMethod(methods, extractor, call)
	return space{isTotal: m.extracted(p.Args, result, call) && isCertain}, subject
}

// takes reports whether an unapply accepts every value of the subject's type.
func (m *matcher) takes(method *types.Symbol, extractor, subject typed.Expr) bool {
	defer m.Undo(m.Mark())
	_, in := m.Instantiate(method.TypeParams(), types.Substitution{Receiver: extractor.Type(), Owner: method.Owner})
	return len(method.ExplicitParams()) == 1 && m.IsSubtype(subject.Type(), m.Substitute(method.ExplicitParams()[0].Type(), in))
}

// narrowTo tests that the subject is of the type that an unapply takes, and returns it as such.
func (m *matcher) narrowTo(taken types.Type, method *types.Symbol, subject typed.Expr, at source.Span) typed.Expr {
	class := m.ClassOf(taken)
	if class == nil {
		return m.ascribe(subject, taken)
	}
	m.checkPossible(taken, subject, at)
	m.tests.add(m.isInstance(subject, class))
	if method.TypeParams() != nil {
		taken = m.instanceIn(class, subject.Type())
	}
	return m.ascribe(subject, taken)
}

// extracted matches what an unapply or unapplySeq has returned, and reports whether it must match.
func (m *matcher) extracted(parts []ast.Pattern, result typed.Expr, call call) (isTotal bool) {
	s, class := m.scope, m.ClassOf(result.Type())
	wrongCount := func(count int) bool {
		m.giveUp(parts, source.Errorf(call.span, "`%s` gives %s, but this pattern has %d", call.span.Text(), counted(count, "value"), len(parts)))
		return true
	}
	switch {
	case class == nil:
		m.giveUp(parts, nil)
		return true
	case class == m.known.boolean.Sym && len(parts) > 0:
		return wrongCount(0)
	case class == m.known.boolean.Sym:
		m.tests.add(result)
		return false
	}
	result, isTotal = m.hold(&m.tests, result, s), true
	// Scala 3 also takes the product or sequence itself, with no Option around it.
	if m.Members(result.Type(), "get", types.Terms) != nil && m.Members(result.Type(), "isEmpty", types.Terms) != nil {
		isTotal = class == m.class("scala.Some")
		m.tests.add(m.not(m.send(result, s, call.span, "isEmpty")))
		result = m.send(result, s, call.span, "get")
	} else if class.Has(types.Case) && call.name == "unapply" && len(parts) == len(class.Fields()) {
		return allTotal(m.matchFields(parts, class, result))
	}
	switch tuple := m.baseWith(result.Type(), types.TupleClass); {
	case call.name == "unapplySeq" && tuple != nil: // Single values come before the sequence.
		singles := len(tuple.Args) - 1
		if len(parts) < singles {
			return wrongCount(singles)
		}
		result = m.hold(&m.tests, result, s)
		for i, part := range parts[:singles] {
			m.pattern(part, m.tupleItem(result, i))
		}
		m.sequencePattern(parts[singles:], m.tupleItem(result, singles), call.span)
		return false
	case call.name == "unapplySeq":
		m.sequencePattern(parts, result, call.span)
		return false
	case len(parts) == 1:
		return m.pattern(parts[0], result).isTotal && isTotal
	case tuple != nil && len(tuple.Args) != len(parts):
		return wrongCount(len(tuple.Args))
	case tuple == nil && !m.IsInvalid(result.Type()):
		return wrongCount(1)
	}
	matched, _ := m.tuplePattern(parts, m.hold(&m.tests, result, s), call.span)
	return matched.isTotal && isTotal
}

func (m *matcher) extractFields(p *ast.ExtractPattern, class *types.Symbol, subject typed.Expr) (space, typed.Expr) {
	count := len(class.Fields())
	if len(p.Args) != count && (!endsRepeated(class) || len(p.Args) < count-1) {
		return m.giveUp(p.Args, source.Errorf(p.Span, "`%s` has %s, but this pattern has %d", class.Name, counted(count, "field"), len(p.Args)).
			WithHint("write `_` for each field that does not matter"))
	}
	instance := m.instanceIn(class, subject.Type())
	isCertain := m.BaseType(subject.Type(), class) != nil || m.IsInvalid(subject.Type())
	m.checkPossible(instance, subject, p.Fun.Pos())
	m.narrow(instance, subject.Type())
	m.tests.add(m.isInstance(subject, class))
	subject = m.ascribe(subject, instance)
	parts := m.matchFields(p.Args, class, subject)
	return space{class: class, parts: parts, isTotal: isCertain && allTotal(parts)}, subject
}

func endsRepeated(class *types.Symbol) bool {
	count := len(class.Fields())
	return count > 0 && class.Constructors()[0].Params()[count-1].Has(types.Repeated)
}

func (m *matcher) matchFields(parts []ast.Pattern, class *types.Symbol, subject typed.Expr) (matched []space) {
	fields := class.Fields()
	for i, field := range fields {
		if value := m.field(subject, field); i == len(fields)-1 && endsRepeated(class) {
			matched = append(matched, m.sequencePattern(parts[i:], value, source.Span{}))
		} else {
			matched = append(matched, m.pattern(parts[i], value))
		}
	}
	return matched
}

// sequencePattern matches the elements of a sequence, of which the last pattern may take the rest.
func (m *matcher) sequencePattern(parts []ast.Pattern, seq typed.Expr, at source.Span) space {
	seq = m.hold(&m.tests, seq, m.scope)
	var rest *ast.RestPattern
	if last := len(parts) - 1; last >= 0 {
		if rest, _ = parts[last].(*ast.RestPattern); rest != nil {
			parts = parts[:last]
		}
	}
	send := func(receiver typed.Expr, name string, args ...typed.Expr) typed.Expr {
		return m.send(receiver, m.scope, at, name, args...)
	}
	size := m.integer(len(parts))
	if surplus := send(seq, "lengthCompare", size); rest == nil {
		m.tests.add(m.equal(surplus, m.integer(0)))
	} else if len(parts) > 0 {
		m.tests.add(send(surplus, ">=", m.integer(0)))
	}
	for i, part := range parts {
		m.pattern(part, send(seq, "apply", m.integer(i)))
	}
	if rest != nil && rest.Name != nil {
		m.bind(rest.Name, send(send(seq, "drop", size), "toSeq"))
	}
	return space{isTotal: rest != nil && len(parts) == 0}
}

// interpolationPattern matches s"a${x}b", in which each pattern takes any run of characters.
func (m *matcher) interpolationPattern(p *ast.InterpolationPattern, subject typed.Expr) space {
	if p.Interpolator.Name != "s" {
		matched, _ := m.giveUp(p.Args, source.Errorf(p.Interpolator.Span, "zrepl supports only the `s` interpolator in a pattern"))
		return matched
	}
	m.tests.add(m.isInstance(subject, m.known.text.Sym))
	parts := &typed.Pack{Node: typed.Node{Typ: m.sequenceType(m.known.text)}, Items: slice.Map(p.Parts, m.text)}
	m.extracted(p.Args, m.callStatic("scala.StringContext.glob", m.scope, p.Span, parts, m.ascribe(subject, m.known.text)), m.newCall(m.scope, "unapplySeq", p.Span))
	return space{}
}
