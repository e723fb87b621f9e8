package core

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// maxTupleSize is the size of Scala 2's largest tuple.
const maxTupleSize = 22

// product is a tuple, or an instance of a case class or case object, taken apart.
type product struct {
	class    *ir.Class // nil for a tuple
	elements []Value
}

func productOf(t *vm.Thread, v Value) (product, bool) {
	if tuple, ok := v.Ref().(*vm.Tuple); ok {
		return product{nil, tuple.Items}, true
	}
	class := caseClassOf(t, v)
	if class == nil {
		return product{}, false
	}
	if fields := plainFields(v, class); fields != nil {
		return product{class, fields}, true
	}
	elements := make([]Value, len(class.Product))
	for i, field := range class.Product {
		elements[i] = readField(t, v, field)
	}
	return product{class, elements}, true
}

// plainFields returns the elements of a case class in place, or nil if v has other fields as well.
func plainFields(v Value, class *ir.Class) []Value {
	if instance, ok := v.Ref().(*vm.Instance); ok && slices.Equal(instance.Class.Fields, class.Product) {
		return instance.Fields[:len(class.Product)]
	}
	return nil
}

// caseClassOf returns the case class that v is an instance of, perhaps through a plain subclass, or nil.
func caseClassOf(t *vm.Thread, v Value) *ir.Class {
	if v.Ref() == nil {
		return nil
	}
	for _, class := range t.ClassOf(v).Ancestors {
		if class.IsCase {
			return class
		}
	}
	return nil
}

func readField(t *vm.Thread, v Value, field *ir.Field) Value {
	if instance, ok := v.Ref().(*vm.Instance); ok {
		content, _ := instance.Get(field)
		return content
	}
	return t.Invoke(v, field.Name)
}

// sameProduct reports whether a and b are of one case class, or tuples of one size, with equal elements.
func sameProduct(t *vm.Thread, a, b Value) bool {
	if x, ok := a.Ref().(*vm.Tuple); ok {
		y, ok := b.Ref().(*vm.Tuple)
		return ok && slices.EqualFunc(x.Items, y.Items, t.Equal)
	}
	class := caseClassOf(t, a)
	if class == nil || class.IsObject || class != caseClassOf(t, b) {
		return false
	}
	if x, y := plainFields(a, class), plainFields(b, class); x != nil && y != nil {
		return slices.EqualFunc(x, y, t.Equal)
	}
	return !slices.ContainsFunc(class.Product, func(field *ir.Field) bool {
		return !t.Equal(readField(t, a, field), readField(t, b, field))
	})
}

func (p product) prefix() string {
	switch {
	case p.class == nil && len(p.elements) == 2:
		return "Tuple2" // which is hashed too often to be put together each time
	case p.class == nil:
		return "Tuple" + strconv.Itoa(len(p.elements))
	}
	return strings.TrimSuffix(p.class.SimpleName, "$")
}

func (p product) show(t *vm.Thread) string {
	text := make([]byte, 0, 64)
	if p.class != nil {
		if p.class.IsObject {
			return p.prefix()
		}
		text = append(text, p.prefix()...)
	}
	text = append(text, '(')
	for i, element := range p.elements {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, t.Show(element)...)
		t.Afford(len(text))
	}
	return string(append(text, ')'))
}

func (p product) elementName(i int) Value {
	if p.class == nil {
		return rt.Of("_" + strconv.Itoa(i+1))
	}
	return vm.String(p.class.Product[i].Name)
}

func (p product) index(t *vm.Thread, arg Value) int {
	i := t.Int(arg)
	if i < 0 || i >= len(p.elements) {
		message := strconv.Itoa(i)
		if p.class == nil {
			message += fmt.Sprintf(" is out of bounds (min 0, max %d)", len(p.elements)-1)
		}
		t.Throw("java.lang.IndexOutOfBoundsException", message)
	}
	return i
}

func asProduct(t *vm.Thread, v Value) product {
	p, ok := productOf(t, v)
	if !ok {
		t.Mismatch("a tuple or a case class", v)
	}
	return p
}

func addProducts(natives vm.Natives) {
	Define(natives, "scala.Product#", vm.Natives{
		"productArity":  func(t *vm.Thread, v Value) Value { return rt.Int(len(asProduct(t, v).elements)) },
		"productPrefix": func(t *vm.Thread, v Value) Value { return vm.String(asProduct(t, v).prefix()) },
		"productElement": func(t *vm.Thread, v, index Value) Value {
			p := asProduct(t, v)
			return p.elements[p.index(t, index)]
		},
		"productElementName": func(t *vm.Thread, v, index Value) Value {
			p := asProduct(t, v)
			return p.elementName(p.index(t, index))
		},
	})
	for i := range maxTupleSize {
		natives["scala.Tuple#_"+strconv.Itoa(i+1)] = func(t *vm.Thread, tuple Value) Value {
			items := vm.As[*vm.Tuple](t, tuple, "a tuple").Items
			if i >= len(items) { // Only a cast can lead here.
				t.Throw("java.lang.ClassCastException", fmt.Sprintf("a tuple of %d elements has no member _%d", len(items), i+1))
			}
			return items[i]
		}
	}
	natives["scala.Tuple.of"] = func(t *vm.Thread, items Value) Value { return vm.NewTuple(t.Items(items)...) }
}
