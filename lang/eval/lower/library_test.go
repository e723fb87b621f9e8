package lower

import (
	"io/fs"
	"slices"
	"testing"

	"zrepl/lang/check"
	"zrepl/lang/library"
	"zrepl/lang/types"
)

// TestLibraryLowers lowers the whole library, which a program never does, and pairs its natives with Go's.
func TestLibraryLowers(t *testing.T) {
	t.Parallel()
	var sources []fs.FS
	for _, module := range library.Modules() {
		sources = append(sources, module.Sources)
	}
	checker := check.New(sources, nil)
	l, declared := New(checker, library.Modules()), map[string]bool{}
	var visit func(sym *types.Symbol)
	visit = func(sym *types.Symbol) {
		if sym.IsTemplate() {
			for _, member := range slices.Concat(sym.Declared().Symbols, sym.Constructors()) {
				visit(member)
			}
		}
		if sym.Kind == types.Class || sym.Kind == types.Object {
			l.defineClass(sym)
		}
		if sym.Has(types.Native) && sym.Kind != types.Class {
			key := checker.NativeKey(sym)
			if declared[key] = true; !l.function(sym).IsNative() && needsNative(sym) {
				t.Errorf("%s: no module has the native %s", sym.Span, key)
			}
		}
	}
	visit(checker.Types().Any.Sym.Owner.Owner)
	lowered := 0
	for lowered < len(l.functions) { // Lowering a body makes the functions of its local definitions.
		lowered = len(l.functions)
		for _, fn := range l.functions {
			fn.Body()
		}
	}
	for _, module := range library.Modules() {
		for key := range module.Natives {
			if !declared[key] {
				t.Errorf("nothing in the library is declared as the native %s", key)
			}
		}
	}
}

// needsNative reports false for the parts of a native class that nobody asked for, such as a trait's constructor.
func needsNative(sym *types.Symbol) bool {
	if sym.Kind == types.Constructor && sym == sym.Owner.Constructors()[0] {
		return sym.Owner.Kind == types.Class && sym.Owner.Has(types.Case)
	}
	return !sym.Has(types.Parameter) || !sym.Has(types.Private) && !sym.Owner.Has(types.TupleClass)
}
