package lower

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/slice"
	rt "zrepl/runtime"
)

func local(v *ir.Var) ir.Expr { return &ir.Local{Var: v} }

func constant(v rt.Value) ir.Expr { return &ir.Const{Value: v} }

func text(s string) ir.Expr { return constant(vm.String(s)) }

func boolean(b bool) ir.Expr { return constant(rt.Bool(b)) }

func null() ir.Expr { return &ir.Const{} }

func unit() ir.Expr { return constant(rt.Unit()) }

// isAtom reports whether e can be evaluated at any time, and as often as is handy.
func isAtom(e ir.Expr) bool {
	switch e.(type) {
	case nil, *ir.Const, *ir.Local:
		return true
	}
	return false
}

func ifElse(at rt.Site, test, then, otherwise ir.Expr) ir.Expr {
	return &ir.Match{Site: at, Cases: []ir.Case{{Test: test, Body: then}}, Otherwise: otherwise}
}

func allOf(tests []ir.Expr) ir.Expr {
	if len(tests) == 1 {
		return tests[0]
	}
	return &ir.All{Tests: tests}
}

// sequence collects what must be evaluated first: the statements of a block, or some tests.
type sequence []ir.Expr

// hold evaluates e now, and returns what reads its value later.
func (seq *sequence) hold(e ir.Expr) ir.Expr {
	if isAtom(e) {
		return e
	}
	v := &ir.Var{Name: "held"}
	*seq = append(*seq, &ir.Let{Var: v, Value: e})
	return local(v)
}

// add evaluates an expression for its effects.
func (seq *sequence) add(e ir.Expr) {
	if !isAtom(e) {
		*seq = append(*seq, e)
	}
}

func (seq sequence) then(result ir.Expr) ir.Expr {
	if len(seq) == 0 {
		return result
	}
	return &ir.Block{Stats: seq, Result: result}
}

// after evaluates first for its effects, and then result.
func after(first, result ir.Expr) ir.Expr {
	var before sequence
	before.add(first)
	return before.then(result)
}

func (s scope) closure(params []*ir.Var, body ir.Expr) *ir.Function {
	return (&ir.Function{Params: params, Library: s.library}).SetBody(body)
}

// delayed returns e as a by-name argument.
func (s scope) delayed(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Const, *ir.Lambda:
		return e
	case *ir.Local:
		e.Var.Evaluated = true // or it would be read through a Force
		return e
	case *ir.Force:
		if isAtom(e.Value) {
			return e.Value
		}
	}
	return &ir.Thunk{Function: s.closure(nil, e)}
}

func closedFunction(params []*ir.Var, body ir.Expr) *ir.Function {
	return (&ir.Function{Params: params, Closed: true}).SetBody(body)
}

// later calls a library path from a function of its own, so that nothing of it is read unless the call is made.
func (l *Lowerer) later(at rt.Site, path string, args ...ir.Expr) ir.Expr {
	maker := l.makers[path]
	if maker == nil {
		params := slice.Map(args, func(ir.Expr) *ir.Var { return new(ir.Var) })
		maker = &ir.Function{Name: path, Params: params, Library: true, Closed: true}
		l.makers[path] = maker.DeferBody(func() ir.Expr { return l.Static(path, slice.Map(params, local)) })
	}
	return &ir.Call{Site: at, Function: maker, Args: args}
}

// throwNew throws a library exception that is made from one argument.
func (l *Lowerer) throwNew(at rt.Site, exception string, arg ir.Expr) ir.Expr {
	return &ir.Throw{Site: at, Value: l.later(at, exception, arg)}
}
