package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

type site = rt.Site

func local(v *ir.Var) ir.Expr { return &ir.Local{Var: v} }

func constant(v rt.Value) ir.Expr { return &ir.Const{Value: v} }

func text(s string) ir.Expr { return constant(vm.String(s)) }

func boolean(b bool) ir.Expr { return constant(rt.Bool(b)) }

func null() ir.Expr { return &ir.Const{} }

func unit() ir.Expr { return constant(rt.Unit()) }

// isTrivial reports whether e can be evaluated at any time, and as often as is handy.
func isTrivial(e ir.Expr) bool {
	switch e.(type) {
	case nil, *ir.Const, *ir.Local:
		return true
	}
	return false
}

// callOn calls a function that is placed as host is, with the receiver if it takes one.
func callOn(fn *ir.Function, host *symbol, receiver ir.Expr, args ...ir.Expr) *ir.Call {
	if host.takesReceiver() && len(fn.Params) > len(args) {
		args = slices.Concat([]ir.Expr{receiver}, args)
	}
	return &ir.Call{Function: fn, Args: args}
}

func ifElse(test, then, otherwise ir.Expr) ir.Expr {
	return &ir.Match{Cases: []ir.Case{{Test: test, Body: then}}, Otherwise: otherwise}
}

func not(test ir.Expr) ir.Expr { return ifElse(test, boolean(false), boolean(true)) }

func allOf(tests []ir.Expr) ir.Expr {
	if len(tests) == 1 {
		return tests[0]
	}
	return &ir.All{Tests: tests}
}

func anyOf(tests []ir.Expr) ir.Expr {
	last := len(tests) - 1
	if last == 0 {
		return tests[0]
	}
	cases := mapped(tests[:last], func(test ir.Expr) ir.Case { return ir.Case{Test: test, Body: boolean(true)} })
	return &ir.Match{Cases: cases, Otherwise: tests[last]}
}

// plainSend calls a method of a library class whose meaning does not depend on scope.
func plainSend(at site, receiver ir.Expr, name string, args ...ir.Expr) ir.Expr {
	send := &ir.Send{Site: at, Receiver: receiver, Name: name}
	if args != nil {
		send.Lists = []ir.Arguments{{Items: mapped(args, func(arg ir.Expr) ir.Argument { return ir.Argument{Value: arg} })}}
	}
	return send
}

// sequence collects what must be evaluated first: the statements of a block, or the tests of a pattern.
type sequence []ir.Expr

// hold evaluates e now, and returns what reads its value later.
func (seq *sequence) hold(e ir.Expr) ir.Expr {
	if isTrivial(e) {
		return e
	}
	v := &ir.Var{Name: "held"}
	*seq = append(*seq, &ir.Let{Var: v, Value: e})
	return local(v)
}

func (seq *sequence) add(stats ...ir.Expr) { *seq = append(*seq, stats...) }

func (seq sequence) then(result ir.Expr) ir.Expr {
	if len(seq) == 0 {
		return result
	}
	return &ir.Block{Stats: seq, Result: result}
}

func (s *scope) function(params []*ir.Var, body ir.Expr) *ir.Function {
	return (&ir.Function{Params: params, Library: s.library}).SetBody(body)
}

// delayed returns e as a by-name argument.
func (s *scope) delayed(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Const, *ir.Lambda:
		return e
	case *ir.Local:
		e.Var.Evaluated = true // or it would be read through a Force
		return e
	case *ir.Force:
		if isTrivial(e.Value) {
			return e.Value
		}
	}
	return &ir.Thunk{Function: s.function(nil, e)}
}

func closedFunction(params []*ir.Var, body ir.Expr) *ir.Function {
	return (&ir.Function{Params: params, Closed: true}).SetBody(body)
}

// tupleOf packs any number of values into one.
func tupleOf(items []ir.Expr) ir.Expr {
	switch len(items) {
	case 0:
		return unit()
	case 1:
		return items[0]
	}
	return &ir.Tuple{Items: items}
}

// throwNew throws a library exception. The construction is a function of its own, so that the exception's class
// is not even read unless it is thrown.
func (r *Resolver) throwNew(at site, exception string, arg ir.Expr) ir.Expr {
	maker := r.makers[exception]
	if maker == nil {
		param := &ir.Var{Name: "detail"}
		maker = &ir.Function{Name: exception, Params: []*ir.Var{param}, Library: true, Closed: true}
		r.makers[exception] = maker.DeferBody(func() ir.Expr { return r.Static(exception, []ir.Expr{local(param)}) })
	}
	return &ir.Throw{Site: at, Value: &ir.Call{Site: at, Function: maker, Args: []ir.Expr{arg}}}
}
