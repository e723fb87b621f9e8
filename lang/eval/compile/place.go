package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// address compiles a place to its location, which stays valid. It also says whether the place is a var.
func (s scope) address(place ir.Place) (code[*vm.Value], ir.Mutability) {
	switch place := place.(type) {
	case *ir.Global:
		slot := place.Slot
		return func(t *vm.Thread, _ registers) *vm.Value { return t.Global(slot) }, place.Mutability
	case *ir.Cell:
		cell := s.operand(place.Of)
		return func(t *vm.Thread, r registers) *vm.Value {
			found, ok := cell.get(t, r).Ref().(*vm.Cell)
			if !ok {
				t.Stop(vm.Mistake, "a variable is used here before its definition has run", "")
			}
			return &found.Value
		}, place.Mutability
	}
	selection := place.(*ir.Select)
	object, field := s.operand(selection.Object), &fieldCache{field: selection.Field}
	return func(t *vm.Thread, r registers) *vm.Value { return field.in(t, object.get(t, r)) }, selection.Field.Mutability
}

// fieldCache remembers where a field was in the last class seen.
type fieldCache struct {
	field *ir.Field
	class *ir.Class
	slot  int
}

func (c *fieldCache) in(t *vm.Thread, object vm.Value) *vm.Value {
	instance, ok := object.Ref().(*vm.Instance)
	if !ok || instance.Class != c.class {
		c.locate(t, object)
	}
	return &instance.Fields[c.slot]
}

func (c *fieldCache) locate(t *vm.Thread, object vm.Value) {
	wanted := "an object with a field"
	class := vm.As[*vm.Instance](t, object, wanted).Class
	slot := slices.Index(class.Fields, c.field)
	if slot < 0 {
		t.Mismatch(wanted+" "+c.field.Name, object)
	}
	c.class, c.slot = class, slot
}

func (s scope) read(place ir.Place) vm.Eval {
	if selection, ok := place.(*ir.Select); ok && !selection.Field.Mutable {
		if slot, index := s.knownField(selection); index >= 0 {
			return func(_ *vm.Thread, r registers) vm.Value { return r.At(slot).Ref().(*vm.Instance).Fields[index] }
		}
		object, field := s.operand(selection.Object), &fieldCache{field: selection.Field}
		return func(t *vm.Thread, r registers) vm.Value { return *field.in(t, object.get(t, r)) }
	}
	if global, ok := place.(*ir.Global); ok && !global.Mutable {
		slot := global.Slot
		return func(t *vm.Thread, _ registers) vm.Value { return *t.Global(slot) }
	}
	address, mutability := s.address(place)
	return func(t *vm.Thread, r registers) vm.Value {
		location := address(t, r)
		if mutability.Mutable {
			t.Fiber.TouchPlain(rt.Read, location, mutability.Declared)
		}
		return *location
	}
}

// knownField finds a field of a variable whose class is known. The index is negative for any other.
func (s scope) knownField(selection *ir.Select) (slot rt.Register, index int) {
	slot, isVariable := s.slotOf(selection.Object)
	if class := s.classIn(slot); isVariable && class != nil {
		return slot, slices.Index(class.Fields, selection.Field)
	}
	return 0, -1
}

func (s scope) assign(assign *ir.Assign) vm.Eval {
	address, mutability := s.address(assign.Place)
	value := s.operand(assign.Value)
	return func(t *vm.Thread, r registers) vm.Value {
		location, v := address(t, r), value.get(t, r)
		if mutability.Mutable {
			t.Fiber.MoveTo(assign.Site)
			t.Fiber.TouchPlain(rt.Wrote, location, mutability.Declared)
		}
		*location = v
		return rt.Unit()
	}
}

func (s scope) lazy(lazy *ir.Lazy) vm.Eval {
	address, _ := s.address(lazy.Place)
	initial := s.eval(lazy.Init)
	return func(t *vm.Thread, r registers) vm.Value {
		location := address(t, r)
		if location.IsNull() {
			t.FillLazy(location, func() vm.Value { return initial(t, r) })
		}
		return t.ReadLazy(location)
	}
}
