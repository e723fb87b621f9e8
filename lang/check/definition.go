package check

import (
	"zrepl/lang/check/index"
	"zrepl/lang/parser/ast"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// progress guards what is worked out on demand against cycles.
type progress uint8

const (
	pending progress = iota
	started
	finished
)

// definition is the checker's record of where and how a symbol is written. Most of it is filled in on demand.
type definition struct {
	scope       *scope       // in which it is written; see Checker.scopeOf
	entry       *index.Entry // of a library definition
	node        ast.Node     // see Checker.syntax
	extension   *ast.Extension
	binding     *binding      // the val statement that defines it
	selfOf      *types.Symbol // of a name for `this`: its class
	parameterOf *types.Symbol // of a parameter: its method

	// A symbol that nobody wrote has these in place of a node.
	describe func(sym *types.Symbol)
	generate func(sym *types.Symbol) typed.Expr
	// defaultsFrom is the constructor whose defaults serve the parameters of a synthetic method.
	defaultsFrom *types.Symbol

	inner     *scope // holds the type parameters and parameters
	code      typed.Expr
	assumed   types.Type // see inferRecursively
	isAssumed bool
	isGiven   bool
	checking  progress // of its code
	isWritten bool     // its type is not inferred

	// A def in short form has an instance for each list of argument types.
	instances  []*types.Symbol
	paramTypes map[*ast.Param]types.Type

	*templateDefinition
}

// templateDefinition is the part of a definition that only a class, an object or a package has.
type templateDefinition struct {
	class      *ast.ClassDef  // see Checker.header
	entries    []*index.Entry // of a library class, one for each time that it is opened
	body       *scope
	statements []statement
	exports    []*importClause
	children   []*types.Symbol // of a sealed class, as far as their parents have been read
	this       typed.Expr

	// Of an anonymous class: the type that is expected of it, and the parents that come from that.
	expected        types.Type
	inferredParents []*types.Named

	runsCode         bool         // its own part of construction does something
	hasUnknownParent bool         // so that a member which it lacks is no news
	implicits        *implicitSet // see Checker.implicitMembers
}

// definitionOf returns the definition of a symbol. That of a local value is empty.
func definitionOf(sym *types.Symbol) *definition {
	def, ok := sym.Definition.(*definition)
	if !ok {
		def = &definition{}
		sym.Definition = def
	}
	return def
}

func (def *definition) isPlainParameter() bool {
	param, ok := def.node.(*ast.Param)
	return ok && !param.Val && !param.Var
}

func isImplicit(sym *types.Symbol) bool {
	return sym.Has(types.Implicit|types.Extension) && sym.Kind != types.Class
}

func (c *Checker) newSymbol(kind types.Kind, name *ast.Ident, mods ast.Mods, node ast.Node, s *scope) *types.Symbol {
	sym := &types.Symbol{
		Name: name.Name, Span: name.Span, Kind: kind, Flags: flagsOf(mods) | s.origin(), Owner: s.home().class,
		Completer: c, Definition: &definition{scope: s, node: node},
	}
	if s.static {
		sym.Flags |= types.Static
	}
	return c.noteDefinition(sym)
}

func flagsOf(mods ast.Mods) (flags types.Flags) {
	for _, pair := range [...]struct {
		written ast.Flags
		flag    types.Flags
	}{
		{ast.Abstract, types.Abstract}, {ast.CaseFlag, types.Case}, {ast.Final, types.Final}, {ast.Implicit, types.Implicit},
		{ast.Lazy, types.Lazy}, {ast.Opaque, types.Opaque}, {ast.Override, types.Override}, {ast.Private, types.Private},
		{ast.Protected, types.Protected}, {ast.Qualified, types.Qualified},
		{ast.Sealed, types.Sealed}, {ast.Transparent, types.Transparent},
	} {
		if mods.Has(pair.written) {
			flags |= pair.flag
		}
	}
	return flags
}

// newTemplate makes sym a class, an object or a package.
func (c *Checker) newTemplate(sym *types.Symbol, def *definition, enclosing *types.Symbol) *types.Symbol {
	def.templateDefinition = &templateDefinition{}
	sym.Template, sym.Definition, sym.Completer = &types.Template{Enclosing: enclosing}, def, c
	return sym
}

// keyword returns the word that defines such a symbol.
func keyword(sym *types.Symbol) string {
	switch {
	case sym.Has(types.Enum):
		return "enum"
	case sym.Has(types.Trait):
		return "trait"
	case sym.Kind == types.LazyVal && !sym.Has(types.Lazy):
		return "val"
	}
	return [...]string{
		types.Val: "val", types.Variable: "var", types.LazyVal: "lazy val", types.Method: "def", types.Constructor: "def",
		types.Object: "object", types.Package: "package", types.Export: "object", types.Class: "class",
		types.Alias: "type", types.AbstractType: "type", types.TypeParam: "type",
	}[sym.Kind]
}
