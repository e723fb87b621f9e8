package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	rt "zrepl/runtime"
)

// noteApp records an object if it is an entry point.
func (r *Resolver) noteApp(c *class) {
	if !c.isStaticObject() || r.pass == nil {
		return
	}
	app, object := App{Kind: Main, Name: c.path, Span: c.symbol.span}, r.staticObject(c)
	args := &ir.Var{Name: "args"}
	isA := func(name string) bool {
		return slices.ContainsFunc(c.ancestors, func(a *class) bool { return a.library && a.Name == name })
	}
	switch {
	case isA("zio.ZIOApp"):
		app.Kind, app.Object = ZIOApp, closedFunction(nil, object)
	case slices.ContainsFunc(c.def.Template.Body, isMainMethod):
		app.Main = closedFunction([]*ir.Var{args}, plainSend(0, object, "main", plainSend(0, local(args), "toArray")))
	case isA("scala.App"):
		app.Main = closedFunction([]*ir.Var{args}, object)
	default:
		return
	}
	r.pass.apps = append(r.pass.apps, app)
}

// noteMain records a @main method, whose parameters are read from the command line.
func (r *Resolver) noteMain(sym *symbol) {
	def, ok := sym.node.(*ast.DefDef)
	if !ok || !sym.static || r.pass == nil || !slices.Contains(def.Annotations, "main") {
		return
	}
	args, at := &ir.Var{Name: "args"}, r.site(sym.scope, sym.span, sym.name)
	var steps sequence
	r.initialiseFile(&steps, sym, sym.scope)
	if sym.owner != nil && sym.owner.IsObject {
		steps.add(r.staticObject(sym.owner))
	}
	values := mapped(sym.signature.params, func(p *parameter) ir.Expr {
		index := constant(rt.Int(p.index))
		if p.repeated {
			word := &ir.Var{Name: "word"}
			parse := &ir.Lambda{Function: sym.scope.function([]*ir.Var{word}, parseArgument(at, local(word), p.typ))}
			return plainSend(at, plainSend(at, local(args), "drop", index), "map", parse)
		}
		missing := &ir.Mistake{Site: at, Message: "`" + sym.name + "` needs an argument for `" + p.name + "`", Hint: "give it after `--` on the command line"}
		return ifElse(plainSend(at, local(args), "isDefinedAt", index), parseArgument(at, plainSend(at, local(args), "apply", index), p.typ), missing)
	})
	main := closedFunction([]*ir.Var{args}, steps.then(&ir.Call{Site: at, Function: sym.function, Args: values}))
	r.pass.apps = append(r.pass.apps, App{Kind: Main, Name: sym.name, Span: sym.span, Main: main})
}

func parseArgument(at site, word ir.Expr, t *typ) ir.Expr {
	if t.scalar() == rt.KindRef {
		return word
	}
	return plainSend(at, word, "to"+t.class.SimpleName)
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
