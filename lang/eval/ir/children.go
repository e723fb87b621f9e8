package ir

// MapChildren returns a copy of e in which f has replaced each child, in order of evaluation. A leaf is
// returned as it is. The body of a Lambda or Thunk is its child; the body of a called Function is not.
func MapChildren(e Expr, f func(Expr) Expr) Expr { return e.mapChildren(f) }

// EachChild calls visit on each child of e, in order of evaluation.
func EachChild(e Expr, visit func(Expr)) {
	e.mapChildren(func(child Expr) Expr {
		visit(child)
		return child
	})
}

type rewrite = func(Expr) Expr

func mapAll(items []Expr, f rewrite) []Expr {
	mapped := make([]Expr, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

func mapOptional(e Expr, f rewrite) Expr {
	if e == nil {
		return nil
	}
	return f(e)
}

func (e *Const) mapChildren(rewrite) Expr   { return e }
func (e *Local) mapChildren(rewrite) Expr   { return e }
func (e *Mistake) mapChildren(rewrite) Expr { return e }
func (e *Global) mapChildren(rewrite) Expr  { return e }
func (e *Alloc) mapChildren(rewrite) Expr   { return e }

func (e Let) mapChildren(f rewrite) Expr {
	e.Value = f(e.Value)
	return &e
}

func (e Block) mapChildren(f rewrite) Expr {
	e.Stats, e.Result = mapAll(e.Stats, f), f(e.Result)
	return &e
}

func (e All) mapChildren(f rewrite) Expr {
	e.Tests = mapAll(e.Tests, f)
	return &e
}

func (e Is) mapChildren(f rewrite) Expr {
	e.Value = f(e.Value)
	return &e
}

func (e Equal) mapChildren(f rewrite) Expr {
	e.Left, e.Right = f(e.Left), f(e.Right)
	return &e
}

func (e While) mapChildren(f rewrite) Expr {
	e.Test, e.Body = f(e.Test), f(e.Body)
	return &e
}

func (e Throw) mapChildren(f rewrite) Expr {
	e.Value = f(e.Value)
	return &e
}

func (e Try) mapChildren(f rewrite) Expr {
	e.Body, e.Handler, e.Finally = f(e.Body), mapOptional(e.Handler, f), mapOptional(e.Finally, f)
	return &e
}

func (e Returnable) mapChildren(f rewrite) Expr {
	e.Body = f(e.Body)
	return &e
}

func (e Return) mapChildren(f rewrite) Expr {
	e.Target, e.Value = f(e.Target), f(e.Value)
	return &e
}

func (e Concat) mapChildren(f rewrite) Expr {
	e.Parts = mapAll(e.Parts, f)
	return &e
}

func (e Tuple) mapChildren(f rewrite) Expr {
	e.Items = mapAll(e.Items, f)
	return &e
}

func (e Pack) mapChildren(f rewrite) Expr {
	e.Items = mapAll(e.Items, f)
	return &e
}

func (e Widen) mapChildren(f rewrite) Expr {
	e.Value = f(e.Value)
	return &e
}

func (e NewCell) mapChildren(f rewrite) Expr {
	e.Value = f(e.Value)
	return &e
}

func (e Cell) mapChildren(f rewrite) Expr {
	e.Of = f(e.Of)
	return &e
}

func (e Select) mapChildren(f rewrite) Expr {
	e.Object = f(e.Object)
	return &e
}

func (e Assign) mapChildren(f rewrite) Expr {
	e.Place, e.Value = f(e.Place).(Place), f(e.Value)
	return &e
}

func (e Lazy) mapChildren(f rewrite) Expr {
	e.Place, e.Init = f(e.Place).(Place), f(e.Init)
	return &e
}

func (e Force) mapChildren(f rewrite) Expr {
	e.Value = f(e.Value)
	return &e
}

func (e Call) mapChildren(f rewrite) Expr {
	e.Args = mapAll(e.Args, f)
	return &e
}

func (e Invoke) mapChildren(f rewrite) Expr {
	e.Function, e.Args = f(e.Function), mapAll(e.Args, f)
	return &e
}

func (e Lambda) mapChildren(f rewrite) Expr {
	e.Function = e.Function.mapBody(f)
	return &e
}

func (e Thunk) mapChildren(f rewrite) Expr {
	e.Function = e.Function.mapBody(f)
	return &e
}

func (fn *Function) mapBody(f rewrite) *Function {
	body := f(fn.Body())
	if body == fn.body {
		return fn
	}
	mapped := *fn
	mapped.body = body
	return &mapped
}

func (e Match) mapChildren(f rewrite) Expr {
	cases := make([]Case, len(e.Cases))
	for i, c := range e.Cases {
		cases[i] = Case{f(c.Test), f(c.Body)}
	}
	e.Cases, e.Otherwise = cases, f(e.Otherwise)
	return &e
}

func (e Send) mapChildren(f rewrite) Expr {
	e.Receiver, e.Args = f(e.Receiver), mapAll(e.Args, f)
	return &e
}
