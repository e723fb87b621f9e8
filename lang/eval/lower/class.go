package lower

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/slice"
	"zrepl/lang/types"
)

// class is what has been lowered of a class, trait or object.
type class struct {
	self      *ir.Var   // the receiver of all its methods, so that a nested class can capture it
	layout    *ir.Class // see Lowerer.layout
	allocator *ir.Function
	instance  ir.Expr // of a static object
	defined   bool

	runsCode, knowsIfRunsCode bool
}

func (l *Lowerer) class(sym *types.Symbol) *class {
	c := l.classes[sym]
	if c == nil {
		c = &class{self: &ir.Var{Name: "this"}}
		l.classes[sym] = c
	}
	return c
}

func (l *Lowerer) self(class *types.Symbol) *ir.Var { return l.class(class).self }

// this returns the instance of a template, within it.
func (l *Lowerer) this(class *types.Symbol) ir.Expr {
	if isStaticObject(class) {
		return l.staticObject(class)
	}
	return local(l.self(class))
}

// Class implements ir.Linker.
func (l *Lowerer) Class(name string) *ir.Class {
	if sym := l.libraryClass(name); sym != nil {
		return l.layout(sym)
	}
	return nil
}

// libraryClass returns the class that has a name, as ir.Class spells it, or nil.
func (l *Lowerer) libraryClass(name string) *types.Symbol {
	if sym := l.named[name]; sym != nil {
		return sym
	}
	path, isObject := strings.CutSuffix(name, "$")
	for _, sym := range l.program.Lookup(path, types.Namespace(!isObject)) {
		if sym.Kind == types.Alias {
			sym = l.types.ClassOf(sym.Type())
		}
		if sym != nil && sym.IsTemplate() {
			l.named[name] = sym
			return sym
		}
	}
	return nil
}

// erasure returns the class that the values of another have when the program runs.
func (l *Lowerer) erasure(class *types.Symbol) *types.Symbol {
	switch {
	case class.Has(types.FunctionClass), isPartialFunction(class):
		return l.libraryClass(functionClass)
	case class.Has(types.TupleClass):
		return l.libraryClass(tupleClass)
	case class == l.types.AnyRef.Sym, class == l.types.AnyVal.Sym, class.Has(types.Structural):
		return l.types.Any.Sym
	case class.Has(types.Native) && class.Owner.Name == "lang":
		return l.unboxed(class)
	}
	return class
}

// unboxed returns the primitive for one of Java's boxes, and any other class as it is.
func (l *Lowerer) unboxed(class *types.Symbol) *types.Symbol {
	switch class.Name {
	case "Integer":
		return l.libraryClass("scala.Int")
	case "Character":
		return l.libraryClass("scala.Char")
	case "Boolean", "Byte", "Short", "Long", "Float", "Double":
		return l.libraryClass("scala." + class.Name)
	}
	return class
}

func isPartialFunction(class *types.Symbol) bool {
	return class.Name == "PartialFunction" && class.Has(types.Library)
}

// layout returns what running code knows of a class.
func (l *Lowerer) layout(sym *types.Symbol) *ir.Class {
	c := l.class(sym)
	if c.layout != nil {
		return c.layout
	}
	class := &ir.Class{
		Name: pathOf(sym), SimpleName: sym.Name, BinaryName: binaryName(sym),
		IsCase: sym.Has(types.Case), IsObject: sym.Kind == types.Object,
		Variances: slice.Map(sym.TypeParams(), (*types.Symbol).Variance),
	}
	if class.IsObject {
		class.Name += "$"
	}
	c.layout, l.symbols[class] = class, sym
	ancestors := sym.Linearization()
	class.Ancestors = slice.Map(ancestors, l.layout)
	for _, ancestor := range slices.Backward(ancestors) {
		if !sym.Has(types.Native) && !ancestor.Has(types.Native) {
			class.Fields = append(class.Fields, l.ownFields(ancestor)...)
		}
	}
	// A class that extends a case class is a product of the same fields.
	if at := slices.IndexFunc(ancestors, func(a *types.Symbol) bool { return a.Has(types.Case) }); at >= 0 && ancestors[at].Kind == types.Class {
		class.Product = slice.Map(ancestors[at].Fields(), l.field)
	}
	if !sym.Has(types.Static) {
		l.defineClass(sym) // An instance holds what any of its methods captures.
	}
	return class
}

func (l *Lowerer) ownFields(class *types.Symbol) (fields []*ir.Field) {
	if isStaticObject(class) {
		return nil
	}
	for _, member := range class.Declared().Symbols {
		if (member.IsValue() || member.Kind == types.Object) && !member.Has(types.Static|types.Abstract|types.Native|types.Erased) {
			fields = append(fields, l.field(member))
		}
	}
	return fields
}

// namedAfter returns the template or package whose name comes before that of a class, or nil.
func namedAfter(class *types.Symbol) *types.Symbol {
	outer := class.Enclosing
	if outer == nil {
		outer = class.Owner
	}
	for class.Has(types.Anonymous) && outer != nil && outer.Kind != types.Package && outer.Enclosing != nil && outer.Enclosing.Kind != types.Package {
		outer = outer.Enclosing
	}
	if outer == nil || outer.Name == "" {
		return nil
	}
	return outer
}

// pathOf returns the name of a template with those around it, even if it is local.
func pathOf(class *types.Symbol) string { return qualified(namedAfter(class), class.Name) }

func qualified(outer *types.Symbol, name string) string {
	if outer == nil || outer.Name == "" {
		return name
	}
	return pathOf(outer) + "." + name
}

// binaryName returns the name that the JVM has for a class.
func binaryName(class *types.Symbol) string {
	name := class.Name
	switch outer := namedAfter(class); {
	case outer == nil:
	case outer.Kind == types.Package:
		name = pathOf(class)
	case outer.Kind == types.Object:
		name = binaryName(outer) + name
	default:
		name = binaryName(outer) + "$" + name
	}
	switch isLocal := class.IsLocal() && !class.Has(types.Anonymous); {
	case class.Kind == types.Object && isLocal:
		return name + "$2$"
	case class.Kind == types.Object:
		return name + "$"
	case isLocal:
		return name + "$1"
	}
	return name
}
