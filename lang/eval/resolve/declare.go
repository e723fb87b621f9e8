package resolve

import (
	"strings"
	"unicode"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// hiddenPrefix starts the names that the resolver makes up. No program can write one.
const hiddenPrefix = "`"

// statement is a statement whose names have been entered, so that any other can refer to them.
type statement struct {
	node    ast.Stmt
	scope   *scope
	symbols []*symbol
	binding *binding
	clause  *importClause
}

// binding is a strict val or var, or a top-level `pattern <- effect`. It may define several names.
type binding struct {
	def      *ast.ValDef
	scope    *scope
	symbols  []*symbol
	lowering progress
	code     []ir.Expr // stores the names

	result *ir.Var // of a `<-`: what the effect gives
	effect ir.Expr
}

// declareAll enters the names of a block or template.
func (r *Resolver) declareAll(stmts []ast.Stmt, s *scope) []statement {
	statements := make([]statement, len(stmts))
	for i, node := range stmts {
		statements[i], s = r.declare(node, s)
	}
	return statements
}

// declare enters the names of one statement, and returns the scope for the next.
func (r *Resolver) declare(node ast.Stmt, s *scope) (statement, *scope) {
	st := statement{node: node, scope: s}
	switch node := node.(type) {
	case *ast.Import:
		if st.clause = newClause(node, s); node.Export && s.home().class != nil {
			r.addExport(s.home().class, st.clause)
			return st, s
		}
		return st, s.importing(st.clause)
	case *ast.ValDef:
		r.declareVal(&st, node)
	case *ast.Bind:
		r.declareStrict(&st, &ast.ValDef{Loc: node.Loc, Pattern: node.Pattern, Value: node.Value})
		st.binding.result = &ir.Var{Name: "result"}
	case *ast.DefDef:
		r.declareMethod(&st, node, nil)
	case *ast.Extension:
		for _, method := range node.Methods {
			r.declareMethod(&st, method, node)
		}
	case *ast.GivenDef:
		given, _ := r.declare(givenAsDefinition(node), s)
		given.symbols[0].isGiven = true
		return given, s
	case *ast.TypeDef:
		r.enter(&st, newSymbol(aliasSymbol, node.Name, node.Flags, node, s))
	case *ast.ClassDef:
		if node.Kind != ast.EnumCase {
			r.declareClass(&st, node)
		}
	case *ast.Package:
		r.report(source.Errorf(node.Span, "a package can only be at the top level of a file"))
	}
	return st, s
}

func (r *Resolver) addExport(from *class, clause *importClause) {
	size := len(from.exports)
	from.exports = append(from.exports, clause)
	r.onRefusal(func() { from.exports = from.exports[:size] })
}

func newSymbol(kind symbolKind, name *ast.Ident, flags ast.Flags, node ast.Node, s *scope) *symbol {
	return &symbol{
		name: name.Name, span: name.Span, kind: kind, flags: flags, node: node,
		scope: s, owner: s.home().class, static: s.static, position: s.position,
	}
}

// enter makes a symbol visible where it is written.
func (r *Resolver) enter(st *statement, sym *symbol) {
	st.symbols = append(st.symbols, sym)
	r.noteName(sym)
	if (sym.kind == lazySymbol || sym.kind == methodSymbol) && r.isLoose(sym.scope) {
		r.joinFile(sym)
	}
	home := sym.scope.home()
	if home.top {
		r.top.add(sym)
		return
	}
	names := home.names
	if home.class != nil {
		names = r.declarations(home.class)
	}
	for _, other := range names.lookup(sym.name, sym.kind.namespace()) {
		if shapeOf(sym) == shapeOf(other) {
			r.report(source.Errorf(sym.span, "`%s` is already defined here", sym.name).WithNote(other.span, "the first definition"))
			break
		}
	}
	if size := len(names.symbols); home.class != nil && home.class.isPackage() {
		r.onRefusal(func() { names.truncate(size); home.class.implicits = nil })
		home.class.implicits = nil
	}
	names.add(sym)
}

// shapeOf tells overloads apart by the types that are written for their parameters.
func shapeOf(sym *symbol) string {
	def, ok := sym.node.(*ast.DefDef)
	if !ok {
		return ""
	}
	var shape strings.Builder
	if sym.extension != nil && sym.extension.Receiver.Type != nil {
		shape.WriteString(sym.extension.Receiver.Type.Pos().Text() + ".")
	}
	for _, list := range def.Params {
		for _, param := range list.List {
			if param.Type != nil {
				shape.WriteString(param.Type.Pos().Text())
			}
			shape.WriteByte(',')
		}
	}
	return shape.String()
}

func (r *Resolver) declareMethod(st *statement, def *ast.DefDef, extension *ast.Extension) {
	sym := newSymbol(methodSymbol, def.Name, def.Flags, def, st.scope)
	sym.extension, sym.isExtension = extension, extension != nil
	switch {
	case def.Name.Name != "this":
		r.enter(st, sym)
	case sym.owner == nil || sym.owner.isModule():
		r.report(source.Errorf(def.Name.Span, "only a class can have a constructor"))
	default:
		sym.kind = constructorSymbol
		sym.owner.constructors, st.symbols = append(sym.owner.constructors, sym), append(st.symbols, sym)
	}
}

func (r *Resolver) declareVal(st *statement, def *ast.ValDef) {
	if !def.Has(ast.Lazy) && (!r.isLoose(st.scope) || def.Mutable) {
		r.declareStrict(st, def)
		return
	}
	if name, ok := def.Pattern.(*ast.VarPattern); ok {
		r.enter(st, newSymbol(lazySymbol, &ast.Ident{Loc: name.Loc, Name: name.Name}, def.Flags, def, st.scope))
		return
	}
	// Each name of a lazy pattern is matched out of one hidden lazy val.
	whole := &ast.Ident{Loc: def.Loc, Name: hiddenPrefix + def.Span.String()}
	r.enter(st, newSymbol(lazySymbol, whole, ast.Private, def, st.scope))
	for _, name := range patternNames(def.Pattern) {
		use := &ast.Ident{Loc: name.Loc, Name: name.Name}
		match := &ast.Match{Loc: def.Loc, X: whole, Cases: []*ast.Case{{Loc: def.Loc, Pattern: def.Pattern, Body: use}}}
		r.enter(st, newSymbol(lazySymbol, name, def.Flags, &ast.ValDef{Loc: def.Loc, Value: match}, st.scope))
	}
}

func (r *Resolver) declareStrict(st *statement, def *ast.ValDef) {
	kind := valSymbol
	if def.Mutable {
		kind = varSymbol
	}
	st.binding = &binding{def: def, scope: st.scope}
	for _, name := range patternNames(def.Pattern) {
		sym := newSymbol(kind, name, def.Flags, def, st.scope)
		sym.binding = st.binding
		r.enter(st, sym)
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
