package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// location finds a place, whose address stays valid.
type location struct {
	ir.Mutability
	global int        // the slot of a global
	object *ir.Global // that the global is a member of
	owner  vm.Operand // the cell, or the instance that has the field
	isCell bool
	field  *ir.Field
	vm.FieldCache
}

func (s scope) location(place ir.Place) (scope, *location) {
	l := new(location)
	switch place := place.(type) {
	case *ir.Global:
		l.global, l.object, l.Mutability = place.Slot, place.Object, place.Mutability
	case *ir.Cell:
		l.isCell, l.Mutability = true, place.Mutability
		s, l.owner = s.operand(place.Of)
	case *ir.Select:
		l.field, l.Mutability = place.Field, place.Field.Mutability
		s, l.owner = s.operand(place.Object)
	}
	return s, l
}

// operands returns what finding the place reads, and then others.
func (l *location) operands(others ...vm.Operand) []vm.Operand {
	if l.owner.Slot == 0 {
		return others
	}
	return append([]vm.Operand{l.owner}, others...)
}

func (l *location) in(t *vm.Thread, r registers) *vm.Value {
	switch {
	case l.field != nil:
		instance, ok := l.owner.In(r).Ref().(*vm.Instance)
		if !ok || instance.Class != l.Class {
			l.locate(t, l.owner.In(r))
		}
		return &instance.Fields[l.Index]
	case l.isCell:
		return t.InCell(l.owner.In(r))
	case l.object != nil:
		t.AwaitObject(l.object.Slot)
	}
	return t.Global(l.global)
}

func (l *location) locate(t *vm.Thread, object vm.Value) {
	wanted := "an object with a field"
	class := vm.As[*vm.Instance](t, object, wanted).Class
	index := slices.Index(class.Fields, l.field)
	if index < 0 {
		t.Mismatch(wanted+" "+l.field.Name, object)
	}
	l.Class, l.Index = class, index
}

// isVar reports whether the place is a local var, which has instructions of its own.
func (l *location) isVar() bool { return l.isCell && l.Mutable && l.owner.Slot != 0 }

func (s scope) read(place ir.Place, g into) {
	s, l := s.location(place)
	class := s.classIn(l.owner.Slot)
	switch {
	case l.isVar():
		s.put(g, vm.Instr{Op: vm.OpLoad, A: l.owner.Slot, Number: int(l.Declared)})
	case l.Mutable && !l.Confined:
		s.put(g, evaluating("read", l.operands(), func(t *vm.Thread, r registers) vm.Value {
			address := l.in(t, r)
			t.Fiber.TouchPlain(rt.Read, address, l.Declared)
			return *address
		}))
	case l.field != nil && class != nil && slices.Contains(class.Fields, l.field):
		s.put(g, vm.Instr{Op: vm.OpField, A: l.owner.Slot, Number: slices.Index(class.Fields, l.field)})
	case l.object != nil:
		s.shortCut(l, g).put(g, evaluating("read", l.operands(), func(t *vm.Thread, r registers) vm.Value { return t.ReadLazy(l.in(t, r)) }))
	default:
		s.shortCut(l, g).put(g, evaluating("read", l.operands(), func(t *vm.Thread, r registers) vm.Value { return *l.in(t, r) }))
	}
}

// shortCut adds the instruction that mostly reads an immutable place, if there is one. The code that follows takes the rest.
func (s scope) shortCut(l *location, g into) scope {
	in := vm.Instr{Op: vm.OpGlobal, Number: l.global, Other: new(vm.Instr)}
	switch {
	case l.field != nil && l.owner.Slot != 0:
		in.Op, in.A, in.Data = vm.OpSelect, l.owner.Slot, &l.FieldCache
	case l.field != nil || l.isCell:
		return s
	}
	s.put(g, in)
	return s.from(in.Other)
}

func (s scope) assign(assign *ir.Assign, g into) {
	s, l := s.location(assign.Place)
	s, value := s.operand(assign.Value)
	if l.isVar() {
		store := vm.Instr{Op: vm.OpStore, Site: assign.Site, A: l.owner.Slot, B: value, Number: int(l.Declared)}
		s.emit(store).give(g, vm.Operand{Value: rt.Unit()})
		return
	}
	s.put(g, evaluating("assign", l.operands(value), func(t *vm.Thread, r registers) vm.Value {
		address := l.in(t, r)
		if l.Mutable && !l.Confined {
			at(t, assign.Site).Fiber.TouchPlain(rt.Wrote, address, l.Declared)
		}
		*address = value.In(r)
		return rt.Unit()
	}))
}

func (s scope) lazy(lazy *ir.Lazy, g into) {
	s, l := s.location(lazy.Place)
	if l.field == nil {
		s = s.shortCut(l, g)
	}
	var initial *vm.Call // Most uses of a global never need it, and its initialiser reads no registers.
	reads := l.operands()
	if _, isGlobal := lazy.Place.(*ir.Global); !isGlobal {
		initial = s.apart(lazy.Init)
		reads = l.operands(initial.Args...)
	}
	s.put(g, evaluating("lazy", reads, func(t *vm.Thread, r registers) vm.Value {
		address := l.in(t, r)
		if t.IsUnfilled(address) {
			if initial == nil {
				initial = s.apart(lazy.Init)
			}
			if evaluate := func() vm.Value { return t.Enter(initial, r) }; lazy.Object != nil {
				t.FillObject(address, lazy.Object, evaluate)
			} else {
				t.FillLazy(address, evaluate)
			}
		}
		return t.ReadLazy(address)
	}))
}
