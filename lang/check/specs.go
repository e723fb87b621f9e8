package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// writtenSpec is a `test(label)(body)` or a `suite(label)(members)`, as far as its syntax shows.
type writtenSpec struct {
	label   ast.Expr
	isSuite bool
	members []ast.Arg
}

func asSpec(node ast.Node) (spec writtenSpec, ok bool) {
	apply, ok := node.(*ast.Apply)
	if !ok {
		return spec, false
	}
	fun, lists := splitApplication(apply)
	spec.isSuite = isName(fun, "suite") || isName(fun, "suiteAll")
	if len(lists) != 2 || len(lists[0].List) != 1 || !spec.isSuite && !isName(fun, "test") {
		return spec, false
	}
	spec.label, spec.members = lists[0].List[0].Value, lists[1].List
	return spec, true
}

// specsIn returns the outermost tests and suites that are written in a node.
func specsIn(node ast.Node) (specs []writtenSpec) {
	ast.Inspect(node, func(node ast.Node) bool {
		spec, ok := asSpec(node)
		if ok {
			specs = append(specs, spec)
		}
		return !ok
	})
	return specs
}

// findSpecs returns the expressions that an error in a spec is confined to: tests and suites, with and without their
// aspects, and the members of a suite.
func findSpecs(files []*ast.File) map[ast.Expr]bool {
	found := map[ast.Expr]bool{}
	for _, file := range files {
		ast.Inspect(file, func(node ast.Node) bool {
			if expr, ok := node.(ast.Expr); ok && startsWithSpec(expr) {
				found[expr] = true
			}
			if spec, ok := asSpec(node); ok && spec.isSuite && len(spec.members) > 1 {
				for _, member := range spec.members {
					_, isSpread := member.Value.(*ast.Splat)
					found[member.Value] = !isSpread
				}
			}
			return true
		})
	}
	return found
}

// startsWithSpec reports whether an expression is a test or a suite, with any aspects and layers.
func startsWithSpec(node ast.Expr) bool {
	if _, ok := asSpec(node); ok {
		return true
	}
	switch node := node.(type) {
	case *ast.Infix:
		return startsWithSpec(node.Left)
	case *ast.Select:
		return startsWithSpec(node.X)
	case *ast.Apply:
		return startsWithSpec(node.Fun)
	case *ast.TypeApply:
		return startsWithSpec(node.Fun)
	}
	return false
}

// confineSpec checks a part of a spec. If that has an error, each test that is written in it stands for the error.
func (c *Checker) confineSpec(node ast.Expr, outer *scope, expected types.Type) typed.Expr {
	specs, open := c.unit.confinement.specs, c.open
	specs[node] = false
	defer func() { specs[node] = true }()
	mark := c.Mark()
	code, problem := c.confine(outer, func(s *scope) typed.Expr {
		code := c.infer(node, s, expected)
		if s.problems.errors == 0 && c.IsInvalid(code.Type()) {
			s.report(source.Errorf(node.Pos(), "this code depends on a definition that has a mistake"))
		}
		return code
	})
	if problem == nil {
		return code
	}
	c.Undo(mark)
	c.open = open
	return c.refusedSpecs(specsOrSelf(node), problem, outer)
}

// specsOrSelf is specsIn, for code that is a spec. If it has none written out, its own text labels it.
func specsOrSelf(node ast.Expr) []writtenSpec {
	if written := specsIn(node); written != nil {
		return written
	}
	return []writtenSpec{{label: node}}
}

func (c *Checker) refusedSpecs(written []writtenSpec, problem *source.Diagnostic, s *scope) typed.Expr {
	var specs []typed.Expr
	for _, spec := range written {
		label := c.text(spec.label.Pos().Text())
		if literal, ok := spec.label.(*ast.Literal); ok {
			label = c.text(literal.Text)
		}
		var members []writtenSpec
		for _, member := range spec.members {
			members = append(members, specsOrSelf(member.Value)...)
		}
		if spec.isSuite && members != nil {
			specs = append(specs, c.callStatic("zio.test.Runner.labelled", s, source.Span{}, label, c.refusedSpecs(members, problem, s)))
		} else {
			specs = append(specs, c.callStatic("zio.test.Runner.refused", s, source.Span{}, label, refused(problem, c.Nothing)))
		}
	}
	return c.callStatic("zio.test.Runner.together", s, source.Span{}, specs...)
}

// runsBareSpec turns a spec that stands alone, at a prompt or in a script, into the effect that runs it.
func (c *Checker) runsBareSpec(value typed.Expr, at source.Span, s *scope) typed.Expr {
	class := c.ClassOf(value.Type())
	if class == nil || class.Name != "Spec" || class.Path() != "zio.test.Spec" {
		return value
	}
	c.unit.bareSpecs = append(c.unit.bareSpecs, at)
	return c.definitionCode(s, func() typed.Expr { return c.callStatic("zio.test.Runner.bare", s, at, value) })
}

// importingSpecs lets a pasted snippet use zio-test without its imports, if it has a bare test or suite.
func (c *Checker) importingSpecs(stmts []ast.Stmt, s *scope) *scope {
	isBare := func(stmt ast.Stmt) bool {
		node, ok := stmt.(ast.Expr)
		return ok && startsWithSpec(node)
	}
	if !slices.ContainsFunc(stmts, isBare) || slices.ContainsFunc(stmts, definesTestOrSuite) {
		return s
	}
	if known := c.lookup(c.statementScope(s, c.next.position), "test", types.Terms); known.found() && known.symbols[0].IsMethod() {
		return s
	}
	for _, path := range [...]string{"zio.test.TestAspect", "zio.test.Assertion", "zio.test"} {
		s = c.importingAll(s, path, true)
	}
	return s
}

func definesTestOrSuite(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.DefDef:
		return stmt.Name.Name == "test" || stmt.Name.Name == "suite"
	case *ast.Import:
		return len(stmt.Path) > 1 && stmt.Path[1].Name == "test"
	}
	return false
}
