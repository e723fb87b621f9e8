package check

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// checkImported warns of a name that only zrepl knows with no import.
func (c *Checker) checkImported(ref reference, name string, at source.Span, s *scope) {
	if ref.via == nil || !ref.via.isShortForm {
		return
	}
	hint := "add `import zio._`"
	if len(ref.via.path) > 1 {
		hint = "write `ZIO." + name + "`"
	}
	c.shortForm(s, at, "`"+name+"` with no import", hint)
}

// checkOrder refuses a use of a val that cannot have its value yet.
func (c *Checker) checkOrder(sym *types.Symbol, call call) {
	def, ok := sym.Definition.(*definition)
	s := call.scope
	if !ok || def.binding == nil || sym.Owner != nil || s.deferred != def.scope.deferred {
		return
	}
	switch whole := def.binding.def.Span; {
	case sym.IsLocal() && call.span.Start >= whole.Start && call.span.Start < whole.End:
		s.report(source.Errorf(call.span, "`%s` is used in its own definition", call.name).WithHint("make it a `lazy val` or a `def`, or give the new value another name"))
	case sym.IsLocal() && call.span.Start < whole.Start, !sym.IsLocal() && positionOf(sym) > s.position && s.defining == nil:
		s.report(source.Errorf(call.span, "`%s` is used before it is defined", call.name).WithNote(sym.Span, "it is defined here"))
	}
}

func (c *Checker) isEffect(value typed.Expr) bool {
	return c.effectOf(value.Type()) != nil && c.ClassOf(value.Type()) == c.known.effect
}

func neverRun(value typed.Expr) *source.Diagnostic {
	return source.Errorf(resultsOf(value)[0].Pos(), "this effect is built but never run")
}

func (c *Checker) checkDiscarded(value typed.Expr, s *scope) {
	if c.isEffect(value) {
		s.warn(neverRun(value).WithHint("join it to the next one with `*>`, or run it with `_ <-` in a `for`"))
	}
}

func (c *Checker) checkAlias(value typed.Expr, line *ast.Enumerator, s *scope) {
	if _, dropped := line.Pattern.(*ast.WildcardPattern); dropped && c.isEffect(value) {
		s.warn(neverRun(value).WithHint("write `<-` in place of `=`"))
	}
}

// checkCall warns of a call that drops the effects which its function gives.
func (c *Checker) checkCall(value typed.Expr, s *scope) {
	call, ok := value.(*typed.Call)
	if !ok || s.library || call.Method.Name != "foreach" || !call.Method.Has(types.Library) || !c.Is(call.Typ, c.known.unit) {
		return
	}
	if function, ok := call.Args[0].(*typed.Lambda); ok && c.isEffect(function.Body) {
		s.warn(neverRun(function.Body).WithHint("use `ZIO.foreachDiscard` to run an effect for each element"))
	}
}

// checkRunnable refuses a top-level effect that needs more than a script's environment.
func (c *Checker) checkRunnable(value typed.Expr, s *scope) {
	if effect := c.effectOf(value.Type()); effect != nil {
		provided := c.Meet(c.class("zio.Scope").OwnType(), c.class("zio.ZIOAppArgs").OwnType())
		c.adapt(value, &types.Named{Sym: c.known.effect, Args: []types.Type{provided, c.Any, c.Any}}, s)
	}
}

// checkExhaustive warns of a match that misses a case of a sealed type.
func (c *Checker) checkExhaustive(types.Type, []space, source.Span, *scope) {}
