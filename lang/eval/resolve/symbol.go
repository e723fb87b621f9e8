package resolve

import (
	"slices"

	"zrepl/lang/eval/index"
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

type symbolKind uint8

const (
	valSymbol symbolKind = iota // also a parameter or a pattern's variable
	varSymbol
	lazySymbol
	methodSymbol
	constructorSymbol
	objectSymbol
	packageSymbol
	exportSymbol // names both a term and a type
	classSymbol
	aliasSymbol // also an abstract type
	typeParamSymbol
)

// namespace tells terms from types, which may share a name.
type namespace bool

const (
	terms namespace = false
	types namespace = true
)

type key struct {
	name  string
	space namespace
}

// progress guards what is worked out on demand against cycles.
type progress uint8

const (
	pending progress = iota
	started
	finished
)

// symbol is anything that has a name. Most of it is filled in on demand, so that the library costs only what a
// program uses, and so that definitions can be resolved in the order in which their types are needed.
type symbol struct {
	name     string
	kind     symbolKind
	flags    ast.Flags
	span     source.Span
	scope    *scope // in which it is written
	owner    *class // nil for a local or top-level name
	class    *class // that it defines: a class, object or package
	position int    // see context

	static      bool // there is one per run, not one per instance or call
	byName      bool
	isExtension bool
	isGiven     bool
	isWritten   bool // its type is not inferred
	isParameter bool // of a class, which makes it a field that the constructor fills

	entry      *index.Entry   // of a library definition
	node       ast.Node       // see Resolver.syntax
	extension  *ast.Extension // that holds the method
	binding    *binding       // the val statement that defines it
	shortcut   shortcut       // the meaning of a method that the compiler would have written
	file       *fileVals      // of a definition that is outside any object
	export     *importClause
	synthesize func() // gives a symbol that nobody wrote its signature and type

	typ       *typ // of a value; the meaning of an alias; the upper bound of a type parameter
	typing    progress
	lowering  progress
	signature *signature
	params    []*symbol // of an alias

	function *ir.Function // a method's, or the one that initialises a lazy val or object
	variable *ir.Var
	field    *ir.Field
	global   *ir.Global
}

// shortcut builds what a call of a synthetic method stands for.
type shortcut func(site rt.Site, receiver ir.Expr, args []ir.Expr) ir.Expr

func (sym *symbol) has(flags ast.Flags) bool { return sym.flags&flags != 0 }

func (sym *symbol) in(space namespace) bool {
	return sym.kind == exportSymbol || namespace(sym.kind >= classSymbol) == space
}

func (sym *symbol) isMethod() bool { return sym.kind == methodSymbol || sym.kind == constructorSymbol }

func (sym *symbol) isStrict() bool { return sym.kind == valSymbol || sym.kind == varSymbol }

func (sym *symbol) isLocal() bool { return sym.owner == nil && !sym.static }

func (sym *symbol) takesReceiver() bool { return sym.owner != nil && !sym.static }

// isImplicit reports whether the symbol can take part in a call without being named there.
func (sym *symbol) isImplicit() bool { return sym.isExtension || sym.has(ast.Implicit) }

func (sym *symbol) isAbstract() bool {
	if sym.entry != nil {
		return sym.kind <= methodSymbol && !sym.entry.HasBody()
	}
	switch node := sym.node.(type) {
	case *ast.DefDef:
		return node.Body == nil
	case *ast.ValDef:
		return node.Value == nil && !node.Default
	}
	return sym.kind == methodSymbol && sym.has(ast.Abstract)
}

// path returns the name with its owner, as in zio.ZIO#timeout.
func (sym *symbol) path() string {
	switch {
	case sym.owner == nil || sym.owner.path == "":
		return sym.name
	case sym.owner.isModule():
		return sym.owner.path + "." + sym.name
	}
	return sym.owner.path + "#" + sym.name
}

// keyword returns the word that defines such a symbol.
func (sym *symbol) keyword() string {
	if sym.kind == classSymbol {
		return [...]string{ast.Class: "class", ast.Trait: "trait", ast.Enum: "enum", ast.EnumCase: "class"}[sym.class.kind]
	}
	return [...]string{
		valSymbol: "val", varSymbol: "var", lazySymbol: "lazy val", methodSymbol: "def", constructorSymbol: "def",
		objectSymbol: "object", packageSymbol: "package", exportSymbol: "object", aliasSymbol: "type", typeParamSymbol: "type",
	}[sym.kind]
}

// table holds the symbols of one block, parameter list, class or package.
type table struct {
	symbols []*symbol
	// Both count symbols from 1, and are nil while a search of symbols is as quick.
	byName    map[string]int32 // the last symbol with each name
	namesakes []int32          // for each symbol, the one before it with its name

	stretches []*stretch // that list its names
}

const smallTable = 8

func (t *table) add(sym *symbol) {
	for _, st := range t.stretches {
		st.names = nil
	}
	t.symbols, t.stretches = append(t.symbols, sym), nil
	switch {
	case t.byName != nil:
		t.file(len(t.symbols) - 1)
	case len(t.symbols) > smallTable:
		t.byName = make(map[string]int32, cap(t.symbols))
		t.namesakes = make([]int32, 0, cap(t.symbols))
		for at := range t.symbols {
			t.file(at)
		}
	}
}

func (t *table) file(at int) {
	name := t.symbols[at].name
	t.namesakes = append(t.namesakes, t.byName[name])
	t.byName[name] = int32(at + 1)
}

// truncate keeps only the first size symbols.
func (t *table) truncate(size int) {
	for at := len(t.namesakes) - 1; at >= size; at-- {
		t.byName[t.symbols[at].name], t.namesakes = t.namesakes[at], t.namesakes[:at]
	}
	t.symbols = t.symbols[:size]
}

func (t *table) lookup(name string, space namespace) []*symbol {
	if t.byName == nil {
		return filter(t.symbols, func(sym *symbol) bool { return sym.name == name && sym.in(space) })
	}
	var found []*symbol
	for n := t.byName[name]; n > 0; n = t.namesakes[n-1] {
		if sym := t.symbols[n-1]; sym.in(space) {
			found = append(found, sym)
		}
	}
	slices.Reverse(found)
	return found
}

func filter[T any](items []T, wanted func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// keep is filter for a slice that the caller owns, whose memory it uses again.
func keep[T any](items []T, wanted func(T) bool) []T {
	if items = slices.DeleteFunc(items, func(item T) bool { return !wanted(item) }); len(items) > 0 {
		return items
	}
	return nil
}

// prefer returns the items that pass, or all of them if none does.
func prefer[T any](items []T, pass func(T) bool) []T {
	if passed := filter(items, pass); passed != nil {
		return passed
	}
	return items
}

func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
