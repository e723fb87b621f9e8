package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// record compiles the construction of a class whose constructor only stores its parameters, as that of most
// case classes does, by putting the arguments straight into the fields. It returns nil for any other call.
func (s scope) record(call *ir.Call) vm.Eval {
	if len(call.Args) == 0 {
		return nil
	}
	alloc, isNew := call.Args[0].(*ir.Alloc)
	if !isNew || !storesParameters(call.Function, alloc.Class) || len(s.carriedVars(alloc.Class)) > 0 {
		return nil
	}
	class, args := alloc.Class, s.operands(call.Args[1:])
	return func(t *vm.Thread, r []vm.Value) vm.Value {
		instance := vm.NewInstance(class, len(args))
		evalInto(instance.Fields, args, t, r)
		return rt.Of(instance)
	}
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
