package layer

import (
	"iter"
	"slices"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// fit says whether a service has a wanted type. Types are not always known, so the answer can be uncertain.
// Throughout this package a nil *vm.Tag is an unknown type.
type fit uint8

const (
	noFit fit = iota
	possibleFit
	certainFit
)

// tagOf returns the type that a Tag parameter holds, or nil if that says nothing.
func tagOf(v Value) *vm.Tag {
	tag, _ := v.Ref().(*vm.Tag)
	if tag == nil || len(tag.Parts) == 0 && (tag.Class == nil || tag.Class.Name == "scala.Any") {
		return nil
	}
	return tag
}

// partsOf ranges over the known operands of an intersection, or else the type alone if it is known.
func partsOf(tag *vm.Tag) iter.Seq[*vm.Tag] {
	return func(yield func(*vm.Tag) bool) { visitParts(tag, yield) }
}

func visitParts(tag *vm.Tag, yield func(*vm.Tag) bool) bool {
	switch {
	case tagOf(rt.Of(tag)) == nil:
		return true
	case tag.Class != nil:
		return yield(tag)
	}
	for _, part := range tag.Parts {
		if !visitParts(part, yield) {
			return false
		}
	}
	return true
}

// isKnown reports whether a type has any part.
func isKnown(tag *vm.Tag) bool { return !visitParts(tag, func(*vm.Tag) bool { return false }) }

// fit goes by the service's declared type where that decides, and otherwise by its value.
func (s service) fit(t *vm.Thread, wanted *vm.Tag) fit {
	switch declared := typeFit(s.tag, wanted); {
	case declared == possibleFit && s.tag != nil && s.tag.Alias != "", wanted != nil && wanted.Alias != "":
		return declared
	case declared == possibleFit:
		return valueFit(t, s.value, wanted)
	case declared == noFit && (wanted.Class == nil || s.tag.Class != wanted.Class):
		return min(possibleFit, valueFit(t, s.value, wanted))
	default:
		return declared
	}
}

func typeFit(declared, wanted *vm.Tag) fit {
	result := certainFit
	for part := range partsOf(wanted) {
		if !isKnown(declared) {
			return possibleFit
		}
		best := noFit
		for candidate := range partsOf(declared) {
			best = max(best, classFit(candidate, part))
		}
		result = min(result, best)
	}
	return result
}

func classFit(declared, wanted *vm.Tag) fit {
	for _, base := range declared.Bases {
		if base.Class == wanted.Class {
			declared = base
		}
	}
	switch {
	case !declared.Class.Extends(wanted.Class), wanted.Alias != "" && wanted.Alias != declared.Alias:
		return noFit
	case wanted.Alias != declared.Alias: // It may be bounded by the class.
		return possibleFit
	case len(wanted.Args) == 0:
		return certainFit
	case len(declared.Args) != len(wanted.Args):
		return possibleFit
	}
	result := certainFit
	for i, arg := range wanted.Args {
		result = min(result, typeFit(declared.Args[i], arg))
	}
	if declared.Class != wanted.Class { // A subclass may give its parent other arguments than its own.
		return max(result, possibleFit)
	}
	return result
}

// valueFit tells Ref[Int] from Ref[String] by looking inside.
func valueFit(t *vm.Thread, value Value, wanted *vm.Tag) fit {
	result := certainFit
	for part := range partsOf(wanted) {
		if value.IsNull() || !t.ClassOf(value).Extends(part.Class) {
			return noFit
		}
		if !slices.ContainsFunc(part.Args, isKnown) {
			continue
		}
		switch content, ok := sample(t, value); {
		case !ok:
			result = possibleFit
		case len(part.Args) == 1:
			result = min(result, valueFit(t, content, part.Args[0]))
		default:
			result = min(result, entryFit(t, content, part.Args))
		}
	}
	return result
}

// entryFit compares an entry of a map with the map's type arguments.
func entryFit(t *vm.Thread, entry Value, args []*vm.Tag) fit {
	pair, ok := entry.Ref().(*vm.Tuple)
	if !ok || len(pair.Items) != len(args) {
		return possibleFit
	}
	result := certainFit
	for i, arg := range args {
		result = min(result, valueFit(t, pair.Items[i], arg))
	}
	return result
}

// sample returns something that a container holds, if that can be had without consuming it.
func sample(t *vm.Thread, container Value) (Value, bool) {
	if ref, ok := container.Ref().(*rt.Ref); ok {
		return ref.Get(t.Fiber), true
	}
	if core.IsOption(container) {
		return core.AsOption(t, container)
	}
	if t.IsInstance(container, "scala.collection.Iterable") {
		return t.Iterate(container).Next(t)
	}
	return Value{}, false
}

// typeName writes a type, naming each class by its simple name.
func typeName(tag *vm.Tag) string {
	parts := slices.Collect(partsOf(tag))
	if parts == nil {
		return "?"
	}
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = part.Class.SimpleName
		if len(part.Args) > 0 {
			names[i] += "[" + strings.Join(typeNames(part.Args), ", ") + "]"
		}
	}
	return strings.Join(names, " & ")
}

func typeNames(tags []*vm.Tag) []string {
	names := make([]string, len(tags))
	for i, tag := range tags {
		names[i] = typeName(tag)
	}
	return names
}
