package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// A glimpse stops at this many characters of a string, parts of a value, and levels of nesting.
const (
	glimpseLength = 60
	glimpseParts  = 4
	glimpseDepth  = 3
)

// Glimpse shows a value briefly. Unlike toString it runs none of the program's code, so it cannot change a run.
func Glimpse(t *vm.Thread, v vm.Value) string { return glimpse(t, v, glimpseDepth) }

func glimpse(t *vm.Thread, v vm.Value, depth int) string {
	if text, ok := vm.AsString(v); ok {
		return `"` + Clip(vm.Printable(text), glimpseLength) + `"`
	}
	switch ref := v.Ref().(type) {
	case nil:
		if v.Is(rt.KindChar) {
			return strconv.QuoteRune(rune(v.Int()))
		}
		return v.String()
	case *rt.Fiber:
		return nameOf(ref)
	case *rt.Exit:
		return "an Exit"
	case *vm.Tuple:
		return glimpseAll(t, "", ref.Items, depth)
	case interface{ Case() (string, []vm.Value) }:
		name, parts := ref.Case()
		return glimpseAll(t, name, parts, depth)
	case *vm.Instance:
		if ref.Class.SimpleName == "Assertion" && t.IsInstance(v, "zio.test.TestFailure") {
			return "an assertion that does not hold"
		}
		if name, parts, ok := takeApart(t, ref); ok {
			return glimpseAll(t, name, parts, depth)
		}
	case vm.Iterable:
		// Other collections may be lazy.
		for _, class := range [...]string{"scala.collection.immutable.List", "scala.collection.immutable.Vector", "zio.Chunk"} {
			if t.IsInstance(v, class) {
				return glimpseAll(t, t.Class(class).SimpleName, firstItems(t, ref.Iterator()), depth)
			}
		}
	}
	return t.Describe(v)
}

// takeApart returns the name and the parts of a case class, an object or an exception.
func takeApart(t *vm.Thread, instance *vm.Instance) (name string, parts []vm.Value, ok bool) {
	class := instance.Class
	throwable := t.IsInstance(rt.Of(instance), "java.lang.Throwable")
	for i, field := range class.Fields {
		isMessage := throwable && !class.IsCase && field.Name == "throwableMessage" && !instance.Fields[i].IsNull()
		if isMessage || slices.Contains(class.Product, field) {
			parts = append(parts, instance.Fields[i])
		}
	}
	return strings.TrimSuffix(class.SimpleName, "$"), parts, class.IsCase || class.IsObject || throwable
}

func firstItems(t *vm.Thread, items vm.Iterator) []vm.Value {
	first := []vm.Value{}
	for item, ok := items.Next(t); ok && len(first) <= glimpseParts; item, ok = items.Next(t) {
		first = append(first, item)
	}
	return first
}

func glimpseAll(t *vm.Thread, name string, parts []vm.Value, depth int) string {
	if parts == nil && name != "" {
		return name
	}
	var texts []string
	for i, part := range parts {
		if i == glimpseParts || depth == 0 {
			texts = append(texts, "…")
			break
		}
		texts = append(texts, glimpse(t, part, depth-1))
	}
	return name + "(" + Clip(strings.Join(texts, ","), 2*glimpseLength) + ")"
}

// Clip shortens text to a number of characters, and marks that it did.
func Clip(text string, length int) string {
	if start := fmt.Sprintf("%.*s", length, text); len(start) < len(text) {
		return start + "…"
	}
	return text
}
