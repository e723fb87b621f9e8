package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// The checks in this file find, before a program runs, what scalac would refuse. Inferred types are only a guide,
// so each check keeps to the cases in which it cannot be wrong.

// checkUse checks a use of a name that nothing qualifies.
func (r *Resolver) checkUse(ref reference, c call) {
	sym, s := ref.symbols[0], c.scope
	if ref.via != nil && ref.via.lastResort && r.warns(s) {
		hint := "add `import zio._`"
		if len(ref.via.path) > 1 {
			hint = "write `ZIO." + c.name + "`"
		}
		r.shortForm(s, c.span, "`"+c.name+"` with no import", hint)
	}
	if sym.binding == nil || sym.owner != nil || s.deferred != sym.scope.deferred {
		return
	}
	definition := sym.binding.def.Span
	switch {
	case sym.isLocal() && c.span.Start >= definition.Start && c.span.Start < definition.End:
		r.report(source.Errorf(c.span, "`%s` is used in its own definition", c.name).WithHint("make it a `lazy val` or a `def`, or give the new value another name"))
	case sym.isLocal() && c.span.Start < definition.Start, !sym.isLocal() && sym.position > s.position && s.defining == nil:
		r.report(source.Errorf(c.span, "`%s` is used before it is defined", c.name).WithNote(sym.span, "it is defined here"))
	}
}

// checkAccess refuses a member that is private to another class.
func (r *Resolver) checkAccess(sym *symbol, c call) {
	if !sym.has(ast.Private) || sym.owner == nil || sym.owner.library || sym.owner.isPackage() || c.captured != nil || r.pass == nil || isQualified(sym) {
		return
	}
	for s := c.scope; s != nil; s = s.parent {
		if s.class != nil && (s.class == sym.owner || s.class == sym.owner.companion) {
			return
		}
	}
	problem := source.Errorf(c.span, "`%s` is private to `%s`", sym.name, sym.owner.SimpleName)
	if param, ok := sym.node.(*ast.Param); ok && !param.Val && !param.Var {
		problem.Hint = "write `val` before the parameter, or make the class a `case class`"
	}
	r.report(problem)
}

// isQualified reports whether a member is written private[somewhere].
func isQualified(sym *symbol) bool {
	if sym.node == nil {
		return true
	}
	line, _ := sym.span.Position()
	return strings.Contains(sym.span.File.Line(line).Text(), "private[")
}

// plainKind sorts the classes that are never mistaken for one another. It is empty for any other.
func (r *Resolver) plainKind(t *typ) string {
	switch {
	case isNumeric(t.scalar()):
		return "number"
	case t.scalar() != rt.KindRef, t.is(r.known.text), t.is(r.known.effect):
		return t.class.Name
	}
	return ""
}

func (r *Resolver) checkType(actual, wanted *typ, at source.Span, s *scope) {
	if s.library || at.File == nil || wanted.scalar() == rt.KindUnit || !r.clash(actual, wanted) {
		return
	}
	problem := source.Errorf(at, "expected %s here, but this is %s", r.describe(wanted.class), r.describe(actual.class))
	switch text := at.Text(); {
	case r.isDuration(wanted) && actual.scalar() == rt.KindDouble && strings.HasSuffix(text, "d"):
		problem = problem.WithHint("`%s` is a Double in Scala; for days, write `%s.days`", text, strings.TrimSuffix(text, "d"))
	case r.isDuration(wanted) && isNumeric(actual.scalar()):
		problem.Hint = "give it a unit, as in `500.millis` or `2.seconds`"
	case wanted.is(r.known.effect):
		problem.Hint = "wrap a plain value or a side effect in `ZIO.succeed(...)`, or use `map` in place of `flatMap`"
	case actual.is(r.known.effect):
		problem.Hint = describesHint
	}
	r.report(problem)
}

// clash reports whether no value of one type can be of the other.
func (r *Resolver) clash(a, b *typ) bool {
	kindA, kindB := r.plainKind(a), r.plainKind(b)
	return kindA != kindB && (kindA != "" || r.isNeverPlain(a)) && (kindB != "" || r.isNeverPlain(b))
}

// isNeverPlain reports whether a type is surely of no plainKind.
func (r *Resolver) isNeverPlain(t *typ) bool {
	c := t.classOrNil()
	return c != nil && (!c.library && !r.extends(c, r.known.effect) || r.isDuration(t) || r.extends(c, r.class("scala.Option")))
}

func (r *Resolver) isDuration(t *typ) bool {
	return t != nil && t.class != nil && t.class.library && t.class.SimpleName == "Duration"
}

