package resolve

import (
	"zrepl/lang/check/index"
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// symbolKind lists the terms first, with values before methods, and then the types.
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

func (kind symbolKind) namespace() namespace { return kind >= classSymbol }

// key is a name in a namespace.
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
	shortcut   shortcut       // the meaning of a method that scalac would have written
	file       *fileVals      // of a definition that is outside any object
	export     *importClause
	synthesize func() // gives a symbol that nobody wrote its signature and type

	typ       *typ     // of a value; the meaning of an alias; the upper bound of a type parameter
	typing    progress // of typ
	lowering  progress // of its code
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
	return sym.kind == exportSymbol || sym.kind.namespace() == space
}

func (sym *symbol) isMethod() bool { return sym.kind == methodSymbol || sym.kind == constructorSymbol }

// isValue reports whether the symbol is a val, a var or a lazy val.
func (sym *symbol) isValue() bool { return sym.kind <= lazySymbol }

func (sym *symbol) isStrict() bool { return sym.kind == valSymbol || sym.kind == varSymbol }

func (sym *symbol) isLocal() bool { return sym.owner == nil && !sym.static }

func (sym *symbol) takesReceiver() bool { return sym.owner != nil && !sym.static }

// isImplicit reports whether the symbol can take part in a call without being named there.
func (sym *symbol) isImplicit() bool { return sym.isExtension || sym.has(ast.Implicit) }

func (sym *symbol) isAbstract() bool {
	if sym.entry != nil {
		return (sym.isValue() || sym.kind == methodSymbol) && !sym.entry.HasBody()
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
