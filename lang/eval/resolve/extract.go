package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

func (r *Resolver) lookupExtractor(p *ast.ExtractPattern, s *scope) reference {
	if p.Infix {
		// In the body of a class that has a method such as ::, a pattern still means the object.
		for at := s; at != nil; at = at.parent {
			if ref := r.lookupPath(at, pathOf(p.Fun), terms); !ref.found() || !ref.symbols[0].isMethod() {
				return ref
			}
		}
	}
	if path := pathOf(p.Fun); path != nil {
		return r.lookupPath(s, path, terms)
	}
	return reference{}
}

// caseClassOf returns the case class whose fields an extractor gives, or nil if it has code of its own.
func (r *Resolver) caseClassOf(ref reference) *class {
	if !ref.found() || ref.symbols[0].kind != objectSymbol {
		return nil
	}
	object := ref.symbols[0].class
	if object.companion == nil || !object.companion.IsCase ||
		slices.ContainsFunc(r.members(object, "unapply", terms), func(sym *symbol) bool { return sym.shortcut == nil }) {
		return nil
	}
	return object.companion
}

func (r *Resolver) extract(p *ast.ExtractPattern, subject typed, s *scope, tests *sequence) {
	ref := r.lookupExtractor(p, s)
	if made := r.caseClassOf(ref); made != nil {
		r.extractFields(p, made, subject, s, tests)
		return
	}
	c := call{scope: s, name: "unapply", span: p.Fun.Pos()}
	var h holder
	if path := pathOf(p.Fun); ref.found() && ref.symbols[0].kind == objectSymbol {
		h = r.holderOf(ref, c)
	} else if !ref.found() && r.lookupPath(s, path, types).found() {
		h = holder{typed: r.refuse(s, notExtractor(p))}
	} else {
		h = r.qualifier(p.Fun, s, c.name)
	}
	if h.class == nil || r.members(h.class, c.name, terms) == nil {
		c.name = "unapplySeq"
	}
	if h.class != nil {
		methods := r.members(h.class, c.name, terms)
		if methods == nil {
			r.giveUp(p.Args, notExtractor(p), s, tests)
			return
		}
		if params := r.explicitParameters(methods[0]); len(methods) == 1 && len(params) == 1 && r.classOf(params[0].typ) != nil {
			taken := r.classOf(params[0].typ)
			tests.add(&ir.Is{Value: subject.expr, Class: r.layout(taken)})
			if known := r.classOf(subject.typ); known == nil || !r.extends(known, taken) {
				subject.typ = r.refine(subject.typ, taken)
			}
		}
	}
	c.lists = []argumentList{listOf(subject)}
	r.extracted(p.Args, r.callMember(h, c), r.withSite(c), tests)
}

func notExtractor(p *ast.ExtractPattern) *source.Diagnostic {
	return source.Errorf(p.Fun.Pos(), "`%s` cannot be used as a pattern: it is not a case class, and has no `unapply`", p.Fun.Pos().Text()).
		WithHint("make it a `case class`, or match its type with `case x: %s`", p.Fun.Pos().Text())
}

// giveUp refuses a pattern but still names its variables, so that their uses are not reported as well.
func (r *Resolver) giveUp(parts []ast.Pattern, problem *source.Diagnostic, s *scope, tests *sequence) {
	tests.add(r.refuse(s, problem).expr)
	for _, part := range parts {
		for _, name := range patternNames(part) {
			s.local(name, nil)
		}
	}
}

// extracted matches what an unapply or unapplySeq has returned.
func (r *Resolver) extracted(parts []ast.Pattern, result typed, c call, tests *sequence) {
	s, kind := c.scope, r.classOf(result.typ)
	if result.typ.scalar() == rt.KindBool || kind == nil && len(parts) == 0 && c.name == "unapply" {
		tests.add(result.expr)
		return
	}
	result.expr = tests.hold(result.expr)
	// Scala 3 also takes the product or sequence itself, with no Option around it.
	if kind == nil || r.members(kind, "get", terms) != nil {
		tests.add(not(plainSend(c.site, result.expr, "isEmpty")))
		result = r.send(result, c.subcall("get"))
	} else if kind.IsCase && c.name == "unapply" && len(parts) == len(r.productOf(kind)) {
		r.matchFields(parts, kind, result, s, tests)
		return
	}
	switch {
	case c.name == "unapplySeq":
		r.sequencePattern(parts, result, c, tests)
	case len(parts) == 1:
		r.pattern(parts[0], result, s, tests)
	case len(parts) > 1:
		result.expr = tests.hold(result.expr)
		r.tuplePattern(parts, result, s, tests)
	}
}

