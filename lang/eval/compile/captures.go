package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
)

// usage is what a function takes from the code around it.
type usage struct {
	free   []*ir.Var
	has    map[*ir.Var]bool // free or bound; nil once free is complete
	relays []*ir.Function   // whose captures this function must supply
}

func (u *usage) need(v *ir.Var) bool {
	if u.has[v] {
		return false
	}
	u.has[v] = true
	u.free = append(u.free, v)
	return true
}

// captures returns the outer variables that fn uses, itself or through the local functions and classes it uses.
// Those can be mutually recursive, so it solves all that fn reaches together.
func (c *Compiler) captures(fn *ir.Function) []*ir.Var {
	var group []*usage
	c.survey(fn, &group)
	for changed := len(group) > 0; changed; {
		changed = false
		for _, u := range group {
			for _, relay := range u.relays {
				for _, v := range c.usages[relay].free {
					changed = u.need(v) || changed
				}
			}
		}
	}
	for _, u := range group {
		u.has, u.relays = nil, nil
	}
	return c.usages[fn].free
}

// freeIn returns the variables around an expression that it uses.
func (c *Compiler) freeIn(e ir.Expr) []*ir.Var {
	holder := new(ir.Function).SetBody(e)
	defer delete(c.usages, holder)
	return c.captures(holder)
}

// survey adds to group, innermost first, each function that fn reaches and that has not been seen.
func (c *Compiler) survey(fn *ir.Function, group *[]*usage) {
	if c.usages[fn] != nil {
		return
	}
	u := new(usage)
	c.usages[fn] = u
	if fn.Closed || fn.IsNative() {
		return
	}
	u.has = map[*ir.Var]bool{}
	for _, param := range fn.Params {
		u.has[param] = true
	}
	var read []*ir.Var
	var visit func(ir.Expr)
	visit = func(e ir.Expr) {
		if v := binder(e); v != nil {
			u.has[v] = true
		}
		switch e := e.(type) {
		case *ir.Local:
			read = append(read, e.Var)
		case *ir.Alloc:
			u.relays = append(u.relays, carriedBy(e.Class)...)
		case *ir.Call:
			if e.Function.Carrier == nil {
				u.relays = append(u.relays, e.Function)
			}
		}
		if inner := functionOf(e); inner != nil {
			u.relays = append(u.relays, inner)
		} else {
			ir.EachChild(e, visit)
		}
	}
	visit(fn.Body())
	for _, v := range read {
		u.need(v)
	}
	for _, relay := range u.relays {
		c.survey(relay, group)
	}
	*group = append(*group, u)
}

// binder returns the variable that a node binds, if any.
func binder(e ir.Expr) *ir.Var {
	switch e := e.(type) {
	case *ir.Let:
		return e.Var
	case *ir.Try:
		return e.Caught
	case *ir.Returnable:
		return e.Label
	}
	return nil
}

// functionOf returns the function of a Lambda or Thunk, and otherwise nil.
func functionOf(e ir.Expr) *ir.Function {
	switch e := e.(type) {
	case *ir.Lambda:
		return e.Function
	case *ir.Thunk:
		return e.Function
	}
	return nil
}

func carriedBy(class *ir.Class) (functions []*ir.Function) {
	for _, ancestor := range class.Ancestors {
		functions = append(functions, ancestor.Carried...)
	}
	return functions
}

// carriedVars returns the variables that an instance holds after its fields.
func (c *Compiler) carriedVars(class *ir.Class) (vars []*ir.Var) {
	for _, fn := range carriedBy(class) {
		for _, v := range c.captures(fn) {
			if !slices.Contains(vars, v) {
				vars = append(vars, v)
			}
		}
	}
	return vars
}

// loadCarried returns code that reads a captured variable from the receiver of a method.
//
//go:noinline
func (c *Compiler) loadCarried(v *ir.Var) func(*vm.Thread, vm.Value) vm.Value {
	var last *ir.Class
	var index int
	return func(_ *vm.Thread, self vm.Value) vm.Value {
		receiver := self.Ref().(*vm.Instance)
		if class := receiver.Class; class != last {
			last, index = class, len(class.Fields)+slices.Index(c.carriedVars(class), v)
		}
		return receiver.Fields[index]
	}
}

func locals(vars []*ir.Var) []ir.Expr {
	reads := make([]ir.Expr, len(vars))
	for i, v := range vars {
		reads[i] = &ir.Local{Var: v}
	}
	return reads
}
