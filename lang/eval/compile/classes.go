package compile

import (
	"fmt"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// classes finds the class of a value.
type classes struct {
	linker ir.Linker
	types  map[uintptr]*goType
	named  map[string]*ir.Class
}

type goType struct {
	vm.Type
	class *ir.Class
}

func newClasses(linker ir.Linker, types []vm.Type) classes {
	c := classes{linker, map[uintptr]*goType{}, map[string]*ir.Class{}}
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
	class := c.named[name]
	if class == nil {
		if class = c.linker.Class(name); class == nil {
			panic("the library has no class " + name)
		}
		c.named[name] = class
	}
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

// guard recognises the values of one class, without looking the class up. The zero guard admits nothing.
type guard struct {
	shape   uintptr
	class   *ir.Class
	exact   bool // the shape says it all
	variant func(vm.Value) string
}

func (c *classes) guardFor(v vm.Value) guard {
	g := guard{shape: v.Shape(), class: c.ClassOf(v)}
	if typ := c.types[g.shape]; typ != nil {
		g.variant, g.exact = typ.Variant, typ.Variant == nil
	}
	return g
}

// surelyAdmits is the part of admits that is small enough for Go to inline.
func (g *guard) surelyAdmits(v vm.Value) bool { return v.Shape() == g.shape && g.exact }

func (g *guard) admits(v vm.Value) bool {
	if v.Shape() != g.shape {
		return false
	}
	if instance, ok := v.Ref().(*vm.Instance); ok {
		return instance.Class == g.class
	}
	return g.exact || g.variant != nil && g.variant(v) == g.class.Name
}

// byClass remembers something for each class of value that one place in the code has met.
type byClass[T any] struct {
	first  classEntry[T]
	others []*classEntry[T]
	rare   map[*ir.Class]*T
}

type classEntry[T any] struct {
	guard
	item T
}

// maxGuards is how many guards are worth trying before a lookup in a map.
const maxGuards = 6

// lookUp returns the item for the class of v if that is among the first few met, and otherwise nil.
func (b *byClass[T]) lookUp(v vm.Value) *T {
	if b.first.admits(v) {
		return &b.first.item
	}
	for _, other := range b.others {
		if other.admits(v) {
			return &other.item
		}
	}
	return nil
}

// find returns the item for the class of v, which it creates if the class is new.
func (b *byClass[T]) find(c *classes, v vm.Value, create func(*ir.Class) T) *T {
	if item := b.lookUp(v); item != nil {
		return item
	}
	g := c.guardFor(v)
	if item := b.rare[g.class]; item != nil {
		return item
	}
	entry := &classEntry[T]{g, create(g.class)}
	switch {
	case b.first.class == nil:
		b.first = *entry
	case len(b.others) < maxGuards:
		b.others = append(b.others, entry)
	case b.rare == nil:
		b.rare = map[*ir.Class]*T{g.class: &entry.item}
	default:
		b.rare[g.class] = &entry.item
	}
	return &entry.item
}
