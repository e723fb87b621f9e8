package layer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	rt "zrepl/runtime"
)

func tagNatives() vm.Natives {
	const prefix = "izumi.reflect.macrortti.LightTypeTag."
	held := func(t *vm.Thread, v Value) *vm.Tag { return vm.As[*vm.Tag](t, v, "a Tag") }
	return vm.Natives{
		prefix + "show": func(t *vm.Thread, tag, inFull, asScala Value) Value {
			return vm.String(tagStyle{inFull.Bool(), asScala.Bool()}.show(held(t, tag)))
		},
		prefix + "argumentsOf": func(t *vm.Thread, tag Value) Value {
			var args []Value
			for _, arg := range held(t, tag).Args {
				args = append(args, rt.Of(cmp.Or(arg, new(vm.Tag))))
			}
			return collection.List(args)
		},
		prefix + "bare": func(t *vm.Thread, tag Value) Value {
			return rt.Of(&vm.Tag{Class: held(t, tag).Class, Parts: held(t, tag).Parts, Alias: aliasOf(held(t, tag))})
		},
		prefix + "conforms": func(t *vm.Thread, below, above Value) Value {
			return rt.Bool(isSubtype(held(t, below), held(t, above)))
		},
	}
}

// tagStyle is one of the ways in which izumi-reflect writes a type.
type tagStyle struct{ inFull, asScala bool }

func (s tagStyle) show(tag *vm.Tag) string {
	var items []string
	switch {
	case tag == nil || tag.Class == nil && tag.Parts == nil:
		return "?"
	case tag.Class == nil:
		for _, part := range tag.Parts {
			items = append(items, s.show(part))
		}
		return "{" + strings.Join(items, " & ") + "}"
	case len(tag.Args) == 0:
		return s.name(tag)
	}
	for i, arg := range tag.Args {
		sign := [...]string{"-", "=", "+"}[1+varianceOf(tag, i)]
		if s.asScala && sign == "=" {
			sign = ""
		}
		items = append(items, sign+s.show(arg))
	}
	return s.name(tag) + "[" + strings.Join(items, ",") + "]"
}

// aliasOf returns the name of a type if its class does not say it: all functions share one, and so do all tuples.
func aliasOf(tag *vm.Tag) string {
	switch count := len(tag.Args); {
	case count > 0 && tag.Class.Name == "scala.Function":
		return tag.Class.Name + strconv.Itoa(count-1)
	case count > 0 && tag.Class.Name == "scala.Tuple":
		return tag.Class.Name + strconv.Itoa(count)
	}
	return tag.Alias
}

func (s tagStyle) name(tag *vm.Tag) string {
	name := strings.TrimSuffix(tag.Class.BinaryName, "$")
	if tag.Class.Name == "scala."+tag.Class.SimpleName {
		name = tag.Class.Name // The JVM has other names for Int and Any.
	}
	name = cmp.Or(aliasOf(tag), name)
	if !s.inFull {
		name = name[strings.LastIndexByte(name, '.')+1:]
	}
	if s.asScala {
		return strings.ReplaceAll(name, "$", ".")
	}
	return strings.ReplaceAll(name, "$", "::")
}

func varianceOf(tag *vm.Tag, parameter int) int {
	switch {
	case tag.Class.Name == "scala.Function" && parameter < len(tag.Args)-1:
		return -1
	case parameter < len(tag.Class.Variances):
		return tag.Class.Variances[parameter]
	}
	return 1 // a function's result, or a part of a tuple
}

// isSubtype takes an argument that is not known to fit.
func isSubtype(below, above *vm.Tag) bool {
	switch {
	case below == nil || tagOf(rt.Of(above)) == nil || below.Class != nil && below.Class.Name == "scala.Nothing":
		return true
	case above.Class == nil:
		return !slices.ContainsFunc(above.Parts, func(part *vm.Tag) bool { return !isSubtype(below, part) })
	case below.Class == nil:
		return slices.ContainsFunc(below.Parts, func(part *vm.Tag) bool { return isSubtype(part, above) })
	case !below.Class.Extends(above.Class) || above.Alias != "" && above.Alias != below.Alias:
		return false
	}
	if i := slices.IndexFunc(below.Bases, func(base *vm.Tag) bool { return base.Class == above.Class }); i >= 0 {
		below = below.Bases[i]
	}
	for i := 0; len(below.Args) == len(above.Args) && i < len(above.Args); i++ {
		variance := varianceOf(above, i)
		if variance >= 0 && !isSubtype(below.Args[i], above.Args[i]) || variance <= 0 && !isSubtype(above.Args[i], below.Args[i]) {
			return false
		}
	}
	return true
}
