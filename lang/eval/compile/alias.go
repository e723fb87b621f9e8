package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
)

// withoutTuple simplifies an effect and the function that takes its value. A line `x = e` in a for comprehension
// becomes a map to a tuple of all the names, which the next function takes apart. The two can be one function.
func withoutTuple(effect, next ir.Expr) (ir.Expr, ir.Expr) {
	mapped, isCall := effect.(*ir.Call)
	if !isCall || mapped.Function.Intrinsic != ir.Map {
		return effect, next
	}
	packer, unpacker := functionOf(mapped.Args[1]), functionOf(next)
	if packer == nil || unpacker == nil || len(unpacker.Params) != 1 || unpacker.Params[0].Unpacked == 0 {
		return effect, next
	}
	stats, result := statementsOf(packer.Body())
	tuple, isTuple := result.(*ir.Tuple)
	if !isTuple || len(tuple.Items) != unpacker.Params[0].Unpacked {
		return effect, next
	}
	rest := unpacker.Body().(*ir.Block)
	for i, item := range tuple.Items {
		stats = append(stats, &ir.Let{Var: rest.Stats[i].(*ir.Let).Var, Value: item})
	}
	body := &ir.Block{Stats: append(stats, rest.Stats[len(tuple.Items):]...), Result: rest.Result}
	return mapped.Args[0], &ir.Lambda{Function: (&ir.Function{Params: packer.Params}).SetBody(body)}
}

// statementsOf takes blocks apart, into a new slice and what is left.
func statementsOf(e ir.Expr) (stats []ir.Expr, result ir.Expr) {
	for block, ok := e.(*ir.Block); ok; block, ok = e.(*ir.Block) {
		stats, e = slices.Concat(stats, block.Stats), block.Result
	}
	return stats, e
}