func (r *Resolver) extractFields(p *ast.ExtractPattern, made *class, subject typed, s *scope, tests *sequence) {
	fields := r.productOf(made)
	if len(p.Args) != len(fields) && (!endsRepeated(fields) || len(p.Args) < len(fields)-1) {
		r.giveUp(p.Args, source.Errorf(p.Span, "`%s` has %s, but this pattern has %d", made.SimpleName, counted(len(fields), "field"), len(p.Args)).
			WithHint("write `_` for each field that does not matter"), s, tests)
		return
	}
	tests.add(&ir.Is{Value: subject.expr, Class: r.layout(made)})
	r.matchFields(p.Args, made, typed{subject.expr, r.refine(subject.typ, made)}, s, tests)
}

func endsRepeated(fields []*symbol) bool {
	return len(fields) > 0 && fields[len(fields)-1].node.(*ast.Param).Repeated()
}

func (r *Resolver) matchFields(parts []ast.Pattern, made *class, subject typed, s *scope, tests *sequence) {
	fields := r.productOf(made)
	for i, field := range fields {
		value := typed{r.readMember(field, subject.expr), substitute(r.typeOf(field), r.seenFrom(subject.typ, made))}
		if i == len(fields)-1 && endsRepeated(fields) {
			r.sequencePattern(parts[i:], value, call{scope: s}, tests)
		} else {
			r.pattern(parts[i], value, s, tests)
		}
	}
}

// sequencePattern matches the elements of a sequence, of which the last pattern may take the rest.
func (r *Resolver) sequencePattern(parts []ast.Pattern, seq typed, c call, tests *sequence) {
	seq.expr = tests.hold(seq.expr)
	var rest *ast.RestPattern
	if last := len(parts) - 1; last >= 0 {
		if rest, _ = parts[last].(*ast.RestPattern); rest != nil {
			parts = parts[:last]
		}
	}
	size, zero := constant(rt.Int(len(parts))), constant(rt.Int(0))
	if surplus := plainSend(c.site, seq.expr, "lengthCompare", size); rest == nil {
		tests.add(&ir.Equal{Left: surplus, Right: zero})
	} else if len(parts) > 0 {
		tests.add(plainSend(c.site, surplus, ">=", zero))
	}
	element := r.elementType(seq.typ)
	for i, part := range parts {
		r.pattern(part, typed{plainSend(c.site, seq.expr, "apply", constant(rt.Int(i))), element}, c.scope, tests)
	}
	if rest != nil && rest.Name != nil {
		others := plainSend(c.site, plainSend(c.site, seq.expr, "drop", size), "toSeq")
		r.bindName(rest.Name, typed{others, r.receivedType(element, true)}, c.scope, tests)
	}
}

// interpolationPattern matches s"a${x}b", in which each pattern takes any run of characters.
func (r *Resolver) interpolationPattern(p *ast.InterpolationPattern, subject typed, s *scope, tests *sequence) {
	if p.Interpolator.Name != "s" {
		r.giveUp(p.Args, source.Errorf(p.Interpolator.Span, "zrepl supports only the `s` interpolator in a pattern"), s, tests)
		return
	}
	tests.add(&ir.Is{Value: subject.expr, Class: r.layout(r.known.text)})
	c := r.withSite(call{scope: s, name: "unapplySeq", span: p.Span})
	parts := typed{expr: &ir.Pack{Items: mapped(p.Parts, text)}}
	r.extracted(p.Args, r.callStatic("scala.StringContext.glob", c.subcall("", listOf(parts, subject))), c, tests)
}
