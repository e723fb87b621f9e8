package check

import (
	"strings"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

const describesHint = "an effect only describes its value; get at that with `<-` in a `for`, or with `map`"

// mismatch explains why a value is not of the expected type.
func (c *Checker) mismatch(value typed.Expr, expected types.Type) *source.Diagnostic {
	if problem := c.channelMismatch(value, c.hint(expected)); problem != nil {
		return problem
	}
	have, want := value.Type(), c.shown(expected)
	problem := source.Errorf(value.Pos(), "expected %s here, but this is %s", c.describe(want), c.describe(have))
	isDuration := c.ClassOf(want) != nil && c.ClassOf(want).Name == "Duration"
	switch text := value.Pos().Text(); {
	case c.Format(have) == c.Format(want):
		problem.Hint = "they are two types of one name; at a prompt, what was entered before a class was defined again keeps the old one"
	case c.Is(want, c.Nothing) || c.Format(want) == "None.type" || c.Format(want) == "Nil.type":
		problem.Hint = "that type was inferred where the value was made; write the type argument there, as in `Queue.unbounded[Int]` or `Ref.make[List[Int]](Nil)`"
	case isDuration && c.rank(have) == doubleRank && strings.HasSuffix(text, "d"):
		problem = problem.WithHint("`%s` is a Double in Scala; for days, write `%s.days`", text, strings.TrimSuffix(text, "d"))
	case isDuration && c.rank(have) != noNumber:
		problem.Hint = "give it a unit, as in `500.millis` or `2.seconds`"
	case c.effectOf(want) != nil && c.effectOf(have) == nil:
		if problem.Hint = c.liftingHint(have); c.HasVars(want) {
			problem.Message = "expected an effect here, but this is " + c.describe(have)
		}
	case c.effectOf(want) == nil && c.effectOf(have) != nil:
		problem.Hint = describesHint
	}
	return problem
}

// liftingHint says how to make an effect of a value of some type.
func (c *Checker) liftingHint(t types.Type) string {
	if items := c.BaseType(t, c.class("scala.collection.Iterable")); items != nil && c.effectOf(items.Args[0]) != nil {
		return "make one effect of them all with `ZIO.foreach` in place of `map`, or with `ZIO.collectAll`"
	}
	for _, lift := range [...][2]string{
		{"scala.Option", "ZIO.fromOption(...)"}, {"scala.util.Either", "ZIO.fromEither(...)"}, {"scala.util.Try", "ZIO.fromTry(...)"},
		{"scala.concurrent.Future", "ZIO.fromFuture(_ => ...)"}, {"zio.stm.ZSTM", ".commit"}, {"zio.Fiber", ".join"},
	} {
		if c.BaseType(t, c.class(lift[0])) != nil {
			return "make an effect of it with `" + lift[1] + "`"
		}
	}
	return "wrap a plain value or a side effect in `ZIO.succeed(...)`, or use `map` in place of `flatMap`"
}

// explainArguments rewrites the mismatches in a call's arguments that have a usual mend.
func (c *Checker) explainArguments(call *typed.Call) {
	for _, operand := range operands(call) {
		for _, result := range resultsOf(operand) {
			bad, ok := result.(*typed.Bad)
			if !ok || bad.Problem == nil || !strings.HasPrefix(bad.Problem.Message, "expected ") || call.Method.Owner == nil {
				continue
			}
			switch problem, path := bad.Problem, call.Method.Path(); {
			case path == "zio.ZIO#map" && problem.Hint == describesHint && call.At.Span.Text() != "map":
				problem.Message, problem.Hint = "`yield` gave an effect inside an effect", "run it with `<-` on a line above, and yield its result"
			case path == "zio.ZIO#map" && problem.Hint == describesHint:
				problem.Message, problem.Hint = "`map` gave an effect inside an effect", "use `flatMap`"
			case path == "zio.ZIO.fail":
				problem.Hint = "that is the error that the effect's type allows; fail with one, or name another in the type, as in `IO[String, ...]`"
			case strings.HasPrefix(path, "zio.Ref#") && problem.Hint == describesHint:
				problem.Hint = "a Ref is updated by a plain function; for one that gives an effect, use a `Ref.Synchronized` and `updateZIO`"
			}
		}
	}
}

// shown returns a type with each variable replaced by a bound that says something of it.
func (c *Checker) shown(t types.Type) types.Type {
	if v, ok := c.Resolve(t).(*types.Var); ok {
		if bound := c.UpperBound(v); bound != nil && !c.HasVars(bound) {
			return bound
		}
		if c.hasLowerBound(v) && !c.HasVars(c.LowerBound(v)) {
			return c.LowerBound(v)
		}
		return v
	}
	return c.Map(t, c.shown)
}

func (c *Checker) noImplicit(wanted types.Type, a *application, call call) *source.Diagnostic {
	named, path := c.libraryClass(wanted)
	switch {
	case path == canFailClass:
		return source.Errorf(call.span, "this effect cannot fail, so `%s` has no error to act on", call.name).WithHint("remove `%s`", call.name)
	case path == subtypeClass && c.Is(named.Args[1], c.known.throwable):
		return source.Errorf(call.span, "`%s` needs an error that is a Throwable, but this can fail with %s", call.name, c.Format(named.Args[0])).
			WithHint("make it one first, with `mapError`")
	case (path == subtypeClass || path == functionClass) && a != nil:
		return source.Errorf(call.span, "`%s` needs %s, but this has %s", call.name, c.describe(c.shown(named.Args[1])), c.describe(named.Args[0]))
	case path == "zio.test.TestConstructor" || path == "zio.test.CheckConstructor":
		return c.wrongTestBody(c.decided(named.Args[1]), call)
	case path == "zio.test.SuiteConstructor":
		return c.wrongSuiteMembers(c.decided(named.Args[0]), call)
	case path == tagClass:
		name := c.Format(named.Args[0])
		return source.Errorf(call.span, "`%s` needs to know the type `%s` when the program runs", call.name, name).
			WithHint("ask the caller for it, as in `[%s: Tag]`, or `[%[1]s: ClassTag]` for an array", name)
	}
	return source.Errorf(call.span, "no implicit or given `%s` is in scope here", c.Format(c.shown(wanted))).WithHint("define or import one, or pass it explicitly")
}

func (c *Checker) unknownParameterType(value typed.Expr) *source.Diagnostic {
	c.untyped++
	if ref, ok := value.(*typed.Ref); ok && ref.Sym.Has(types.Parameter) {
		name := ref.Sym.Name
		if strings.HasPrefix(name, "_") {
			name = "_"
		}
		return source.Errorf(ref.Sym.Span, "the type of `%s` is not known here", name).WithHint("write it, as in `(x: Int) => ...`")
	}
	return source.Errorf(value.Pos(), "the type of this is not known here").WithHint("write its type arguments")
}

func (c *Checker) wrongCount(method *types.Symbol, params []*types.Symbol, written argumentList, call *call) *source.Diagnostic {
	required := len(filter(params, func(param *types.Symbol) bool { return !param.Has(types.Repeated) && !c.hasDefault(method, param) }))
	takes := counted(len(params), "argument")
	switch {
	case required < len(params) && len(written.items) > len(params):
		takes = "at most " + takes
	case required < len(params):
		takes = "at least " + counted(required, "argument")
	}
	problem := source.Errorf(call.span, "`%s` takes %s, but is given %d", calleeName(method), takes, len(written.items))
	if len(written.items) >= required && len(written.items) <= len(params) {
		problem.Message = "`" + calleeName(method) + "` is missing an argument that has no default"
	}
	return problem.WithHint("it is defined as `%s`", c.showSignature(method))
}

func (c *Checker) noParameter(method *types.Symbol, params []*types.Symbol, arg *argument) *source.Diagnostic {
	problem := source.Errorf(arg.span, "`%s` has no parameter `%s`", calleeName(method), arg.name).WithHint("it is defined as `%s`", c.showSignature(method))
	return suggest(problem, arg.name, slice.Map(params, nameOfSymbol))
}
