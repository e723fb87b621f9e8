package compile

import (
	"fmt"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func values() form[vm.Value] { return form[vm.Value]{leaf: scope.value} }

// eval compiles an expression for its value.
func (s scope) eval(e ir.Expr) vm.Eval {
	s.isTail = false
	return values().compile(s, e)
}

func (s scope) value(e ir.Expr) vm.Eval {
	switch e := e.(type) {
	case *ir.Const:
		return always(e.Value)
	case *ir.Local:
		if slot, ok := s.slot(e.Var); ok {
			return func(_ *vm.Thread, r registers) vm.Value { return *r.At(slot) }
		}
		return always(vm.Value{})
	case *ir.All, *ir.Let, *ir.Is, *ir.Equal:
		test := s.directTest(e, 0)
		return func(t *vm.Thread, r registers) vm.Value { return rt.Bool(test(t, r)) }
	case *ir.Send:
		return s.arithmetic(e)
	case *ir.Call:
		return s.call(e)
	case *ir.Invoke:
		return s.invoke(e)
	case *ir.Lambda:
		return s.closure(e.Function, false)
	case *ir.Thunk:
		return s.closure(e.Function, true)
	case *ir.Force:
		arg := s.operand(e.Value)
		return func(t *vm.Thread, r registers) vm.Value { return t.Force(arg.get(t, r)) }
	case ir.Place:
		return s.read(e)
	case *ir.Assign:
		return s.assign(e)
	case *ir.Lazy:
		return s.lazy(e)
	case *ir.While:
		return s.while(e)
	case *ir.Throw, *ir.Return, *ir.Mistake:
		return s.escape(e)
	case *ir.Try:
		return s.try(e)
	case *ir.Returnable:
		return s.returnable(e)
	}
	return s.construct(e)
}

func always(v vm.Value) vm.Eval { return func(*vm.Thread, registers) vm.Value { return v } }

// construct compiles the nodes that make a new value from their children.
func (s scope) construct(e ir.Expr) vm.Eval {
	switch e := e.(type) {
	case *ir.Widen:
		number, kind := s.operand(e.Value), e.Kind
		return func(t *vm.Thread, r registers) vm.Value {
			v := number.get(t, r)
			if v.Is(kind) {
				return v
			}
			return vm.Widen(v, kind)
		}
	case *ir.NewCell:
		content := s.operand(e.Value)
		return func(t *vm.Thread, r registers) vm.Value {
			cell := &vm.Cell{Value: content.get(t, r)}
			rt.Announce(t.Fiber, &cell.Value)
			return rt.Of(cell)
		}
	case *ir.Tuple:
		items := s.operands(e.Items)
		return func(t *vm.Thread, r registers) vm.Value {
			tuple := vm.EmptyTuple(len(items))
			evalInto(tuple.Items, items, t, r)
			return rt.Of(tuple)
		}
	case *ir.Pack:
		items := s.operands(e.Items)
		return func(t *vm.Thread, r registers) vm.Value {
			seq := &vm.ArraySeq{Items: make([]vm.Value, len(items))}
			evalInto(seq.Items, items, t, r)
			return rt.Of(seq)
		}
	case *ir.Concat:
		return s.concat(e)
	case *ir.Alloc:
		return s.alloc(e.Class)
	}
	panic(fmt.Sprintf("cannot compile a %T", e))
}

// concat evaluates all parts before it prints any, as an interpolator does.
func (s scope) concat(concat *ir.Concat) vm.Eval {
	parts := s.operands(concat.Parts)
	return func(t *vm.Thread, r registers) vm.Value {
		held := t.Reserve(1 + len(parts))
		evalInto(held.Values(), parts, t, r)
		var text strings.Builder
		for _, part := range held.Values() {
			shown := t.Show(part)
			t.Afford(text.Len() + len(shown))
			text.WriteString(shown)
		}
		t.Release(held)
		return vm.String(text.String())
	}
}

func (s scope) alloc(class *ir.Class) vm.Eval {
	carried := s.operands(locals(s.carriedVars(class)))
	return func(t *vm.Thread, r registers) vm.Value {
		instance := vm.NewInstance(class, len(class.Fields)+len(carried))
		for i, field := range class.Fields {
			instance.Fields[i] = field.Zero
		}
		evalInto(instance.Fields[len(class.Fields):], carried, t, r)
		return rt.Of(instance)
	}
}

func (s scope) while(loop *ir.While) vm.Eval {
	test, body := s.test(loop.Test, loop.Site), s.eval(loop.Body)
	return func(t *vm.Thread, r registers) vm.Value {
		for test(t, r) {
			body(t, r)
			t.Fiber.MoveTo(loop.Site)
			t.Burn()
		}
		return rt.Unit()
	}
}
