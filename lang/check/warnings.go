package check

import (
	"strings"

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
		if sym.WrittenType() == nil {
			sym.SetType(types.Invalid{})
		}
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

// checkCall looks for the usual slips in a call of the library.
func (c *Checker) checkCall(value typed.Expr, s *scope) {
	call, ok := value.(*typed.Call)
	if !ok || s.library || !call.Method.Has(types.Library) {
		return
	}
	c.explainArguments(call)
	switch parts := operands(call); call.Method.Name {
	case "foreach":
		if last := parts[len(parts)-1]; c.Is(call.Typ, c.known.unit) && c.isEffect(last) {
			s.warn(neverRun(last).WithHint("use `ZIO.foreachDiscard` to run an effect for each element"))
		}
	case "*>", "zipRight", "unit", "as", "forever", "ignore":
		c.checkDroppedResult(call.Receiver, s)
	case "<*", "zipLeft":
		c.checkDroppedResult(call.Args[0], s)
	case "acquireRelease", "acquireReleaseExit", "acquireReleaseWith", "acquireReleaseExitWith":
		c.checkMaskedForks(call.Args[0], s)
	case "withFinalizer", "withFinalizerExit":
		c.checkMaskedForks(call.Receiver, s)
	}
}

// checkDroppedResult warns if the result of an effect, which nothing uses, is an effect that it has only built.
func (c *Checker) checkDroppedResult(value typed.Expr, s *scope) {
	if s.library || value == nil {
		return
	}
	if effect := c.effectOf(value.Type()); effect == nil || c.ClassOf(effect.Args[resultChannel]) != c.known.effect {
		return
	}
	call, ok := lastStep(value).(*typed.Call)
	if !ok || !call.Method.Has(types.Library) || len(call.Args) != 1 {
		return
	}
	switch inner := operands(call)[len(operands(call))-1]; {
	case call.Method.Name == "map" && call.At.Span.Text() != "map":
		s.warn(neverRun(inner).WithHint("`yield` makes it the result; run it with `<-` on a line above"))
	case call.Method.Name == "map" || call.Method.Name == "as":
		s.warn(neverRun(inner).WithHint("`%s` makes it the result; run it with `flatMap` or `*>`", call.Method.Name))
	case call.Method.Name == "succeed" || call.Method.Name == "attempt":
		s.warn(neverRun(inner).WithHint("`%s` makes it the result; leave that out, or use `ZIO.suspendSucceed`", call.Method.Name))
	}
}

// checkMaskedForks warns of an endless fork within an acquire. It inherits the mask, so nothing can ever stop it.
func (c *Checker) checkMaskedForks(acquire typed.Expr, s *scope) {
	call, _ := acquire.(*typed.Call)
	switch {
	case call == nil || !call.Method.Has(types.Library):
	case call.Method.Name == "interruptible":
		return
	case strings.HasPrefix(call.Method.Name, "fork") && c.isEffect(call.Receiver) && c.isEndlessInMask(call.Receiver, 0):
		s.warn(source.Errorf(call.At.Span, "this fiber never ends, and cannot be interrupted, since it inherits the mask of the acquire").
			WithHint("write `.interruptible` before `.%s`", call.Method.Name))
	}
	for _, part := range operands(acquire) {
		c.checkMaskedForks(part, s)
	}
}

// isEndlessInMask reports whether an effect surely goes on for ever, with no region that lifts a mask around it.
func (c *Checker) isEndlessInMask(effect typed.Expr, depth int) bool {
	if code := inferredCode(effect); code != nil {
		return depth < maxRounds && c.isEndlessInMask(code, depth+1)
	}
	call, ok := lastStep(effect).(*typed.Call)
	if !ok || !call.Method.Has(types.Library) {
		return false
	}
	switch call.Method.Name {
	case "never":
		return true
	case "forever":
		return !strings.Contains(call.Span.Text(), "nterruptible")
	case "onInterrupt", "ensuring", "onExit", "unit", "as", "orDie":
		return c.isEffect(call.Receiver) && c.isEndlessInMask(call.Receiver, depth)
	}
	return false
}

// checkRunnable refuses a top-level effect that needs more than a script's environment.
func (c *Checker) checkRunnable(value typed.Expr, s *scope) {
	if effect := c.effectOf(value.Type()); effect != nil {
		provided := c.Meet(c.class("zio.Scope").OwnType(), c.class("zio.ZIOAppArgs").OwnType())
		c.adapt(value, &types.Named{Sym: c.known.effect, Args: []types.Type{provided, c.Any, effect.Args[resultChannel]}}, s)
	}
}
