package resolve

import (
	"slices"
	"testing"

	"zrepl/lang/eval/library"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

func TestEveryLibraryMemberResolves(t *testing.T) {
	t.Parallel()
	for _, problem := range New(library.Modules(), nil).checkLibrary() {
		t.Error(problem)
	}
}

// checkLibrary resolves the whole library, which a program never does, and returns its faults.
func (r *Resolver) checkLibrary() []*source.Diagnostic {
	r.pass = &pass{}
	defer func() { r.pass = nil }()
	r.checkMembers(r.root)
	return r.pass.sorted()
}

func (r *Resolver) checkMembers(c *class) {
	if r.declarations(c); !c.isPackage() {
		r.layout(c)
	}
	members := c.declared.symbols
	if !c.native || c.kind == ast.Class && len(c.parameters) > 0 {
		members = slices.Concat(members, c.constructors)
	}
	for _, sym := range members {
		switch {
		case sym.class != nil:
			r.checkMembers(sym.class)
		case sym.kind == exportSymbol:
			if !r.libraryExport(sym, terms).found() && !r.libraryExport(sym, types).found() {
				r.report(source.Errorf(sym.span, "nothing is called `%s`", sym.entry.Target))
			}
		case sym.kind == aliasSymbol:
			r.boundOf(sym)
		case sym.isMethod() || sym.kind == lazySymbol:
			r.checkCode(sym)
		}
	}
}

func (r *Resolver) checkCode(sym *symbol) {
	r.defineCode(sym)
	fn := r.functionOf(sym)
	optional := sym.entry == nil && (sym.has(ast.Private) || sym.kind == constructorSymbol && !sym.owner.IsCase)
	if r.hasNativeBody(sym) && fn.Native == nil && !optional {
		r.report(source.Errorf(sym.span, "no module has the native `%s`", nativeKey(sym)))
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
