package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// target is the left side of an assignment.
type target struct {
	before sequence
	read   func() typed
	write  func(value *argument) ir.Expr // nil if it is known not to be assignable
}

func (r *Resolver) assign(node *ast.Assign, s *scope) typed {
	t, value := r.assignmentTarget(node.Target, s, false), r.argument(node.Value, s)
	if t.write == nil {
		if value.resolve(nil); isMistake(t.read().expr) {
			return typed{expr: &ir.Mistake{Message: "unknown name `" + node.Target.Pos().Text() + "`"}}
		}
		return r.refuse(s, notAssignable(node.Target.Pos().Text(), node.Target.Pos()))
	}
	return r.unitValue(t.before.then(t.write(value)))
}

func isMistake(e ir.Expr) bool {
	_, ok := e.(*ir.Mistake)
	return ok
}

// compoundAssign resolves `x op= y`, which means `x = x op y` unless x has a method of that name.
func (r *Resolver) compoundAssign(left ast.Expr, c call) typed {
	t := r.assignmentTarget(left, c.scope, true)
	current := t.read()
	base, _ := ast.AssignmentOperator(c.name)
	isPlain := current.typ.scalar() != rt.KindRef || current.typ.is(r.known.text)
	var result typed
	switch {
	case t.write == nil && isPlain:
		return r.reject(c, notAssignable(left.Pos().Text(), left.Pos()))
	case t.write == nil:
		result = r.send(current, c)
	case isPlain:
		c.name, c.expected = base, nil
		result = r.unitValue(t.write(&argument{typed: r.send(current, c), span: c.span}))
	default:
		updated := &ir.Var{Name: "updated"}
		assignment := &ir.Lambda{Function: c.scope.function([]*ir.Var{updated}, t.write(&argument{typed: typed{expr: local(updated)}}))}
		if static := r.classOf(current.typ); static != nil && r.members(static, c.name, terms) == nil {
			plain := r.withSite(c)
			plain.name, plain.expected = base, current.typ
			r.preview(current, plain)
		}
		result = r.sendWith(current, c, &sendDetail{}, assignment)
	}
	return typed{t.before.then(result.expr), result.typ}
}

// assignmentTarget resolves the left side of an assignment. If it is to be read as well, its parts are evaluated only once.
func (r *Resolver) assignmentTarget(node ast.Expr, s *scope, alsoRead bool) *target {
	t := &target{read: func() typed { return r.expr(node, s, nil) }}
	hold := func(h holder) holder {
		if alsoRead && !h.path {
			h.expr = t.before.hold(h.expr)
		}
		return h
	}
	switch node := node.(type) {
	case *ast.Ident:
		r.nameTarget(t, call{scope: s, name: node.Name, span: node.Span})
	case *ast.Select:
		if _, isSuper := node.X.(*ast.Super); !isSuper {
			c := call{scope: s, name: node.Name.Name, span: node.Name.Span}
			h := hold(r.qualifier(node.X, s, c.name))
			t.read = func() typed { return r.callMember(h, c) }
			r.memberTarget(t, h, c)
		}
	case *ast.Apply:
		if !alsoRead || len(node.Args.List) > 0 && r.mayBeIndexed(node.Fun, s) {
			r.elementTarget(t, hold(r.qualifier(node.Fun, s, "update")), node, s, alsoRead)
		}
	}
	return t
}

// mayBeIndexed reports whether `fun(i)` can be an element of something, rather than the call of a method.
func (r *Resolver) mayBeIndexed(fun ast.Expr, s *scope) bool {
	switch fun := fun.(type) {
	case *ast.Ident:
		ref := r.lookup(s, fun.Name, terms)
		return ref.found() && ref.symbols[0].kind != objectSymbol && r.explicitParameters(ref.symbols[0]) == nil
	case *ast.TypeApply:
		return false
	}
	return true
}

func (r *Resolver) nameTarget(t *target, c call) {
	ref := r.lookup(c.scope, c.name, terms)
	if !ref.found() {
		return
	}
	sym := ref.symbols[0]
	if sym.owner != nil {
		c.name = sym.name
		r.memberTarget(t, ref.holder, c)
	} else if sym.kind == varSymbol {
		t.write = r.variableWriter(sym, c)
	}
}

func (r *Resolver) variableWriter(sym *symbol, c call) func(*argument) ir.Expr {
	return func(arg *argument) ir.Expr {
		value := r.coerce(arg.resolve(r.typeOf(sym)), sym.typ)
		r.checkType(value.typ, sym.typ, arg.span, c.scope)
		return &ir.Assign{Site: r.withSite(c).site, Place: r.place(sym, nil), Value: value.expr}
	}
}

func (r *Resolver) memberTarget(t *target, h holder, c call) {
	getter := r.memberOf(h, c.scope, c.name, terms)
	if getter.found() && getter.symbols[0].kind == varSymbol && getter.symbols[0].owner.isPackage() {
		t.write = r.variableWriter(getter.symbols[0], c)
		return
	}
	c = r.withSite(c)
	c.name += setterSuffix
	if getter.found() && !r.memberOf(h, c.scope, c.name, terms).found() && (h.exact || !h.class.library && !getter.symbols[0].isAbstract()) {
		return
	}
	t.write = func(value *argument) ir.Expr {
		c.lists = []argumentList{{items: []*argument{value}}}
		return r.callMember(h, c).expr
	}
}

func (r *Resolver) elementTarget(t *target, h holder, node *ast.Apply, s *scope, alsoRead bool) {
	indices := r.argumentLists([]*ast.Args{node.Args}, s)[0]
	if alsoRead {
		for _, index := range indices.items {
			index.expr = t.before.hold(index.resolve(nil).expr)
		}
	}
	t.read = func() typed {
		return r.callMember(h, call{scope: s, name: "apply", span: node.Fun.Pos(), lists: []argumentList{indices}})
	}
	t.write = func(value *argument) ir.Expr {
		all := argumentList{items: append(slices.Clip(indices.items), value), span: indices.span}
		return r.send(h.typed, call{scope: s, name: "update", span: node.Fun.Pos(), lists: []argumentList{all}}).expr
	}
}

func notAssignable(name string, at source.Span) *source.Diagnostic {
	return source.Errorf(at, "`%s` is not a `var`, so it cannot be assigned", name).
		WithHint("define it with `var`, or keep state that fibers share in a `Ref`")
}
