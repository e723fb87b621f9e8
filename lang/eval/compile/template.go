package compile

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
)

// template is a function that can be inlined, with what it does with its variables.
type template struct {
	size  int
	bound map[*ir.Var]bool
	uses  map[part]int
	// kept holds the variables that a nested function uses other than by calling them. To copy a function
	// value into such a place would make a new one each time that ran, and the program could tell them apart.
	kept map[*ir.Var]bool
}

// part is a variable or, if field is set, an immutable field that is read from it.
type part struct {
	of    *ir.Var
	field *ir.Field
}

const maxInlinedNodes = 100

// template returns nil if fn cannot be inlined.
func (c *Compiler) template(fn *ir.Function) *template {
	if fn.IsNative() || fn.NoInline || fn.Carrier != nil || fn.Library && !fn.Closed {
		return nil
	}
	found, seen := c.templates[fn]
	if !seen {
		found = c.newTemplate(fn)
		c.templates[fn] = found
	}
	return found
}

func (c *Compiler) newTemplate(fn *ir.Function) *template {
	t := &template{bound: map[*ir.Var]bool{}, uses: map[part]int{}, kept: map[*ir.Var]bool{}}
	var relays []*ir.Function // they refer to the original variables, which a copy renames
	recurses, called := false, map[ir.Expr]bool{}
	var visit func(e ir.Expr, nested bool)
	visit = func(e ir.Expr, nested bool) {
		if t.size++; t.size > maxInlinedNodes {
			return
		}
		t.bound[binder(e)] = true
		if p, ok := partOf(e); ok {
			t.uses[p]++
			t.kept[p.of] = t.kept[p.of] || nested && !called[e] && !fn.Library
			return
		}
		switch e := e.(type) {
		case *ir.Call:
			recurses, relays = recurses || e.Function == fn, append(relays, e.Function)
		case *ir.Alloc:
			relays = append(relays, carriedBy(e.Class)...)
		case *ir.Invoke:
			called[e.Function] = true
		case *ir.Send:
			recurses = recurses || callsItself(fn, e)
			called[e.Receiver], called[soleArgument(e)] = e.Name == "apply", isSequencing(e)
		}
		if inner := functionOf(e); inner != nil {
			t.bind(inner)
			nested = true
		}
		ir.EachChild(e, func(child ir.Expr) { visit(child, nested) })
	}
	t.bind(fn)
	visit(fn.Body(), false)
	needsOriginal := func(relay *ir.Function) bool {
		return slices.ContainsFunc(c.captures(relay), func(v *ir.Var) bool { return t.bound[v] })
	}
	if recurses || t.size > maxInlinedNodes || slices.ContainsFunc(relays, needsOriginal) {
		return nil
	}
	return t
}

func (t *template) bind(fn *ir.Function) {
	for _, param := range fn.Params {
		t.bound[param] = true
	}
}

// usesOf counts the uses of a variable, those of its fields included.
func (t *template) usesOf(v *ir.Var) (count int) {
	for p, uses := range t.uses {
		if p.of == v {
			count += uses
		}
	}
	return count
}

func partOf(e ir.Expr) (part, bool) {
	switch e := e.(type) {
	case *ir.Local:
		return part{of: e.Var}, true
	case *ir.Select:
		if object, ok := e.Object.(*ir.Local); ok && !e.Field.Mutable {
			return part{object.Var, e.Field}, true
		}
	}
	return part{}, false
}

func callsItself(method *ir.Function, send *ir.Send) bool {
	receiver, ok := send.Receiver.(*ir.Local)
	return ok && len(method.Params) > 0 && receiver.Var == method.Params[0] &&
		send.Name == memberName(method)
}

// memberName returns the name of a function without that of its owner.
func memberName(fn *ir.Function) string { return fn.Name[strings.LastIndexAny(fn.Name, ".#")+1:] }
