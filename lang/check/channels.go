package check

import (
	"slices"
	"strings"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// The places of R, E and A among the arguments of ZIO and its kin.
const (
	needsChannel = iota
	failureChannel
	resultChannel
)

// channelsOf returns t as an effect, a layer, a transaction or a spec, or nil.
func (c *Checker) channelsOf(t types.Type) *types.Named {
	for _, path := range [...]string{"zio.ZIO", "zio.ZLayer", "zio.stm.ZSTM", "zio.test.Spec"} {
		if base := c.BaseType(t, c.class(path)); base != nil && base.Args != nil {
			return base
		}
	}
	return nil
}

// channelMismatch says which of R, E and A does not fit, at the expression that brought it in.
// It returns nil unless both types are effects, or both of one of ZIO's like kinds.
func (c *Checker) channelMismatch(value typed.Expr, expected types.Type) *source.Diagnostic {
	have, want := c.channelsOf(value.Type()), c.channelsOf(expected)
	if have == nil || want == nil || have.Sym != want.Sym || c.ClassOf(expected) != want.Sym {
		return nil
	}
	var problem *source.Diagnostic
	var brings func(part *types.Named) bool
	missing := filter(c.Parts(have.Args[needsChannel]), func(service types.Type) bool { return !c.CouldBeSubtype(want.Args[needsChannel], service) })
	switch {
	case missing != nil:
		problem = c.unmetNeed(missing, want)
		brings = func(part *types.Named) bool { return c.CouldBeSubtype(part.Args[needsChannel], missing[0]) }
	case !c.CouldBeSubtype(have.Args[failureChannel], want.Args[failureChannel]):
		brings = func(part *types.Named) bool {
			return !c.CouldBeSubtype(part.Args[failureChannel], want.Args[failureChannel]) && c.CouldBeSubtype(part.Args[failureChannel], have.Args[failureChannel])
		}
		problem = c.unexpectedFailure(c.channelsOf(c.origin(value, brings).Type()).Args[failureChannel], want)
	case len(want.Args) > resultChannel:
		problem = c.wrongResult(have, want)
		problem.Span = lastStep(value).Pos()
		return problem
	default:
		return nil
	}
	origin := c.origin(value, brings)
	if problem.Span = origin.Pos(); origin.Pos().File == nil {
		problem.Span = value.Pos()
	}
	if inner := c.originInDefinition(origin, brings); inner != nil {
		problem = problem.WithNote(inner.Pos(), "that comes from here")
	}
	return problem
}

func (c *Checker) unmetNeed(missing []types.Type, want *types.Named) *source.Diagnostic {
	names := slice.Map(missing, c.describe)
	problem := source.Errorf(source.Span{}, "this needs %s, but nothing here provides %s", strings.Join(names, " and "), pronoun(len(names)))
	switch {
	case c.ClassOf(missing[0]) == c.class("zio.Scope") && want.Sym == c.known.effect:
		problem.Message = "this needs a Scope, but nothing here provides one"
		return problem.WithHint("wrap it in `ZIO.scoped`, with what uses it, or add Scope to the type's environment")
	case c.ClassOf(missing[0]) == c.class("zio.Scope") && want.Sym.Name == "ZLayer":
		return problem.WithHint("make the layer with `ZLayer.scoped`")
	}
	return problem.WithHint("give it a layer with `provide`, or add %s to the type's environment", c.Format(c.Meet(missing...)))
}

func pronoun(count int) string {
	if count > 1 {
		return "them"
	}
	return "one"
}

func (c *Checker) unexpectedFailure(failure types.Type, want *types.Named) *source.Diagnostic {
	allowed, name := c.shown(want.Args[failureChannel]), c.Format(c.Widen(failure, 1))
	if !c.Is(allowed, c.Nothing) {
		return source.Errorf(source.Span{}, "this can fail with %s, but only %s is allowed here", name, c.Format(allowed)).
			WithHint("convert the error with `mapError`, or handle it with `catchAll`")
	}
	promise, _, _ := strings.Cut(c.Format(c.shown(want)), "[")
	problem := source.Errorf(source.Span{}, "this can fail with %s, but `%s` promises that it cannot", name, promise)
	if c.CouldBeSubtype(failure, c.known.throwable) {
		return problem.WithHint("make the failure a defect with `orDie`, handle it with `catchAll`, or let the type say so, as `Task` does")
	}
	return problem.WithHint("handle it with `catchAll`, or let the type say so, as `IO[%s, ...]` does", name)
}

func (c *Checker) wrongResult(have, want *types.Named) *source.Diagnostic {
	got, wanted := have.Args[resultChannel], c.shown(want.Args[resultChannel])
	if have.Sym.Name == "ZLayer" {
		return source.Errorf(source.Span{}, "this layer gives %s, but %s is expected", c.Format(got), c.Format(wanted))
	}
	problem := source.Errorf(source.Span{}, "this succeeds with %s, but %s is expected", c.describe(got), c.describe(wanted))
	is := func(path string) bool {
		return c.BaseType(got, c.class(path)) != nil && c.BaseType(wanted, c.class(path)) == nil
	}
	switch {
	case is("zio.ZIO"):
		problem.Hint = "that is an effect inside an effect: use `flatMap` in place of `map`, or add `.flatten`"
	case is("zio.Fiber"):
		problem.Hint = "a fork gives the fiber at once; `join` that for its result"
	case is("scala.Option"):
		problem.Hint = "say what None means, with `someOrFail` or `someOrElse`"
	case is("scala.util.Either"):
		problem.Hint = "turn a Left back into a failure with `absolve`"
	case c.Is(wanted, c.known.unit):
		problem.Hint = "drop the result with `.unit`"
	}
	return problem
}

// operands returns the parts of an expression that its effect is made of.
func operands(e typed.Expr) []typed.Expr {
	switch e := e.(type) {
	case *typed.Call:
		var parts []typed.Expr
		for _, part := range append([]typed.Expr{e.Receiver}, e.Args...) {
			switch part := part.(type) {
			case nil:
			case *typed.Lambda:
				parts = append(parts, part.Body)
			case *typed.Pack:
				parts = append(parts, part.Items...)
			default:
				parts = append(parts, part)
			}
		}
		return parts
	case *typed.Invoke:
		return e.Args
	case *typed.Block, *typed.Match:
		return resultsOf(e)
	}
	return nil
}

// origin returns the first and smallest part of a value that brings something into its type.
func (c *Checker) origin(value typed.Expr, brings func(*types.Named) bool) typed.Expr {
	for {
		parts := operands(value)
		at := slices.IndexFunc(parts, func(part typed.Expr) bool {
			channels := c.channelsOf(part.Type())
			return channels != nil && part.Pos().File != nil && brings(channels)
		})
		if at < 0 {
			return value
		}
		value = parts[at]
	}
}

// originInDefinition follows origin into a program's own def or val whose type was inferred, or returns nil.
func (c *Checker) originInDefinition(use typed.Expr, brings func(*types.Named) bool) typed.Expr {
	code := inferredCode(use)
	if code == nil {
		return nil
	}
	return c.origin(code, brings)
}

// inferredCode returns the right side of what an expression names, if that is a program's and has no written type.
func inferredCode(use typed.Expr) typed.Expr {
	var sym *types.Symbol
	switch use := use.(type) {
	case *typed.Ref:
		sym = use.Sym
	case *typed.Call:
		sym = use.Method
	}
	if sym == nil || sym.Has(types.Library) || sym.Kind == types.Constructor || definitionOf(sym).isWritten {
		return nil
	}
	if b := definitionOf(sym).binding; b != nil && len(b.code) == 1 {
		return b.code[0].(*typed.Let).Value
	}
	return definitionOf(sym).code
}

// lastStep returns the part of an effect that gives its result.
func lastStep(value typed.Expr) typed.Expr {
	for {
		call, ok := resultsOf(value)[0].(*typed.Call)
		if !ok || !call.Method.Has(types.Library) || !slices.Contains([]string{"flatMap", "*>", "zipRight"}, call.Method.Name) || len(operands(call)) < 2 {
			return resultsOf(value)[0]
		}
		value = operands(call)[1]
	}
}
