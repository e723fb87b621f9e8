package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
)

// callMacro resolves a call of a library method that in Scala sees more than the values of its arguments. It reports
// false if the call is still to be resolved as usual, perhaps with arguments that it has changed.
func (r *Resolver) callMacro(methods []*symbol, h holder, c call) (typed, bool) {
	if c.scope.library || c.linking {
		return typed{}, false
	}
	switch method := methods[0]; {
	case method.name == "assertTrue" && method.path() == "zio.test.assertTrue" && len(c.lists) > 0:
		for _, arg := range c.lists[0].items {
			if arg.node != nil && !arg.spread {
				arg.lower = func(*typ) typed { return r.claim(arg.node, c.scope) }
			}
		}
	case method.name == "suiteAll" && method.path() == "zio.test.suiteAll" && len(c.lists) == 2 && len(c.lists[1].items) == 1:
		c.lists[1].items[0] = r.argument(collecting(c.lists[1].items[0].node), c.scope)
	case method.name == "fromFunction" && method.path() == "zio.ZLayer.fromFunction" && len(c.lists) > 0:
		for _, arg := range c.lists[0].items {
			if lambda, ok := arg.node.(*ast.Lambda); ok {
				arg.resolve(r.functionType(r.typesFromUse(lambda, c.scope), nil))
			}
		}
	case method.name == "derive" && method.path() == "zio.ZLayer.derive" && len(c.typeArgs) == 1 && c.typeArgs[0].classOrNil() != nil:
		c.lists = slices.Insert(slices.Clone(c.lists), 0, listOf(r.constructorFunction(c.typeArgs[0], c)))
		c.name = "fromFunction"
		r.noteReached(method)
		return r.callMember(h, c.withoutTypes()), true
	case method.name == "Value" && method.path() == "scala.Enumeration#Value" && c.scope.defining != nil:
		made := r.callMethod(methods, h, c)
		return typed{r.Static("scala.EnumerationValue.heldBy", []ir.Expr{made.expr, text(c.scope.defining.name)}), made.typ}, true
	}
	return typed{}, false
}

// constructorFunction returns the function that makes an instance of a type from its constructor's parameters.
func (r *Resolver) constructorFunction(made *typ, c call) typed {
	var variables []*ir.Var
	var types []*typ
	construction := call{scope: c.scope.nest(), name: made.class.SimpleName, span: c.span, typeArgs: made.args}
	for _, list := range r.signatureOf(r.primaryConstructor(made.class)).lists {
		if list.implicit {
			continue
		}
		construction.lists = append(construction.lists, listOf(mapped(list.params, func(p *parameter) typed {
			variable, t := &ir.Var{Name: p.name}, substitute(p.typ, substituting(made.class.typeParams, made.args))
			variables, types = append(variables, variable), append(types, t)
			return typed{local(variable), t}
		})...))
	}
	body := r.construct(made.class, holder{}, construction)
	return typed{&ir.Lambda{Function: construction.scope.function(variables, body.expr)}, r.functionType(types, made)}
}

// claim turns a condition into a TestResult that knows its source, and the values on either side of its operator.
func (r *Resolver) claim(condition ast.Expr, s *scope) typed {
	logic := call{scope: s, span: condition.Pos()}
	if infix, ok := condition.(*ast.Infix); ok && (infix.Op.Name == "&&" || infix.Op.Name == "||") {
		left := r.claim(infix.Left, s)
		logic.name, logic.lists = infix.Op.Name, []argumentList{listOf(r.claim(infix.Right, s))}
		return r.send(left, logic)
	}
	if prefix, ok := condition.(*ast.Prefix); ok && prefix.Op.Name == "!" {
		logic.name = "negate"
		return r.send(r.claim(prefix.X, s), logic)
	}
	loc := ast.Loc{Span: condition.Pos()}
	see := &ast.Ident{Loc: loc, Name: hiddenPrefix + "see"}
	body, operator := watched(condition, func(operand ast.Expr) ast.Expr {
		return &ast.Apply{Loc: loc, Fun: see, Args: &ast.Args{Loc: loc, List: []ast.Arg{{Value: textLiteral(operand.Pos().Text())}, {Value: operand}}}}
	})
	args := []ast.Expr{
		textLiteral(loc.Span.Text()), textLiteral(operator), textLiteral(loc.Span.String()),
		&ast.Lambda{Loc: loc, Params: []*ast.Param{{Loc: loc, Name: see}}, Body: body},
	}
	return typed{expr: r.Static("zio.test.Claim.of", mapped(args, func(arg ast.Expr) ir.Expr { return r.expr(arg, s, nil).expr }))}
}

// collecting returns a lambda that runs a block, and passes the value of each expression in it to its parameter.
func collecting(body ast.Expr) ast.Expr {
	loc, stmts := ast.Loc{Span: body.Pos()}, []ast.Stmt{body}
	if block, ok := body.(*ast.Block); ok {
		stmts = slices.Clone(block.Stmts)
	}
	collect := &ast.Ident{Loc: loc, Name: hiddenPrefix + "collect"}
	for i, stmt := range stmts {
		if value, ok := stmt.(ast.Expr); ok {
			stmts[i] = &ast.Apply{Loc: loc, Fun: collect, Args: &ast.Args{Loc: loc, List: []ast.Arg{{Value: value}}}}
		}
	}
	return &ast.Lambda{Loc: loc, Params: []*ast.Param{{Loc: loc, Name: collect}}, Body: &ast.Block{Loc: loc, Stmts: stmts}}
}

func textLiteral(text string) ast.Expr { return &ast.Literal{Kind: ast.StringLit, Text: text} }

// watched returns a comparison or a query such as `xs.isEmpty` with its operands wrapped, and the name of its operator.
// Any other condition is returned as it is.
func watched(condition ast.Expr, wrap func(ast.Expr) ast.Expr) (ast.Expr, string) {
	isSearch := func(name string) bool { return name == "contains" || name == "startsWith" || name == "endsWith" }
	switch node := condition.(type) {
	case *ast.Infix:
		if name := node.Op.Name; isSearch(name) || slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, name) {
			return &ast.Infix{Loc: node.Loc, Left: wrap(node.Left), Op: node.Op, Right: wrap(node.Right)}, name
		}
	case *ast.Select:
		if _, isSuper := node.X.(*ast.Super); !isSuper && (strings.HasPrefix(node.Name.Name, "is") || node.Name.Name == "nonEmpty") {
			return &ast.Select{Loc: node.Loc, X: wrap(node.X), Name: node.Name}, node.Name.Name
		}
	case *ast.Apply:
		if method, ok := node.Fun.(*ast.Select); ok && isSearch(method.Name.Name) && len(node.Args.List) == 1 {
			return watched(&ast.Infix{Loc: node.Loc, Left: method.X, Op: method.Name, Right: node.Args.List[0].Value}, wrap)
		}
	}
	return condition, ""
}
