package core

import (
	"strconv"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// runtimeClass is a java.lang.Class.
type runtimeClass struct {
	class *ir.Class
	// written marks a class that comes from a written type, where Int is the JVM's int and not its Integer.
	written bool
	// size tells apart the tuples, which share one class.
	size int
}

// jvmNames gives the boxed and the primitive name of the classes that the JVM knows by other names than Scala's.
func jvmNames(class string) (boxed, primitive string) {
	switch simple := strings.TrimPrefix(class, "scala."); class {
	case "scala.Any", "scala.AnyRef", "scala.AnyVal":
		return "java.lang.Object", "java.lang.Object"
	case "scala.Unit":
		return "scala.runtime.BoxedUnit", "void"
	case "scala.Int":
		return "java.lang.Integer", "int"
	case "scala.Char":
		return "java.lang.Character", "char"
	case "scala.Boolean", "scala.Byte", "scala.Short", "scala.Long", "scala.Float", "scala.Double":
		return "java.lang." + simple, strings.ToLower(simple)
	}
	return "", ""
}

func classOfValue(t *vm.Thread, v Value) *runtimeClass {
	class := &runtimeClass{class: t.ClassOf(v)}
	if tuple, ok := v.Ref().(*vm.Tuple); ok {
		class.size = len(tuple.Items)
	}
	return class
}

// ClassName returns the name that the JVM gives the class of v, such as java.lang.Integer.
func ClassName(t *vm.Thread, v Value) string { return classOfValue(t, v).name() }

// Original implements vm.StandIn.
func (c *runtimeClass) Original() Value { return rt.Of(c.class) }

func (c *runtimeClass) name() string {
	switch boxed, primitive := jvmNames(c.class.Name); {
	case c.size > 0:
		return "scala.Tuple" + strconv.Itoa(c.size)
	case boxed == "":
		return c.class.BinaryName
	case c.written:
		return primitive
	default:
		return boxed
	}
}

func (c *runtimeClass) boxedName() string {
	return (&runtimeClass{class: c.class, size: c.size}).name()
}

// isSame goes by name where a written class, such as Integer or Tuple2, is not the one that its values have.
func (c *runtimeClass) isSame(other *runtimeClass) bool {
	if c.class == other.class {
		return c.size == other.size
	}
	return c.class.BinaryName != other.class.BinaryName && c.boxedName() == other.boxedName()
}

func (c *runtimeClass) simpleName() string {
	name := c.name()
	switch {
	case name != c.class.BinaryName:
		return name[strings.LastIndexByte(name, '.')+1:]
	case strings.Contains(name, "$$anon"):
		return ""
	case c.class.IsObject:
		return strings.TrimSuffix(c.class.SimpleName, "$") + "$"
	}
	return c.class.SimpleName
}

func (c *runtimeClass) isPrimitive() bool {
	boxed, primitive := jvmNames(c.class.Name)
	return c.written && boxed != primitive
}

func showTag(tag *vm.Tag) string {
	switch {
	case tag == nil:
		return "?"
	case tag.Class == nil:
		return showTags(tag.Parts, " & ")
	case len(tag.Args) == 0:
		return tag.Class.SimpleName
	}
	return tag.Class.SimpleName + "[" + showTags(tag.Args, ",") + "]"
}

func showTags(tags []*vm.Tag, separator string) string {
	names := make([]string, len(tags))
	for i, tag := range tags {
		names[i] = showTag(tag)
	}
	return strings.Join(names, separator)
}

func addClasses(natives vm.Natives) {
	class := func(t *vm.Thread, v Value) *runtimeClass { return vm.As[*runtimeClass](t, v, "a Class") }
	natives["scala.Any#getClass"] = func(t *vm.Thread, v Value) Value { return rt.Of(classOfValue(t, v)) }
	Define(natives, "java.lang.Class#", vm.Natives{
		"getName":       func(t *vm.Thread, c Value) Value { return vm.String(class(t, c).name()) },
		"getSimpleName": func(t *vm.Thread, c Value) Value { return vm.String(class(t, c).simpleName()) },
		"isPrimitive":   func(t *vm.Thread, c Value) Value { return rt.Bool(class(t, c).isPrimitive()) },
		"isAssignableFrom": func(t *vm.Thread, c, other Value) Value {
			above, below := class(t, c), class(t, other)
			return rt.Bool(below.class.Extends(above.class) || above.isSame(below) || above.name() == "java.lang.Object")
		},
		"equals": func(t *vm.Thread, c, other Value) Value {
			that, ok := other.Ref().(*runtimeClass)
			return rt.Bool(ok && that.isSame(class(t, c)))
		},
		"hashCode": func(t *vm.Thread, c Value) Value { return rt.Int(int(t.Hash(vm.String(class(t, c).boxedName())))) },
	})
	Define(natives, "scala.reflect.ClassTag#", vm.Natives{
		"runtimeClass": func(_ *vm.Thread, v Value) Value {
			tag := v.Ref().(*vm.Tag)
			for tag.Class == nil {
				tag = tag.Parts[0]
			}
			return rt.Of(&runtimeClass{class: tag.Class, written: true})
		},
		"typeName": func(_ *vm.Thread, v Value) Value { return vm.String(showTag(v.Ref().(*vm.Tag))) },
	})
	natives["scala.reflect.ClassTag.apply"] = func(t *vm.Thread, c Value) Value {
		return rt.Of(&vm.Tag{Class: class(t, c).class})
	}
	natives["scala.reflect.ClassTag.applied"] = func(t *vm.Thread, constructor, args Value) Value {
		var parts []*vm.Tag
		for _, arg := range t.Items(args) {
			known, _ := arg.Ref().(*vm.Tag)
			parts = append(parts, known)
		}
		generic := constructor.Ref().(*vm.Tag)
		if generic.Class == nil {
			return rt.Of(&vm.Tag{Alias: generic.Alias, Parts: parts})
		}
		return rt.Of(&vm.Tag{Class: generic.Class, Alias: generic.Alias, Args: parts, Bases: generic.Bases})
	}
}
