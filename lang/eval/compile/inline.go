package compile

import (
	"cmp"

	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// inliner copies small functions into their callers: those of the library, and those of the program that make effects.
type inliner struct {
	templates map[*ir.Function]*template
	copies    map[inlining]int
	borrowed  map[*ir.Function]int          // how many nodes of the program's own each root has taken in
	roots     map[*ir.Function]*ir.Function // of the lambdas that inlining has made
}

type inlining struct {
	site     rt.Site
	root, fn *ir.Function
}

const (
	// maxCopies stops mutually recursive methods, which would unroll for as long as they ran.
	maxCopies = 12
	// maxBorrowed keeps a program's code in proportion to its source.
	maxBorrowed = 500
)

func newInliner() inliner {
	return inliner{map[*ir.Function]*template{}, map[inlining]int{}, map[*ir.Function]int{}, map[*ir.Function]*ir.Function{}}
}

func (in *inliner) rootOf(fn *ir.Function) *ir.Function { return cmp.Or(in.roots[fn], fn) }

// admit returns the template of a call that may be inlined here, or else nil.
func (u *unfolding) admit(call *ir.Call) *template {
	fn := call.Function
	// The program's plain functions stay calls, so that a fault can say who called them.
	if !fn.Library && (fn == u.root || !fn.Effectful) {
		return nil
	}
	found := u.template(fn)
	if found == nil {
		return nil
	}
	key := inlining{call.Site, u.root, fn}
	if u.copies[key]++; u.copies[key] > maxCopies {
		return nil
	}
	if !fn.Library {
		if u.borrowed[u.root]+found.size > maxBorrowed {
			return nil
		}
		u.borrowed[u.root] += found.size
	}
	return found
}

// inline returns a copy of the body of a call's function, having compiled what its arguments evaluate.
func (u *unfolding) inline(call *ir.Call, t *template) ir.Expr {
	c := copier{&u.inliner, t, call.Site, u.root, map[part]ir.Expr{}, map[*ir.Var]*ir.Var{}}
	pass := func(p part, uses int, arg ir.Expr) {
		arg = u.inert(arg)
		if _, isFunction := arg.(*ir.Lambda); !isAtom(arg) && (uses > 1 || isFunction && t.kept[p.of]) {
			arg = u.let(arg)
		}
		if local, isVariable := arg.(*ir.Local); isVariable && p.field == nil && p.of.Evaluated {
			local.Var.Evaluated = true
		}
		c.args[p] = arg
	}
	for i, param := range call.Function.Params {
		arg, class := call.Args[i], u.recordClass(call.Args[i])
		if class == nil || t.uses[part{of: param}] > 0 {
			pass(part{of: param}, t.usesOf(param), arg)
			continue
		}
		// A record that is only taken apart, as the wrapper of an implicit class is, need not be made.
		for j, field := range class.Fields {
			pass(part{param, field}, t.uses[part{param, field}], arg.(*ir.Call).Args[1+j])
		}
	}
	return c.copy(call.Function.Body())
}

// copier makes one copy of a function's body, with fresh variables. What has no site gets that of the call.
type copier struct {
	*inliner
	*template
	site    rt.Site
	root    *ir.Function
	args    map[part]ir.Expr
	renamed map[*ir.Var]*ir.Var
}

func (c *copier) rename(v *ir.Var) *ir.Var {
	if v == nil || !c.bound[v] {
		return v
	}
	if c.renamed[v] == nil {
		c.renamed[v] = new(*v)
	}
	return c.renamed[v]
}

func (c *copier) copy(e ir.Expr) ir.Expr {
	if p, ok := partOf(e); ok && c.args[p] != nil {
		return c.args[p]
	}
	switch e := e.(type) {
	case *ir.Local:
		return &ir.Local{Var: c.rename(e.Var)}
	case *ir.Lambda:
		return &ir.Lambda{Function: c.copyFunction(e.Function)}
	case *ir.Thunk:
		return &ir.Thunk{Function: c.copyFunction(e.Function)}
	case *ir.Mistake:
		return &ir.Mistake{Site: cmp.Or(e.Site, c.site), Message: e.Message, Hint: e.Hint}
	}
	copied := ir.MapChildren(e, c.copy)
	switch e := copied.(type) {
	case *ir.Let:
		e.Var = c.rename(e.Var)
	case *ir.Try:
		e.Caught = c.rename(e.Caught)
	case *ir.Returnable:
		e.Label = c.rename(e.Label)
	case *ir.Call:
		e.Site = cmp.Or(e.Site, c.site)
	case *ir.Send:
		e.Site = cmp.Or(e.Site, c.site)
	case *ir.Invoke:
		e.Site = cmp.Or(e.Site, c.site)
	case *ir.Throw:
		e.Site = cmp.Or(e.Site, c.site)
	case *ir.Match:
		e.Site = cmp.Or(e.Site, c.site)
	}
	return copied
}

func (c *copier) copyFunction(fn *ir.Function) *ir.Function {
	copied := &ir.Function{Partial: fn.Partial, Library: fn.Library}
	for _, param := range fn.Params {
		copied.Params = append(copied.Params, c.rename(param))
	}
	c.roots[copied] = c.root
	return copied.SetBody(c.copy(fn.Body()))
}
