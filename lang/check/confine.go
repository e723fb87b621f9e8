package check

import (
	"cmp"
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// Real projects use libraries that zrepl lacks. With Options.Confine, an error therefore spoils only the definition or
// the test that holds it, whose code becomes a typed.Bad.

// confinement is what the checking of such a unit gathers. A nil symbol stands for the top-level statements.
type confinement struct {
	refusals map[*types.Symbol][]*source.Diagnostic
	uses     map[*types.Symbol][]*types.Symbol
	confined []*source.Diagnostic
	classes  map[*ast.ClassDef]*types.Symbol
	specs    map[ast.Expr]bool // see findSpecs
}

func newConfinement(files []*ast.File) *confinement {
	return &confinement{
		refusals: map[*types.Symbol][]*source.Diagnostic{}, uses: map[*types.Symbol][]*types.Symbol{},
		classes: map[*ast.ClassDef]*types.Symbol{}, specs: findSpecs(files),
	}
}

// holder returns the member or class whose code a scope is in.
func (s *scope) holder() *types.Symbol {
	if s.confined {
		return s.confinedTo
	}
	return cmp.Or(s.defining, s.deferred)
}

// confine checks some code. If that has an error, the first is returned, and none reaches the outer scope.
func (c *Checker) confine(outer *scope, check func(s *scope) typed.Expr) (typed.Expr, *source.Diagnostic) {
	s := outer.derive()
	s.problems, s.confined, s.confinedTo = &problems{}, true, outer.holder()
	code := check(s)
	if s.problems.errors == 0 {
		outer.problems.add(s.problems.list...)
		return code, nil
	}
	u, errors := c.unit.confinement, filter(s.problems.sorted(), isError)
	u.confined, u.refusals[s.confinedTo] = append(u.confined, errors...), append(u.refusals[s.confinedTo], errors...)
	return code, errors[0]
}

func isError(problem *source.Diagnostic) bool { return problem.Severity == source.Error }

func refused(problem *source.Diagnostic, t types.Type) typed.Expr {
	return &typed.Bad{Node: typed.Node{Span: problem.Span, Typ: t}, Problem: problem}
}

// confineDefinition checks the code of a member, or a statement of a template or of the top level.
func (c *Checker) confineDefinition(node ast.Expr, s *scope, expected types.Type) typed.Expr {
	code, problem := c.confine(s, func(s *scope) typed.Expr { return c.definitionValue(node, s, expected) })
	if problem != nil {
		return refused(problem, cmp.Or[types.Type](expected, types.Invalid{}))
	}
	return code
}

// deferRefusal makes a refused val lazy, so that its neighbours in the template can still be used.
func (c *Checker) deferRefusal(sym *types.Symbol, value typed.Expr) (isDeferred bool) {
	if !isBad(value) || c.unit.confinement == nil || sym.Kind != types.Val || sym.IsLocal() {
		return false
	}
	def := definitionOf(sym)
	sym.Kind, def.code, def.checking = types.LazyVal, value, finished
	return true
}

// noteDependency records that some code names a symbol. If an error has cost the symbol its type, it spoils that code too.
func (c *Checker) noteDependency(sym *types.Symbol, call call) {
	c.noteReached(sym)
	u, s := c.unit.confinement, call.scope
	if u == nil || s.library || sym.Has(types.Library) {
		return
	}
	if !sym.IsLocal() {
		u.uses[s.holder()] = append(u.uses[s.holder()], sym)
	}
	if twin := nearerTwin(sym, call.span.File); twin != nil {
		s.report(lacking(call.span, "`%s` is defined twice, and zrepl reads all modules as one program", twin.Name).
			WithHint("name only the folders of this module and of those that it uses"))
	}
	if sym.IsTemplate() || sym.Has(types.UntypedParams) || !c.hasInvalidType(sym) && !c.isReadByInitialiser(sym, s) {
		return
	}
	if cause := c.refusalOf(sym); cause != nil {
		s.report(cause)
	}
}

// nearerTwin returns another definition of what holds a symbol in its package, which a file may mean since it is as near.
func nearerTwin(sym *types.Symbol, user *source.File) *types.Symbol {
	if sym.Kind == types.Constructor {
		sym = sym.Owner
	}
	if user == nil || !sym.IsTemplate() || sym.Span.File == nil || sym.Owner == nil || sym.Owner.Kind != types.Package {
		return nil
	}
	nearness := func(file *source.File) (n int) {
		for n < min(len(file.Name), len(user.Name)) && file.Name[n] == user.Name[n] {
			n++
		}
		return n
	}
	for _, twin := range sym.Owner.Declared().Lookup(sym.Name, sym.Namespace()) {
		if file := twin.Span.File; file != nil && file != sym.Span.File && !twin.Has(types.Library) && nearness(file) >= nearness(sym.Span.File) {
			return twin
		}
	}
	return nil
}

// isReadByInitialiser reports whether the code of a val names a refused member, and so would keep its class from being constructed.
func (c *Checker) isReadByInitialiser(sym *types.Symbol, s *scope) bool {
	if holder := s.holder(); holder == nil || holder.Kind != types.Val || sym.IsLocal() {
		return false
	}
	c.define(sym)
	return c.unit.confinement.refusals[sym] != nil && isBad(definitionOf(sym).code)
}

func isBad(code typed.Expr) bool {
	_, ok := code.(*typed.Bad)
	return ok
}

func (c *Checker) hasInvalidType(sym *types.Symbol) bool {
	isInvalid := func(sym *types.Symbol) bool { return c.IsInvalid(sym.Type()) }
	return isInvalid(sym) || sym.IsMethod() && slices.ContainsFunc(sym.Params(), isInvalid)
}

// refusalOf returns the first error in a symbol's definition, or nil.
func (c *Checker) refusalOf(sym *types.Symbol) *source.Diagnostic {
	if own := c.unit.confinement.refusals[sym]; own != nil {
		return own[0]
	}
	node := definitionOf(sym).node
	if node == nil && sym.Owner != nil {
		node = definitionOf(sym.Owner).node
	}
	for _, problem := range c.problems.list {
		if node != nil && isError(problem) && node.Pos().Contains(problem.Span) {
			return problem
		}
	}
	return nil
}

// confineRest deals with the errors outside any code. One in a member's signature has spoilt each use of that member
// already. Any other, such as an unknown parent, keeps its class from being constructed.
func (c *Checker) confineRest(files []*ast.File, unit *typed.Unit) {
	u, byName := c.unit.confinement, map[*source.File]*ast.File{}
	for _, file := range files {
		byName[file.Span.File] = file
	}
	for _, problem := range filter(c.problems.list, isError) {
		if byName[problem.Span.File] == nil {
			continue
		}
		node, statement := spoiltBy(problem, byName[problem.Span.File])
		if class := u.classes[node]; class != nil {
			c.refuseClass(class, problem)
		}
		for i := range unit.Statements {
			if st := &unit.Statements[i]; statement != nil && st.Span == statement.Pos() && st.Value != nil {
				st.Kind, st.Value = typed.Definition, refused(problem, c.known.unit)
				u.refusals[nil] = append(u.refusals[nil], problem)
			}
		}
	}
	// A trait's unknown parent seldom matters to its heirs, but it does if it is what makes them specs.
	for _, app := range c.unit.apps {
		if app.IsSpec && !app.Sym.Extends(c.class("zio.ZIOApp")) {
			for _, ancestor := range app.Sym.Linearization() {
				if problems := u.refusals[ancestor]; problems != nil && u.refusals[app.Sym] == nil {
					c.refuseClass(app.Sym, problems[0])
				}
			}
		}
	}
	c.problems.add(u.confined...)
}

func (c *Checker) refuseClass(class *types.Symbol, problem *source.Diagnostic) {
	refusals := c.unit.confinement.refusals
	refusals[class] = append(refusals[class], problem)
	for _, constructor := range class.Constructors() {
		definitionOf(constructor).code = refused(refusals[class][0], c.known.unit)
	}
}

// spoiltBy returns the innermost class or else the top-level val that holds an error. Both are nil if the error is in
// a signature, an import or a `derives` clause.
func spoiltBy(problem *source.Diagnostic, file *ast.File) (class *ast.ClassDef, statement ast.Node) {
	holds := func(node ast.Node) bool { return node != nil && node.Pos().Contains(problem.Span) }
	isHarmless := false
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.File, *ast.Package:
			return true
		case *ast.ClassDef:
			if holds(node) {
				class, isHarmless = node, slices.ContainsFunc(node.Template.Derives, func(t ast.Type) bool { return holds(t) })
			}
		case *ast.DefDef:
			isHarmless = isHarmless || holds(node) && !holds(node.Name)
		case *ast.ValDef:
			if holds(node) {
				statement, isHarmless = node, isHarmless || holds(node.Type)
			}
		case *ast.Import, *ast.TypeDef, *ast.GivenDef, *ast.Extension:
			isHarmless = isHarmless || holds(node)
		}
		return holds(node)
	})
	switch {
	case isHarmless:
		return nil, nil
	case class != nil:
		return class, nil
	}
	return nil, statement
}