// checkArgument checks an argument against its parameter. Some of the library's members take more than they declare.
func (r *Resolver) checkArgument(arg *argument, p *parameter, c call) {
	if c.scope.library || arg.spread || c.captured != nil {
		return
	}
	if !p.scope.library || r.isDuration(p.typ) && isNumeric(arg.typ.scalar()) || p.typ.is(r.known.effect) {
		r.checkType(arg.typ, p.typ, arg.span, c.scope)
	}
}

// checkForeach warns of `xs.foreach(x => effect)`, which drops each effect.
func (r *Resolver) checkForeach(arg *argument, p *parameter, c call) {
	if _, result, _ := r.functionParts(arg.typ); c.name == "foreach" && arg.node != nil && result.is(r.known.effect) &&
		p.scope.library && r.typeOf(p.method).scalar() == rt.KindUnit {
		r.warn(c.scope, neverRun(arg.node).WithHint(foreachHint))
	}
}

const (
	foreachHint   = "use `ZIO.foreachDiscard` to run an effect for each element"
	describesHint = "an effect only describes its value; get at that with `<-` in a `for`, or with `map`"
)

func (r *Resolver) checkThrown(t *typ, at source.Span, s *scope) {
	if c := r.classOf(t); r.plainKind(t) != "" || c != nil && c.IsCase && !c.library && !r.extends(c, r.class("java.lang.Throwable")) {
		r.report(source.Errorf(at, "only an exception can be thrown, but this is %s", r.describe(c)).
			WithHint("write `throw new Exception(...)`, or use `ZIO.fail` for any other error"))
	}
}

func (r *Resolver) checkGenerator(t *typ, line *ast.Enumerator, s *scope) {
	if t.scalar() != rt.KindRef && !s.library && !r.hasConversions {
		r.report(source.Errorf(line.Value.Pos(), "`<-` needs an effect or a collection, but this is %s", r.describe(t.class)).
			WithHint("write `=` in place of `<-`, or wrap it in `ZIO.succeed(...)`"))
	}
}

func (r *Resolver) checkDiscarded(value typed, node ast.Expr, s *scope) {
	if value.typ.is(r.known.effect) {
		r.warn(s, neverRun(resultOf(node)).WithHint("join it to the next one with `*>`, or run it with `_ <-` in a `for`"))
	}
}

func (r *Resolver) checkAlias(value typed, line *ast.Enumerator, s *scope) {
	if _, dropped := line.Pattern.(*ast.WildcardPattern); dropped && value.typ.is(r.known.effect) {
		r.warn(s, neverRun(line.Value).WithHint("write `<-` in place of `=`"))
	}
}

func (r *Resolver) checkYield(value typed, node *ast.For, source *typ, s *scope) {
	switch {
	case !value.typ.is(r.known.effect):
	case !node.Yield:
		r.warn(s, neverRun(resultOf(node.Body)).WithHint(foreachHint))
	case source.is(r.known.effect):
		r.warn(s, neverRun(resultOf(node.Body)).WithHint("`yield` makes it the result; run it with `<-` on a line above"))
	}
}

func neverRun(node ast.Expr) *source.Diagnostic {
	return source.Errorf(node.Pos(), "this effect is built but never run")
}

// shortForm warns of something that only zrepl accepts, in a program that is otherwise written for scalac.
func (r *Resolver) shortForm(s *scope, at source.Span, what, hint string) {
	if r.warns(s) && r.pass.hasApp {
		r.warn(s, source.Errorf(at, "%s is a short form, which scalac would refuse", what).WithHint("%s", hint))
	}
}

// checkClass checks that a class implements and overrides what it must.
func (r *Resolver) checkClass(c *class) {
	if c.library {
		return
	}
	if missing := r.unimplemented(c); missing != nil && !c.isAbstract() {
		names := mapped(missing, func(sym *symbol) string { return "`" + sym.name + "`" })
		problem := source.Errorf(c.symbol.span, "%s does not implement %s", r.describeDefinition(c), strings.Join(names, ", "))
		if first := missing[0]; first.isMethod() {
			problem = problem.WithHint("add `def %s = ...`", r.showSignature(first))
		}
		r.report(problem)
	}
	if slices.ContainsFunc(c.ancestors, func(a *class) bool { return a.library && !r.extends(r.known.product, a) }) || len(c.selves) > 1 {
		return // the library may lack the member that is meant
	}
	for _, sym := range c.declared.symbols {
		if sym.has(ast.Override) && sym.node != nil && sym.in(terms) && r.membersAmong(c.ancestors[1:], c, sym.name, terms) == nil {
			inherited := filter(r.memberNames(c, terms), func(name string) bool { return name != sym.name })
			r.report(suggest(source.Errorf(sym.span, "`%s` overrides nothing", sym.name), sym.name, inherited))
		}
	}
}
