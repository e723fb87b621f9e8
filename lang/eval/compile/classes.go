package compile

import (
	"fmt"
	"unsafe"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// classes finds the class of a value.
type classes struct {
	linker ir.Linker
	types  map[uintptr]*goType
	named  map[string]*ir.Class
	lately recent[string, *ir.Class]
}

type goType struct {
	vm.Type
	class *ir.Class
}

func newClasses(linker ir.Linker, types []vm.Type) classes {
	c := classes{linker: linker, types: map[uintptr]*goType{}, named: map[string]*ir.Class{}}
	for name, sample := range map[string]vm.Value{
		"Null": {}, "Unit": rt.Unit(), "Boolean": rt.Bool(false), "Byte": rt.Byte(0), "Short": rt.Short(0),
		"Char": rt.Char(0), "Int": rt.Int(0), "Long": rt.Long(0), "Float": rt.Float(0), "Double": rt.Double(0),
	} {
		c.types[sample.Shape()] = &goType{Type: vm.Type{Class: "scala." + name}}
	}
	for _, typ := range types {
		c.types[rt.Of(typ.Sample).Shape()] = &goType{Type: typ}
	}
	return c
}

// Class implements vm.Compiler.
func (c *classes) Class(name string) *ir.Class {
	last := c.lately.at(name)
	if last.key == name {
		return last.value
	}
	class := c.named[name]
	if class == nil {
		if class = c.linker.Class(name); class == nil {
			panic("the library has no class " + name)
		}
		c.named[name] = class
	}
	last.key, last.value = name, class
	return class
}

// ClassOf implements vm.Compiler.
func (c *classes) ClassOf(v vm.Value) *ir.Class {
	if instance, ok := v.Ref().(*vm.Instance); ok {
		return instance.Class
	}
	typ := c.types[v.Shape()]
	switch {
	case typ == nil:
		panic(fmt.Sprintf("no library class is registered for %T", v.Ref()))
	case typ.Variant != nil:
		return c.Class(typ.Variant(v))
	case typ.class == nil:
		typ.class = c.Class(typ.Class)
	}
	return typ.class
}

// recent remembers lookups by name. Go code asks by constants, so the address of a name is hash enough.
type recent[K comparable, V any] [128]remembered[K, V]

type remembered[K comparable, V any] struct {
	key   K
	value V
}

func (r *recent[K, V]) at(name string) *remembered[K, V] {
	return &r[uintptr(unsafe.Pointer(unsafe.StringData(name)))%uintptr(len(r))]
}
