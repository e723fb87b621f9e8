package check

import (
	"slices"
	"strings"
	"unicode"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// statement is a statement whose names have been entered, so that any other can refer to them.
type statement struct {
	node    ast.Stmt
	scope   *scope
	symbols []*types.Symbol
	binding *binding
	clause  *importClause
}

// binding is a strict val or var, or a top-level `pattern <- effect`. It may define several names.
type binding struct {
	def      *ast.ValDef
	scope    *scope
	symbols  []*types.Symbol
	checking progress
	code     []typed.Expr // stores the names

	result *types.Symbol // of a `<-`: what the effect gives
	effect typed.Expr
}

// declareAll enters the names of a block or template.
func (c *Checker) declareAll(stmts []ast.Stmt, s *scope) []statement {
	statements := make([]statement, len(stmts))
	for i, node := range stmts {
		statements[i], s = c.declare(node, s)
	}
	return statements
}

// declare enters the names of one statement, and returns the scope for the next.
func (c *Checker) declare(node ast.Stmt, s *scope) (statement, *scope) {
	st := statement{node: node, scope: s}
	switch node := node.(type) {
	case *ast.Import:
		if st.clause = newClause(node, s); node.Export && s.home().class != nil {
			c.addExport(s.home().class, st.clause)
			return st, s
		}
		return st, s.importing(st.clause)
	case *ast.ValDef:
		c.declareVal(&st, node)
	case *ast.Bind:
		c.declareStrict(&st, &ast.ValDef{Loc: node.Loc, Pattern: node.Pattern, Value: node.Value})
		st.binding.result = s.temporary("result", node.Span, nil)
	case *ast.DefDef:
		c.declareMethod(&st, node, nil)
	case *ast.Extension:
		for _, method := range node.Methods {
			c.declareMethod(&st, method, node)
		}
	case *ast.GivenDef:
		given, _ := c.declare(givenAsDefinition(node), s)
		definitionOf(given.symbols[0]).isGiven = true
		return given, s
	case *ast.TypeDef:
		kind := types.Alias
		if node.Type == nil {
			kind = types.AbstractType
		}
		c.enter(&st, c.newSymbol(kind, node.Name, node.Mods, node, s))
	case *ast.ClassDef:
		if node.Kind != ast.EnumCase {
			c.declareClass(&st, node)
		}
	case *ast.Package:
		s.report(source.Errorf(node.Span, "a package can only be at the top level of a file"))
	}
	return st, s
}

func (c *Checker) addExport(from *types.Symbol, clause *importClause) {
	def := definitionOf(from)
	size := len(def.exports)
	def.exports, c.top.hasExports = append(def.exports, clause), true
	c.onRefusal(func() { def.exports = def.exports[:size] })
}

// isLoose reports whether what is defined in s is outside any object, in a program that has an application.
func (c *Checker) isLoose(s *scope) bool {
	home := s.home()
	return (home.top || home.class != nil && home.class.Kind == types.Package) && c.unit.hasApp
}

// enter makes a symbol visible where it is written.
func (c *Checker) enter(st *statement, sym *types.Symbol) {
	st.symbols = append(st.symbols, sym)
	if (sym.Kind == types.LazyVal || sym.Kind == types.Method) && c.isLoose(st.scope) {
		sym.Flags |= types.Loose
	}
	home := st.scope.home()
	if home.top {
		c.top.add(sym)
		return
	}
	names := home.names
	if home.class != nil {
		names = home.class.Declared()
	}
	for _, other := range names.Lookup(sym.Name, sym.Namespace()) {
		if shapeOf(sym) == shapeOf(other) && sym.Has(types.Library) == other.Has(types.Library) {
			st.scope.report(source.Errorf(sym.Span, "`%s` is already defined here", sym.Name).WithNote(other.Span, "the first definition"))
			break
		}
	}
	if home.class == nil {
		names.Add(sym)
		return
	}
	if size, def := len(names.Symbols), definitionOf(home.class); home.class.Kind == types.Package {
		def.implicits = nil
		c.onRefusal(func() { names.Truncate(size); def.implicits = nil })
	}
	home.class.Declare(sym)
}

// shapeOf tells overloads apart by the types that are written for their parameters.
func shapeOf(sym *types.Symbol) string {
	def := definitionOf(sym)
	if sym.Kind == types.Method && sym.Has(types.Synthetic) {
		return hiddenPrefix
	}
	method, ok := def.node.(*ast.DefDef)
	if !ok {
		return ""
	}
	var shape strings.Builder
	if def.extension != nil && def.extension.Receiver.Type != nil {
		shape.WriteString(def.extension.Receiver.Type.Pos().Text() + ".")
	}
	for _, list := range method.Params {
		for _, param := range list.List {
			if param.Type != nil {
				shape.WriteString(param.Type.Pos().Text())
			}
			shape.WriteByte(',')
		}
	}
	return shape.String()
}

func (c *Checker) declareMethod(st *statement, def *ast.DefDef, extension *ast.Extension) {
	sym := c.newSymbol(types.Method, def.Name, def.Mods, def, st.scope)
	sym.Flags &^= types.Abstract // `abstract override` has a body
	if definitionOf(sym).extension = extension; extension != nil {
		sym.Flags |= types.Extension
	}
	if def.Body == nil {
		sym.Flags |= types.Abstract
	}
	for _, list := range def.Params {
		if slices.ContainsFunc(list.List, func(param *ast.Param) bool { return param.Type == nil }) {
			sym.Flags |= types.UntypedParams
		}
	}
	switch {
	case def.Name.Name != "this":
		c.enter(st, sym)
	case sym.Owner == nil || sym.Owner.IsModule():
		st.scope.report(source.Errorf(def.Name.Span, "only a class can have a constructor"))
	default:
		sym.Kind, st.symbols = types.Constructor, append(st.symbols, sym)
		sym.Owner.Declare(sym)
	}
}

func (c *Checker) declareVal(st *statement, def *ast.ValDef) {
	if !def.Has(ast.Lazy) && (!c.isLoose(st.scope) || def.Mutable) {
		c.declareStrict(st, def)
		return
	}
	if name, ok := def.Pattern.(*ast.VarPattern); ok {
		sym := c.newSymbol(types.LazyVal, &ast.Ident{Loc: name.Loc, Name: name.Name}, def.Mods, def, st.scope)
		if def.Value == nil {
			sym.Flags |= types.Abstract
		}
		c.enter(st, sym)
		return
	}
	// Each name of a lazy pattern is matched out of one hidden lazy val.
	whole := &ast.Ident{Loc: def.Loc, Name: hiddenPrefix + def.Span.String()}
	c.enter(st, c.newSymbol(types.LazyVal, whole, ast.Mods{Flags: ast.Private | def.Flags&ast.Lazy}, def, st.scope))
	for _, name := range patternNames(def.Pattern) {
		use := &ast.Ident{Loc: name.Loc, Name: name.Name}
		match := &ast.Match{Loc: def.Loc, X: whole, Cases: []*ast.Case{{Loc: def.Loc, Pattern: def.Pattern, Body: use}}, Unchecked: true}
		c.enter(st, c.newSymbol(types.LazyVal, name, def.Mods, &ast.ValDef{Loc: def.Loc, Value: match}, st.scope))
	}
}

func (c *Checker) declareStrict(st *statement, def *ast.ValDef) {
	kind := types.Val
	if def.Mutable {
		kind = types.Variable
	}
	st.binding = &binding{def: def, scope: st.scope}
	for _, name := range patternNames(def.Pattern) {
		sym := c.newSymbol(kind, name, def.Mods, def, st.scope)
		if definitionOf(sym).binding = st.binding; def.Value == nil && !def.Default {
			sym.Flags |= types.Abstract
		}
		c.enter(st, sym)
	}
	st.binding.symbols = st.symbols
}

// givenAsDefinition returns the implicit lazy val or def that a given stands for.
func givenAsDefinition(given *ast.GivenDef) ast.Stmt {
	name, mods := given.Name, given.Mods
	if name == nil {
		words := strings.FieldsFunc(given.Type.Pos().Text(), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		name = &ast.Ident{Loc: ast.Loc{Span: given.Type.Pos()}, Name: "given_" + strings.Join(words, "_")}
	}
	mods.Flags |= ast.Implicit | ast.Lazy
	if given.TypeParams == nil && given.Params == nil {
		return &ast.ValDef{Loc: given.Loc, Mods: mods, Pattern: &ast.VarPattern{Loc: name.Loc, Name: name.Name}, Type: given.Type, Value: given.Value}
	}
	return &ast.DefDef{Loc: given.Loc, Mods: mods, Name: name, TypeParams: given.TypeParams, Params: given.Params, Result: given.Type, Body: given.Value}
}
