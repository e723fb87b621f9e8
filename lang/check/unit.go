package check

import (
	"cmp"
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// Options adjusts one call of Check.
type Options struct {
	// Prompt says that the unit is an entry at a prompt: its vals are strict even beside an application object.
	Prompt bool
	// ShortForms asks for a warning at each short form beside an application.
	ShortForms bool
	// Confine gives a unit even if there are errors. Its code stops where it meets one.
	Confine bool
}

// unitState is what one call of Check gathers.
type unitState struct {
	Options
	hasApp    bool
	bareSpecs []source.Span
	apps      []typed.App
	undo      []func()
	finally   []func()  // checks that need the whole unit
	marks     []topMark // the state of the top level before each statement

	confinement *confinement // nil without Confine
}

// topMark is the state of the top level before a statement.
type topMark struct {
	position int
	imports  *scope
}

// Check checks files as one unit, which sees the names of earlier units and may shadow them.
// If any diagnostic is an error, the unit is nil and nothing has changed, unless options say Confine.
func (c *Checker) Check(files []*ast.File, options Options) (*typed.Unit, []*source.Diagnostic) {
	start := c.next
	unit := c.checkUnit(files, options)
	if options.Confine {
		c.confineRest(files, unit)
		return unit, c.problems.sorted()
	}
	if c.problems.errors > 0 {
		c.withdraw(start)
		return nil, c.problems.sorted()
	}
	for _, check := range c.unit.finally {
		check()
	}
	return unit, c.problems.sorted()
}

func (c *Checker) checkUnit(files []*ast.File, options Options) *typed.Unit {
	state := &unitState{Options: options}
	state.hasApp = !options.Prompt && slices.ContainsFunc(files, func(file *ast.File) bool { return definesApp(file.Stmts) })
	c.unit, *c.problems, c.inferred = state, problems{}, nil
	if options.Confine {
		state.confinement = newConfinement(files)
	}

	start, unit := c.next, &typed.Unit{}
	var statements []statement
	for _, file := range files {
		imports := start.imports
		if strings.HasSuffix(file.Span.File.Name, ".sc") {
			imports = c.withScriptArgs(imports)
		}
		c.next.imports, c.scala3[file.Span.File] = c.importingSpecs(file.Stmts, imports), file.Dialect == ast.Scala3
		c.checkDirectives(file)
		statements = c.declareTop(file.Stmts, nil, start.position, statements)
	}
	unit.Statements = slice.Map(statements, c.topStatement)
	unit.BareSpecs = state.bareSpecs
	unit.Apps = slices.SortedStableFunc(slices.Values(state.apps), func(a, b typed.App) int { return compareSpans(a.Span, b.Span) })
	return unit
}

// withScriptArgs returns a scope in which `args` is known. It lies outside the top level, whose own `args` would hide it.
func (c *Checker) withScriptArgs(s *scope) *scope {
	copied := *s
	if s.top {
		copied.parent = c.importingAll(s.parent, "scala.Script", false)
	} else {
		copied.parent = c.withScriptArgs(s.parent)
	}
	return &copied
}

// withdraw undoes all of the latest unit.
func (c *Checker) withdraw(start topMark) {
	for _, undo := range slices.Backward(c.unit.undo) {
		undo()
	}
	c.rewind(start)
}

// Retract withdraws what the statements of the latest unit define and import, from the given one on.
func (c *Checker) Retract(fromStatement int) {
	if fromStatement < len(c.unit.marks) {
		c.rewind(c.unit.marks[fromStatement])
	}
}

// rewind forgets names but never reuses a position, which code that has been checked may still look out from.
func (c *Checker) rewind(to topMark) {
	c.top.truncate(to.position)
	c.next.imports = to.imports
}

// Define adds a top-level val, as a unit of its own.
func (c *Checker) Define(name string, t types.Type) *types.Symbol {
	sym := c.newSymbol(types.Val, &ast.Ident{Name: name}, ast.Mods{}, nil, c.nextScope()).SetType(c.Solved(c.Widen(t, 1)))
	sym.Completer = nil
	c.top.add(sym)
	c.next.position++
	return sym
}

// TypeOf returns the type of an expression as a new unit would see it, and changes nothing.
func (c *Checker) TypeOf(node ast.Expr) (types.Type, []*source.Diagnostic) {
	s := c.nextScope().nest()
	s.problems = &problems{}
	t := c.definitionValue(node, s, nil).Type()
	return c.Solved(c.Widen(t, 1)), s.problems.sorted()
}

// nextScope returns the scope of a unit that would come now.
func (c *Checker) nextScope() *scope { return c.statementScope(c.next.imports, c.next.position) }

func (c *Checker) statementScope(outer *scope, unit int) *scope {
	s := outer.derive()
	s.position, s.unit = c.next.position, unit
	return s
}

func (c *Checker) onRefusal(undo func()) { c.unit.undo = append(c.unit.undo, undo) }

// declareTop enters the statements of a file, or of a package if pkg is its scope, and appends them to statements.
func (c *Checker) declareTop(stmts []ast.Stmt, pkg *scope, start int, statements []statement) []statement {
	outer := &c.next.imports
	if pkg != nil {
		outer = &pkg
	}
	for _, node := range stmts {
		if path, body := packageClause(node); path != nil {
			statements = c.declareTop(body, c.openPackage(path, *outer), start, statements)
			continue
		}
		c.unit.marks = append(c.unit.marks, c.next)
		st, next := c.declare(node, c.statementScope(*outer, start))
		if next != st.scope {
			*outer = next
		}
		c.next.position++
		statements = append(statements, st)
	}
	return statements
}

func packageClause(node ast.Stmt) (path []*ast.Ident, body []ast.Stmt) {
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

func (c *Checker) openPackage(path []*ast.Ident, outer *scope) *scope {
	pkg := cmp.Or(outer.enclosing, c.root)
	for _, name := range path {
		names := pkg.Declared()
		size := len(names.Symbols)
		c.onRefusal(func() { names.Truncate(size) })
		pkg = c.subpackage(pkg, name.Name)
	}
	s := outer.within(pkg)
	s.deferred = nil
	return s
}

func (c *Checker) topStatement(st statement) typed.Statement {
	s, span := st.scope.nest(), st.node.Pos()
	out := typed.Statement{Span: span, At: typed.Place{Span: span}, Defines: st.symbols}
	if node, ok := st.node.(ast.Expr); ok {
		out.Kind, out.Value = typed.Expression, c.runsBareSpec(c.definitionValue(node, s, nil), span, s)
		c.shortForm(s, span, "a statement outside any object", "move it into the application")
		c.checkRunnable(out.Value, s)
		if !c.unit.Prompt {
			c.checkDroppedResult(out.Value, s)
		}
		return out
	}
	code := c.defineStatement(st)
	switch b := st.binding; {
	case b != nil && b.result != nil:
		out.Kind, out.At = typed.Bind, typed.Place{Span: b.def.Value.Pos(), Operator: "<-"}
		out.Value, out.Result, out.Store = b.effect, b.result, sequence(code).then(c.unitValue(span))
		c.shortForm(s, span, "`<-` outside a `for`", "move it into a `for` in the application")
		c.checkRunnable(out.Value, s)
	case code != nil:
		out.Value = sequence(code).then(c.unitValue(span))
	}
	return out
}
