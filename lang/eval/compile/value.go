package compile

import (
	"fmt"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// value compiles a node that is no block, match or method call.
func (s scope) value(e ir.Expr, g into) {
	switch e := e.(type) {
	case *ir.Const, *ir.Local:
		s, atom := s.operand(e)
		s.give(g, atom)
	case *ir.All, *ir.Let, *ir.Is, *ir.Equal:
		s.compile(e, s.asBoolean(g, 0))
	case *ir.Send:
		s.arithmetic(e, g)
	case *ir.Call:
		s.call(e, g)
	case *ir.Invoke:
		s.invoke(e, g)
	case *ir.Lambda:
		s.closure(e.Function, false, g)
	case *ir.Thunk:
		s.closure(e.Function, true, g)
	case *ir.Force:
		s, arg := s.operand(e.Value)
		s.put(g, unary("force", 0, arg, (*vm.Thread).Force))
	case ir.Place:
		s.read(e, g)
	case *ir.Assign:
		s.assign(e, g)
	case *ir.Lazy:
		s.lazy(e, g)
	case *ir.While:
		s.while(e, g)
	case *ir.Throw, *ir.Return, *ir.Mistake:
		s.escape(e, g)
	case *ir.Try:
		s.try(e, g)
	case *ir.Returnable:
		s.returnable(e, g)
	default:
		s, in := s.construct(e)
		s.put(g, in)
	}
}

// construct compiles the nodes that make a new value from their children.
func (s scope) construct(e ir.Expr) (scope, vm.Instr) {
	switch e := e.(type) {
	case *ir.Widen:
		s, number := s.operand(e.Value)
		return s, evaluating("widen", []vm.Operand{number}, func(_ *vm.Thread, r registers) vm.Value {
			v := number.In(r)
			if v.Is(e.Kind) {
				return v
			}
			return vm.Widen(v, e.Kind)
		})
	case *ir.NewCell:
		s, content := s.operand(e.Value)
		return s, evaluating("cell", []vm.Operand{content}, func(t *vm.Thread, r registers) vm.Value {
			cell := &vm.Cell{Value: content.In(r)}
			rt.Announce(t.Fiber, &cell.Value)
			return rt.Of(cell)
		})
	case *ir.Tuple:
		s, items := s.operands(e.Items)
		return s, evaluating("tuple", items, func(_ *vm.Thread, r registers) vm.Value {
			tuple := vm.EmptyTuple(len(items))
			gather(tuple.Items, items, r)
			return rt.Of(tuple)
		})
	case *ir.Pack:
		s, items := s.operands(e.Items)
		return s, evaluating("pack", items, func(_ *vm.Thread, r registers) vm.Value {
			seq := vm.EmptyArraySeq(len(items))
			gather(seq.Items, items, r)
			return rt.Of(seq)
		})
	case *ir.Concat:
		s, parts := s.printable(e.Parts)
		concat := evaluating("concat", parts, func(t *vm.Thread, r registers) vm.Value { return t.Concat(parts, r) })
		concat.Op = vm.OpNativeN
		return s, concat
	case *ir.Alloc:
		class, carried := e.Class, s.variables(s.carriedVars(e.Class))
		return s, evaluating("new "+class.SimpleName, carried, func(_ *vm.Thread, r registers) vm.Value {
			instance := vm.NewInstance(class, len(class.Fields)+len(carried))
			for i, field := range class.Fields {
				instance.Fields[i] = field.Zero
			}
			gather(instance.Fields[len(class.Fields):], carried, r)
			return rt.Of(instance)
		})
	}
	panic(fmt.Sprintf("cannot compile a %T", e))
}

// printable evaluates the parts of an interpolation. Each is printed before a later one is evaluated, which might change it.
func (s scope) printable(items []ir.Expr) (scope, []vm.Operand) {
	parts, waiting := make([]vm.Operand, len(items)), 0
	for i, item := range items {
		for ; !isAtom(item) && waiting < i; waiting++ {
			if part := &parts[waiting]; part.Slot != 0 {
				s, part.Slot = s.temporary(unary("printed", 0, *part, printed))
			}
		}
		s, parts[i] = s.operand(item)
	}
	return s, parts
}

// printed returns a value that prints as v does now, and cannot change.
func printed(t *vm.Thread, v vm.Value) vm.Value {
	if _, isText := vm.AsString(v); isText || v.Kind() != rt.KindRef {
		return v
	}
	return vm.String(t.Show(v))
}

func (s scope) while(loop *ir.While, g into) {
	test := branching{new(vm.Instr), new(vm.Instr), loop.Site}
	s.compile(loop.Test, test)
	s.from(test.yes).statement(loop.Body).end(vm.Instr{Op: vm.OpLoop, Site: loop.Site, Next: s.at})
	s.from(test.no).give(g, vm.Operand{Value: rt.Unit()})
}
