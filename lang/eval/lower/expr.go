package lower

import (
	"fmt"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/slice"
	"zrepl/lang/typed"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

// expr lowers an expression, which may be nil.
func (s scope) expr(e typed.Expr) ir.Expr {
	switch e := e.(type) {
	case nil:
		return nil
	case *typed.Const:
		return constant(valueOf(e.Value))
	case *typed.Zero:
		return constant(s.zeroOf(e.Type()))
	case *typed.This:
		return s.this(e.Class)
	case *typed.Ref:
		return s.ref(e)
	case *typed.Call:
		return s.call(e)
	case *typed.Alloc:
		return s.allocate(e.Class, s.outerOf(e))
	case *typed.Invoke:
		return &ir.Invoke{Site: s.site(e.At), Function: s.expr(e.Function), Args: slice.Map(e.Args, s.expr)}
	case *typed.Delay:
		return s.delayed(s.expr(e.Value))
	case *typed.Lambda:
		return s.lambda(e)
	case *typed.Let:
		return s.initialise(e.Sym, s.expr(e.Value))
	case *typed.Assign:
		return s.assign(e)
	}
	return s.operation(e)
}

// operation lowers the nodes that make a value of other values.
func (s scope) operation(e typed.Expr) ir.Expr {
	switch e := e.(type) {
	case *typed.Equal:
		return &ir.Equal{Left: s.expr(e.Left), Right: s.expr(e.Right), Negated: e.Negated}
	case *typed.Is:
		return s.is(s.expr(e.Value), e.Value.Type(), e.Class)
	case *typed.Ascribe:
		return s.expr(e.Value)
	case *typed.Cast:
		return s.cast(e)
	case *typed.Widen:
		return widen(s.expr(e.Value), s.kindOf(e.Type()))
	case *typed.Concat:
		return &ir.Concat{Parts: slice.Map(e.Parts, s.expr)}
	case *typed.Tuple:
		return &ir.Tuple{Items: slice.Map(e.Items, s.expr)}
	case *typed.Pack:
		return &ir.Pack{Items: slice.Map(e.Items, s.expr)}
	case *typed.Tag:
		return s.tag(e.Of, e.Given)
	}
	return s.control(e)
}

func (s scope) control(e typed.Expr) ir.Expr {
	switch e := e.(type) {
	case *typed.Block:
		return s.block(e)
	case *typed.Match:
		return s.match(e)
	case *typed.While:
		return &ir.While{Site: s.site(e.At), Test: s.expr(e.Test), Body: s.expr(e.Body)}
	case *typed.Try:
		try := &ir.Try{Body: s.expr(e.Body), Handler: s.expr(e.Handler), Finally: s.expr(e.Finally)}
		if e.Handler != nil {
			try.Caught = s.variable(e.Caught)
		}
		return try
	case *typed.Throw:
		return &ir.Throw{Site: s.site(e.At), Value: s.expr(e.Value)}
	case *typed.NoMatch:
		return s.throwNew(s.site(e.At), "scala.MatchError", s.expr(e.Value))
	case *typed.Return:
		s.returns.count++
		return &ir.Return{Site: s.site(e.At), Target: local(s.returns.label), Value: s.expr(e.Value)}
	case *typed.Bad:
		return s.mistake(e)
	}
	panic(fmt.Sprintf("cannot lower a %T", e))
}

func valueOf(literal any) rt.Value {
	switch v := literal.(type) {
	case typed.UnitValue:
		return rt.Unit()
	case bool:
		return rt.Bool(v)
	case int32:
		return rt.Int(int(v))
	case int64:
		return rt.Long(v)
	case float32:
		return rt.Float(v)
	case float64:
		return rt.Double(v)
	case uint16:
		return rt.Char(v)
	case string:
		return vm.String(v)
	}
	return rt.Value{}
}

func widen(number ir.Expr, kind rt.Kind) ir.Expr {
	if literal, ok := number.(*ir.Const); ok {
		return constant(vm.Widen(literal.Value, kind))
	}
	return &ir.Widen{Value: number, Kind: kind}
}

func (s scope) lambda(e *typed.Lambda) ir.Expr {
	fn := s.closure(slice.Map(e.Params, s.variable), s.expr(e.Body))
	fn.Pure = len(e.Params) == 1 && s.isPure(e.Body)
	if _, isMatch := fn.Body().(*ir.Match); isMatch && e.Partial {
		fn.Partial = true
		return &ir.Lambda{Function: fn}
	}
	for _, param := range fn.Params {
		param.Ignored = param.Name == "_"
	}
	if block, ok := e.Body.(*typed.Block); ok && e.Unpacked > 0 && len(block.Defines) == 0 {
		fn.Params[0].Unpacked = e.Unpacked
	}
	return &ir.Lambda{Function: fn}
}

func (s scope) block(e *typed.Block) ir.Expr {
	steps := s.enter(e)
	for _, stat := range e.Stats {
		steps.add(s.expr(stat))
	}
	return steps.then(s.expr(e.Result))
}

// enter lowers the definitions of a block. It returns the making of cells for its lazy vals and objects, which may
// be used before the statements that define them.
func (s scope) enter(block *typed.Block) (cells sequence) {
	for _, sym := range block.Defines {
		s.blocks[sym] = s
		if sym.IsLocal() && (sym.Kind == types.LazyVal || sym.Kind == types.Object) {
			cells.add(&ir.Let{Var: s.variable(sym), Value: &ir.NewCell{Value: null()}})
		}
	}
	s.defineAll(block.Defines)
	return cells
}

func (s scope) match(e *typed.Match) ir.Expr {
	match := &ir.Match{Site: s.site(e.At), Cases: make([]ir.Case, len(e.Cases))}
	for i, c := range e.Cases {
		match.Cases[i] = ir.Case{Test: allOf(slice.Map(c.Tests, s.test)), Body: s.expr(c.Body)}
	}
	match.Otherwise = s.expr(e.Otherwise)
	return match
}

func (s scope) test(e typed.Expr) ir.Expr {
	if let, binds := e.(*typed.Let); binds && !let.Sym.IsLocal() {
		return after(s.expr(e), boolean(true))
	}
	return s.expr(e)
}

// is tests a value of some type for a class.
func (s scope) is(value ir.Expr, of types.Type, class *types.Symbol) ir.Expr {
	erased := s.erasure(class)
	if erased == class || erased == s.types.Any.Sym || erased.Has(types.Primitive) || s.types.ClassOf(of) == class {
		return &ir.Is{Value: value, Class: s.layout(erased)}
	}
	// Tuples of all sizes share one class, and so do functions.
	var tests sequence
	value, size := tests.hold(value), len(class.TypeParams())
	tests.add(&ir.Is{Value: value, Class: s.layout(erased)})
	if class.Has(types.TupleClass) {
		tests.add(&ir.Equal{Left: s.byName(0, value, erased, "productArity", nil), Right: constant(rt.Int(size))})
	} else {
		tests.add(s.Static("scala.Function.fits", []ir.Expr{value, constant(rt.Int(size - 1)), boolean(isPartialFunction(class))}))
	}
	return allOf(tests)
}

func (s scope) cast(e *typed.Cast) ir.Expr {
	var before sequence
	at, value := s.site(e.At), before.hold(s.expr(e.Value))
	return before.then(&ir.Match{Site: at, Otherwise: s.castFailure(at, value, e.Class), Cases: []ir.Case{
		{Test: s.is(value, e.Value.Type(), e.Class), Body: value},
		{Test: &ir.Equal{Left: null(), Right: value}, Body: constant(s.zeroOf(e.Type()))},
	}})
}

func (l *Lowerer) castFailure(at rt.Site, value ir.Expr, wanted *types.Symbol) ir.Expr {
	tag := constant(rt.Of(&vm.Tag{Class: l.layout(wanted)}))
	return l.throwNew(at, "java.lang.ClassCastException", l.later(at, "scala.Predef.castFailure", value, tag))
}

func (s scope) mistake(e *typed.Bad) ir.Expr {
	at := s.site(typed.Place{Span: e.Span})
	switch {
	case s.library && e.Problem != nil:
		return &ir.Mistake{Message: "zrepl's library has a mistake: " + e.Problem.Error(), Hint: libraryBug}
	case s.library:
		return &ir.Mistake{Message: "zrepl's library has a mistake at " + e.Span.String(), Hint: libraryBug}
	case e.Problem == nil:
		return &ir.Mistake{Site: at, Message: "this code depends on a definition that has a mistake"}
	}
	return &ir.Mistake{Site: at, Message: e.Problem.Message, Hint: e.Problem.Hint}
}

const libraryBug = "this is a bug in zrepl, not in your program; please report it"