// Reaches returns the errors in the code that an application or the top-level statements may run. The latest unit
// must have been checked with Options.Confine. The application may be nil.
func (c *Checker) Reaches(app *types.Symbol) []*source.Diagnostic {
	u, seen, found := c.unit.confinement, map[*types.Symbol]bool{}, &problems{}
	var visit func(sym *types.Symbol)
	visit = func(sym *types.Symbol) {
		if seen[sym] || sym != nil && sym.Has(types.Library) {
			return
		}
		seen[sym] = true
		found.add(u.refusals[sym]...)
		for _, used := range slices.Concat(u.uses[sym], c.implied(sym)) {
			visit(used)
		}
	}
	visit(nil)
	visit(app)
	return found.sorted()
}

// implied returns what may run, without being named, once a symbol is used.
func (c *Checker) implied(sym *types.Symbol) []*types.Symbol {
	switch {
	case sym == nil:
		return filter(c.top.symbols, (*types.Symbol).IsStrict)
	case sym.Kind == types.Package:
		return nil
	case !sym.IsTemplate() && sym.Owner != nil && sym.Owner.Companion != nil && sym.Has(types.Synthetic):
		return []*types.Symbol{sym.Owner, sym.Owner.Companion}
	case !sym.IsTemplate():
		return []*types.Symbol{sym.Owner}
	}
	members := filter(sym.Declared().Symbols, func(member *types.Symbol) bool {
		return member.IsStrict() || member.Name == "main" || !member.IsTemplate() && c.Overridden(member) != nil
	})
	return slices.Concat(sym.Linearization(), sym.Constructors(), members)
}

// lacking is an error that is zrepl's limit, and need be no mistake of the program's.
func lacking(at source.Span, format string, args ...any) *source.Diagnostic {
	problem := source.Errorf(at, format, args...)
	problem.Unsupported = true
	return problem
}
