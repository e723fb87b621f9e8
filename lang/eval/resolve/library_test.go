package resolve

import (
	"slices"
	"testing"

	"zrepl/lang/library"
	"zrepl/lang/parser/ast"
)

// libraryCheck resolves the whole library, which a program never does.
type libraryCheck struct {
	*Resolver
	*testing.T
	natives map[string]bool // the keys that the library's source asks for
}

func TestEveryLibraryMemberResolves(t *testing.T) {
	t.Parallel()
	check := libraryCheck{New(library.Modules(), nil), t, map[string]bool{}}
	check.pass = &pass{}
	check.checkMembers(check.root)
	for _, problem := range check.pass.sorted() {
		t.Error(problem)
	}
	for _, module := range check.modules {
		for key := range module.Natives {
			if !check.natives[key] {
				t.Errorf("nothing in the library is declared as the native %s", key)
			}
		}
	}
}

func (r libraryCheck) checkMembers(c *class) {
	members := r.declarations(c).symbols
	if !c.isPackage() {
		r.layout(c)
	}
	if !c.native || c.kind == ast.Class && len(c.parameters) > 0 {
		members = slices.Concat(members, c.constructors)
	}
	if c.native {
		r.natives[c.path+".new"] = true
	}
	for _, sym := range members {
		switch {
		case sym.class != nil:
			r.checkMembers(sym.class)
		case sym.kind == exportSymbol:
			if !r.libraryExport(sym, terms).found() && !r.libraryExport(sym, types).found() {
				r.Errorf("%s: nothing is called %s", sym.span, sym.entry.Target)
			}
		case sym.kind == aliasSymbol:
			r.boundOf(sym)
		case sym.isMethod() || sym.kind == lazySymbol:
			r.checkCode(sym)
		}
	}
}

func (r libraryCheck) checkCode(sym *symbol) {
	r.defineCode(sym)
	fn := r.functionOf(sym)
	if r.hasNativeBody(sym) {
		r.natives[nativeKey(sym)] = true
		optional := sym.entry == nil && (sym.has(ast.Private) || sym.kind == constructorSymbol && !sym.owner.IsCase)
		if fn.Native == nil && !optional {
			r.Errorf("%s: no module has the native %s", sym.span, nativeKey(sym))
		}
	}
	fn.Body()
	if sym.isMethod() {
		for _, p := range sym.signature.params {
			if p.defaultCode != nil {
				p.defaultCode.Body()
			}
		}
	}
}
