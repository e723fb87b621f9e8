package compile

import (
	"strings"

	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// inliner copies small functions of the library into their callers.
type inliner struct {
	templates map[*ir.Function]*template
	copies    map[inlining]int
	roots     map[*ir.Function]*ir.Function // of the lambdas that inlining has made
}

// template is a function that can be inlined.
type template struct{ uses map[*ir.Var]int }

type inlining struct {
	site     rt.Site
	root, fn *ir.Function
}

const (
	maxInlinedNodes = 80
	// maxCopies stops mutually recursive methods, which would unroll for as long as they ran.
	maxCopies = 12
)

func newInliner() inliner {
	return inliner{map[*ir.Function]*template{}, map[inlining]int{}, map[*ir.Function]*ir.Function{}}
}

func (in *inliner) rootOf(fn *ir.Function) *ir.Function {
	if root := in.roots[fn]; root != nil {
		return root
	}
	return fn
}

// template returns nil if fn cannot be inlined.
func (in *inliner) template(fn *ir.Function) *template {
	if !fn.Library || !fn.Closed || fn.Native != nil {
		return nil
	}
	found, seen := in.templates[fn]
	if !seen {
		found = newTemplate(fn)
		in.templates[fn] = found
	}
	return found
}

func newTemplate(fn *ir.Function) *template {
	uses, size, fit := map[*ir.Var]int{}, 0, true
	ownName := fn.Name[strings.LastIndexAny(fn.Name, ".#")+1:]
	var visit func(ir.Expr)
	visit = func(e ir.Expr) {
		size++
		switch e := e.(type) {
		case *ir.Local:
			uses[e.Var]++
		case *ir.Call:
			// Local functions and classes refer to the original variables, which a copy renames.
			fit = fit && e.Function != fn && (e.Function.Closed || e.Function.Native != nil)
		case *ir.Alloc:
			fit = fit && len(carriedBy(e.Class)) == 0
		case *ir.Send:
			receiver, _ := e.Receiver.(*ir.Local)
			fit = fit && (e.Name != ownName || receiver == nil || len(fn.Params) == 0 || receiver.Var != fn.Params[0])
		}
		ir.EachChild(e, visit)
	}
	visit(fn.Body())
	if !fit || size > maxInlinedNodes {
		return nil
	}
	return &template{uses}
}

// admit returns the template of a call that may be inlined here, or else nil.
func (in *inliner) admit(call *ir.Call, root *ir.Function) *template {
	found := in.template(call.Function)
	if found == nil {
		return nil
	}
	key := inlining{call.Site, root, call.Function}
	if in.copies[key]++; in.copies[key] > maxCopies {
		return nil
	}
	return found
}

// copier makes one copy of a function's body, with fresh variables and the site of the call.
type copier struct {
	*inliner
	site    rt.Site
	root    *ir.Function
	args    map[*ir.Var]ir.Expr
	renamed map[*ir.Var]*ir.Var
}

func (c *copier) rename(v *ir.Var) *ir.Var {
	if v == nil {
		return nil
	}
	if c.renamed[v] == nil {
		c.renamed[v] = &ir.Var{Name: v.Name}
	}
	return c.renamed[v]
}

func (c *copier) copy(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Local:
		if arg := c.args[e.Var]; arg != nil {
			return arg
		}
		return &ir.Local{Var: c.rename(e.Var)}
	case *ir.Lambda:
		return &ir.Lambda{Function: c.copyFunction(e.Function)}
	case *ir.Thunk:
		return &ir.Thunk{Function: c.copyFunction(e.Function)}
	case *ir.Mistake:
		return &ir.Mistake{Site: c.site, Message: e.Message, Hint: e.Hint, Misfit: e.Misfit}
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
		e.Site = c.site
	case *ir.Send:
		e.Site = c.site
	case *ir.Invoke:
		e.Site = c.site
	case *ir.Throw:
		e.Site = c.site
	case *ir.Match:
		e.Site = c.site
	}
	return copied
}

func (c *copier) copyFunction(fn *ir.Function) *ir.Function {
	copied := &ir.Function{Partial: fn.Partial, Library: true}
	for _, param := range fn.Params {
		copied.Params = append(copied.Params, c.rename(param))
	}
	c.roots[copied] = c.root
	return copied.SetBody(c.copy(fn.Body()))
}
