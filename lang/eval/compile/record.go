package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// recordClass returns the class that a call constructs, if its constructor only stores its parameters, as that of
// most case classes does. It returns nil for any other expression.
func (c *Compiler) recordClass(e ir.Expr) *ir.Class {
	call, ok := e.(*ir.Call)
	if !ok || len(call.Args) == 0 {
		return nil
	}
	alloc, isNew := call.Args[0].(*ir.Alloc)
	if !isNew || !storesParameters(call.Function, alloc.Class) || len(c.carriedVars(alloc.Class)) > 0 {
		return nil
	}
	return alloc.Class
}

// record compiles such a call, by putting the arguments straight into the fields.
func (s scope) record(call *ir.Call, class *ir.Class, g into) {
	s, args := s.operands(call.Args[1:])
	s.put(g, evaluating("new "+class.SimpleName, args, func(_ *vm.Thread, r registers) vm.Value {
		instance := vm.NewInstance(class, len(args))
		gather(instance.Fields, args, r)
		return rt.Of(instance)
	}))
}

// storesParameters reports whether fn sets each field of its receiver to the matching parameter, and returns it.
func storesParameters(fn *ir.Function, class *ir.Class) bool {
	reads := func(e ir.Expr, param int) bool {
		local, ok := e.(*ir.Local)
		return ok && slices.Index(fn.Params, local.Var) == param
	}
	body, ok := fn.Body().(*ir.Block)
	if !ok || !reads(body.Result, 0) || len(body.Stats) != len(class.Fields) || len(fn.Params) != len(class.Fields)+1 {
		return false
	}
	for i, stat := range body.Stats {
		assign, ok := stat.(*ir.Assign)
		if !ok || !reads(assign.Value, i+1) {
			return false
		}
		field, ok := assign.Place.(*ir.Select)
		if !ok || field.Field != class.Fields[i] || !reads(field.Object, 0) {
			return false
		}
	}
	return true
}
