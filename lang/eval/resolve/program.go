package resolve

import (
	"cmp"
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// pass is the state of one call of Resolve.
type pass struct {
	Options
	hasApp      bool
	diagnostics []*source.Diagnostic
	apps        []App
	files       map[*source.File]*fileVals
	undo        []func()
	doubts      []doubt
}

// mark is the state of the top level before a statement.
type mark struct {
	position int
	imports  *scope
}

// Resolve resolves files as one unit, which sees the names of earlier units and may shadow them.
// If any diagnostic is an error, the unit is nil and nothing has changed.
func (r *Resolver) Resolve(files []*ast.File, options Options) (*Unit, []*source.Diagnostic) {
	p := &pass{Options: options, files: map[*source.File]*fileVals{}}
	p.hasApp = !options.Prompt && slices.ContainsFunc(files, func(file *ast.File) bool { return definesApp(file.Stmts) })
	r.pass = p
	defer func() { r.pass = nil }()

	start, unit := r.next, &Unit{}
	var statements []statement
	for _, file := range files {
		r.next.imports = start.imports
		statements = r.declareTop(file.Stmts, nil, start.position, statements, unit)
	}
	unit.Statements = mapped(statements, r.topStatement)
	r.settleDoubts()
	unit.Apps = p.apps
	slices.SortStableFunc(unit.Apps, func(a, b App) int { return compareSpans(a.Span, b.Span) })

	diagnostics := p.sorted()
	if !slices.ContainsFunc(diagnostics, func(d *source.Diagnostic) bool { return d.Severity == source.Error }) {
		return unit, diagnostics
	}
	for _, undo := range slices.Backward(p.undo) {
		undo()
	}
	r.rewind(start)
	return nil, diagnostics
}

// Retract withdraws what the statements of the latest unit define and import, from the given one on.
func (r *Resolver) Retract(unit *Unit, fromStatement int) {
	if fromStatement < len(unit.marks) {
		r.rewind(unit.marks[fromStatement])
	}
}

// rewind forgets names but never reuses a position, which code that has been resolved may still look out from.
func (r *Resolver) rewind(to mark) {
	r.top.truncate(to.position)
	r.next.imports = to.imports
}

// Define adds a top-level val, as a unit of its own, and returns its global slot.
func (r *Resolver) Define(name string) (slot int) {
	sym := newSymbol(valSymbol, &ast.Ident{Name: name}, 0, nil, r.statementScope(r.next.imports, r.next.position))
	sym.typing, sym.lowering = finished, finished
	r.top.add(sym)
	r.next.position++
	return r.place(sym, nil).(*ir.Global).Slot
}

func (r *Resolver) statementScope(outer *scope, unit int) *scope {
	s := outer.derive()
	s.position, s.unit = r.next.position, unit
	return s
}

func (r *Resolver) onRefusal(undo func()) {
	if r.pass != nil {
		r.pass.undo = append(r.pass.undo, undo)
	}
}

// sorted returns the diagnostics in order of position, each once.
func (p *pass) sorted() []*source.Diagnostic {
	slices.SortStableFunc(p.diagnostics, func(a, b *source.Diagnostic) int {
		return cmp.Or(compareSpans(a.Span, b.Span), cmp.Compare(a.Severity, b.Severity))
	})
	return slices.CompactFunc(p.diagnostics, func(a, b *source.Diagnostic) bool { return a.Span == b.Span })
}

func compareSpans(a, b source.Span) int {
	if a.File != b.File && a.File != nil && b.File != nil {
		return cmp.Compare(a.File.Name, b.File.Name)
	}
	return cmp.Compare(a.Start, b.Start)
}

// declareTop enters the statements of a file, or of a package if pkg is its scope, and appends them to statements.
func (r *Resolver) declareTop(stmts []ast.Stmt, pkg *scope, start int, statements []statement, unit *Unit) []statement {
	outer := &r.next.imports
	if pkg != nil {
		outer = &pkg
	}
	for _, node := range stmts {
		if path, body := packageOf(node); path != nil {
			statements = r.declareTop(body, r.openPackage(path, *outer), start, statements, unit)
			continue
		}
		unit.marks = append(unit.marks, r.next)
		st, next := r.declare(node, r.statementScope(*outer, start))
		if next != st.scope {
			*outer = next
		}
		r.next.position++
		statements = append(statements, st)
	}
	return statements
}

func packageOf(node ast.Stmt) (path []*ast.Ident, body []ast.Stmt) {
	switch node := node.(type) {
	case *ast.Package:
		return node.Path, node.Stmts
	case *ast.ClassDef:
		if node.Kind == ast.PackageObject {
			return []*ast.Ident{node.Name}, node.Template.Body
		}
	}
	return nil, nil
}

func (r *Resolver) openPackage(path []*ast.Ident, outer *scope) *scope {
	pkg := cmp.Or(outer.enclosing, r.root)
	for _, name := range path {
		names := r.declarations(pkg)
		size := len(names.symbols)
		r.onRefusal(func() { names.truncate(size) })
		pkg = r.subpackage(pkg, name.Name)
	}
	s := pkg.bodyScope(outer)
	s.deferred = nil
	return s
}

func (r *Resolver) topStatement(st statement) Statement {
	s, span := st.scope.nest(), st.node.Pos()
	out := Statement{Span: span}
	if node, ok := st.node.(ast.Expr); ok {
		out.Kind, out.Site, out.Value = Expression, r.site(s, span, ""), closedFunction(nil, r.expr(node, s, nil).expr)
		if r.pass.hasApp {
			r.shortForm(s, span, "a statement outside any object", "move it into the application")
		}
		return out
	}
	code := sequence(r.defineStatement(st))
	switch b := st.binding; {
	case b != nil && b.result != nil:
		out.Kind, out.Site = Bind, r.site(s, b.def.Value.Pos(), "<-")
		out.Value, out.Bind = closedFunction(nil, b.effect), closedFunction([]*ir.Var{b.result}, code.then(unit()))
		r.shortForm(s, span, "`<-` outside a `for`", "move it into a `for` in the application")
	case code != nil:
		out.Site, out.Value = r.site(s, span, ""), closedFunction(nil, code.then(unit()))
	}
	for _, sym := range st.symbols {
		if isListed(sym) && (sym.class == nil || !sym.class.synthetic) {
			out.Names = append(out.Names, r.nameOf(sym))
		}
	}
	return out
}
