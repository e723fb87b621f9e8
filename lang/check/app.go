package check

import (
	"cmp"
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// noteApp records an object if it is an entry point.
func (c *Checker) noteApp(object *types.Symbol) {
	if object.Kind == types.Class && c.unit.confinement != nil && !object.Has(types.Abstract|types.Anonymous) && isUnknownSpec(object) {
		// JUnit runs such a class, so its tests must not go missing in silence.
		problem := cmp.Or(c.refusalOf(object), lacking(object.Span, "zrepl does not support a spec that is a class"))
		c.unit.apps = append(c.unit.apps, typed.App{Name: object.Path(), Span: object.Span, Sym: object, IsSpec: true, Object: refused(problem, c.Nothing)})
	}
	if object.Kind != types.Object || !object.Has(types.Static) || object.Has(types.Library) {
		return
	}
	app, instance := typed.App{Name: object.Path(), Span: object.Span, Sym: object}, c.thisOf(object, object.Span)
	s := c.scopeOf(object)
	switch {
	case object.Extends(c.class("zio.ZIOApp")):
		app.Object, app.IsSpec = instance, slices.ContainsFunc(object.Linearization(), isSpecClass)
	case isUnknownSpec(object):
		app.Object, app.IsSpec = instance, true
	case slices.ContainsFunc(definitionOf(object).class.Template.Body, isMainMethod):
		app.Main = c.entryPoint(s, func(args typed.Expr) typed.Expr {
			return c.send(instance, s, source.Span{}, "main", c.send(args, s, source.Span{}, "toArray"))
		})
	case object.Extends(c.class("scala.App")):
		app.Main = c.entryPoint(s, func(typed.Expr) typed.Expr { return instance })
	default:
		return
	}
	c.unit.apps = append(c.unit.apps, app)
}

func isSpecClass(class *types.Symbol) bool {
	return class.Name == "ZIOSpecAbstract" && class.Has(types.Library)
}

// isUnknownSpec reports whether an object seems to be a spec, by way of a parent that zrepl does not know.
func isUnknownSpec(object *types.Symbol) bool {
	return object.Declared().Lookup("spec", types.Terms) != nil &&
		slices.ContainsFunc(object.Linearization(), func(a *types.Symbol) bool { return definitionOf(a).hasUnknownParent })
}

func (c *Checker) entryPoint(s *scope, body func(args typed.Expr) typed.Expr) *typed.Lambda {
	args := s.temporary("args", source.Span{}, c.sequenceType(c.known.text))
	return c.function([]*types.Symbol{args}, c.definitionCode(s, func() typed.Expr { return body(c.read(args)) }), source.Span{})
}

// noteMain records a @main method, whose parameters are read from the command line.
func (c *Checker) noteMain(method *types.Symbol) {
	node, ok := definitionOf(method).node.(*ast.DefDef)
	if !ok || !method.Has(types.Static) || method.Has(types.Library) || !slices.Contains(node.Annotations, "main") ||
		slices.ContainsFunc(c.unit.apps, func(app typed.App) bool { return app.Span == method.Span }) {
		return
	}
	at := method.Span
	main := c.entryPoint(c.scopeOf(method), func(args typed.Expr) typed.Expr {
		call := &typed.Call{Node: typed.Node{Span: at, Typ: method.Type()}, At: typed.Place{Span: at, Operator: method.Name}, Method: method}
		if method.Owner != nil && method.Owner.Kind == types.Object {
			call.Receiver = c.thisOf(method.Owner, at)
		}
		for i, param := range method.Params() {
			call.Args = append(call.Args, c.commandLineArgument(args, i, param, method))
		}
		return call
	})
	c.unit.apps = append(c.unit.apps, typed.App{Name: method.Name, Span: at, Sym: method, Main: main})
}

func (c *Checker) commandLineArgument(args typed.Expr, index int, param, method *types.Symbol) typed.Expr {
	s, at := c.scopeOf(method), method.Span
	parse := func(word typed.Expr) typed.Expr {
		if class := c.ClassOf(param.Type()); class != nil && class.Has(types.Primitive) {
			return c.send(word, s, at, "to"+class.Name)
		}
		return word
	}
	if param.Has(types.Repeated) {
		word := s.temporary("word", at, c.known.text)
		return c.send(c.send(args, s, at, "drop", c.integer(index)), s, at, "map", c.function([]*types.Symbol{word}, parse(c.read(word)), at))
	}
	missing := source.Errorf(at, "`%s` needs an argument for `%s`", method.Name, param.Name).WithHint("give it after `--` on the command line")
	given := typed.Case{Tests: []typed.Expr{c.send(args, s, at, "isDefinedAt", c.integer(index))}, Body: parse(c.send(args, s, at, "apply", c.integer(index)))}
	node := typed.Node{Span: at, Typ: param.Type()}
	return &typed.Match{Node: node, Cases: []typed.Case{given}, Otherwise: &typed.Bad{Node: node, Problem: missing}}
}

// definesApp tells from the syntax alone whether statements hold an entry point.
func definesApp(stmts []ast.Stmt) bool {
	return slices.ContainsFunc(stmts, func(node ast.Stmt) bool {
		switch node := node.(type) {
		case *ast.Package:
			return definesApp(node.Stmts)
		case *ast.DefDef:
			return slices.Contains(node.Annotations, "main")
		case *ast.ClassDef:
			return slices.ContainsFunc(node.Template.Parents, isAppParent) || node.Kind == ast.Object &&
				(definesApp(node.Template.Body) || slices.ContainsFunc(node.Template.Body, isMainMethod))
		}
		return false
	})
}

func isAppParent(parent *ast.Parent) bool {
	name := typeName(parent.Type)
	return name != nil && (name.Name() == "App" || slices.Contains(name.Path, "ZIOApp") ||
		strings.HasPrefix(name.Name(), "ZIOApp") || strings.HasPrefix(name.Name(), "ZIOSpec"))
}

func isMainMethod(node ast.Stmt) bool {
	def, ok := node.(*ast.DefDef)
	return ok && def.Name.Name == "main" && len(def.Params) == 1 && len(def.Params[0].List) == 1 &&
		strings.Contains(def.Params[0].Span.Text(), "Array")
}
