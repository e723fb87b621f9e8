package resolve

import (
	"strconv"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
)

func (r *Resolver) functionLiteral(node ast.Expr, s *scope, expected *typ) typed {
	if method := r.singleMethod(expected); method != nil {
		return r.implementation(node, s, expected, method)
	}
	if lambda, ok := node.(*ast.Lambda); ok {
		return r.lambda(lambda, s, expected)
	}
	return r.caseLambda(node.(*ast.CaseLambda), s, expected)
}

// expectedParameters returns what is expected of a function of so many parameters. Several stand for one tuple,
// and the other way round.
func (r *Resolver) expectedParameters(expected *typ, count int) (params []*typ, result *typ) {
	params, result, _ = r.functionParts(expected)
	switch {
	case len(params) == count:
		return params, result
	case count == 1 && len(params) > 1:
		return []*typ{r.tupleType(params)}, result
	case len(params) == 1 && params[0].is(r.known.tuple) && len(params[0].args) == count:
		return params[0].args, result
	}
	return make([]*typ, count), result
}

func (r *Resolver) lambda(node *ast.Lambda, outer *scope, expected *typ) typed {
	s := outer.nest()
	expectedParams, expectedResult := r.expectedParameters(expected, len(node.Params))
	params := make([]*symbol, len(node.Params))
	for i, param := range node.Params {
		isImplicit := node.Implicit || node.Context || param.Has(ast.Implicit)
		name := param.Name
		if isImplicit && name.Name == "_" {
			name = &ast.Ident{Name: hiddenPrefix + strconv.Itoa(i)}
		}
		if params[i] = s.local(name, expectedParams[i]); param.Type != nil {
			params[i].typ, params[i].isWritten = r.typeFrom(param.Type, outer), true
		}
		params[i].variable.Ignored = name.Name == "_"
		if params[i].byName = expected.takesByName(i); isImplicit {
			params[i].flags = ast.Implicit
		}
	}
	for i, used := range r.typesFromUse(node, s) {
		// A number may still have to be widened to the type that the callee takes.
		if params[i].typ == nil && !isNumeric(used.scalar()) {
			params[i].typ = used
		}
	}
	variables := mapped(params, variableOf)
	var value typed
	if match, ok := node.Body.(*ast.Match); ok && len(params) == 1 && !params[0].byName && isName(match.X, params[0].name) {
		value = r.partialFunction(match.Cases, params[0], s, expectedResult)
	} else {
		body := r.lambdaBody(node.Body, s, expectedResult)
		value = typed{&ir.Lambda{Function: s.function(variables, body.expr)}, body.typ}
	}
	value.typ = r.functionType(mapped(params, func(p *symbol) *typ { return p.typ }), value.typ)
	if value.typ.context = node.Context; expected != nil {
		value.typ.byName = expected.byName
	}
	return value
}

// lambdaBody resolves the body of a function.
func (r *Resolver) lambdaBody(body ast.Expr, s *scope, expected *typ) typed {
	if expected.is(r.known.effect) {
		return r.checkedExpr(body, s, expected)
	}
	return r.expr(body, s, expected)
}

// typesFromUse returns, for the parameters of `Service(_, _)`, the types that the callee takes, as scalac infers them.
func (r *Resolver) typesFromUse(lambda *ast.Lambda, s *scope) []*typ {
	found := make([]*typ, len(lambda.Params))
	var callee *symbol
	var args *ast.Args
	switch body := lambda.Body.(type) {
	case *ast.Apply:
		callee, args = r.plainCallee(body.Fun, s), body.Args
	case *ast.New:
		if parents := body.Template.Parents; len(parents) == 1 && len(parents[0].Args) > 0 {
			if made := r.classOf(r.typeFrom(parents[0].Type, s)); made != nil {
				callee, args = r.primaryConstructor(made), parents[0].Args[0]
			}
		}
	}
	if callee == nil || len(r.signatureOf(callee).typeParams) > 0 {
		return found
	}
	for i, p := range callee.signature.params[:min(len(args.List), len(callee.signature.params))] {
		for at, param := range lambda.Params {
			if found[at] == nil && args.List[i].Name == nil && isName(args.List[i].Value, param.Name.Name) {
				found[at] = p.typ
			}
		}
	}
	return found
}

// plainCallee returns the user's method or constructor that a name calls, if there is just one.
func (r *Resolver) plainCallee(fun ast.Expr, s *scope) *symbol {
	path := pathOf(fun)
	if path == nil || s.library {
		return nil
	}
	found := r.lookupPath(s, path, terms).symbols
	if found == nil || found[0].kind == objectSymbol {
		if made := r.lookupPath(s, path, types); made.found() && made.symbols[0].kind == classSymbol {
			found = r.constructorsOf(made.symbols[0].class)
		}
	}
	if len(found) != 1 || !found[0].isMethod() || r.scopeOf(found[0]).library {
		return nil
	}
	return found[0]
}

func (r *Resolver) caseLambda(node *ast.CaseLambda, outer *scope, expected *typ) typed {
	params, result := r.expectedParameters(expected, 1)
	s := outer.nest()
	value := r.partialFunction(node.Cases, s.local(&ast.Ident{Loc: node.Loc, Name: "_"}, params[0]), s, result)
	if written, _, ok := r.functionParts(expected); ok {
		params = written
	}
	return typed{value.expr, r.functionType(params, value.typ)}
}

// partialFunction returns a block of cases as a lambda, with the type of its result.
func (r *Resolver) partialFunction(cases []*ast.Case, param *symbol, s *scope, expected *typ) typed {
	subject, at := typed{local(param.variable), param.typ}, r.site(s, param.span, "match")
	body := r.cases(cases, subject, s, expected, at, r.matchError(at, subject.expr))
	fn := s.function([]*ir.Var{param.variable}, body.expr)
	fn.Partial = true
	return typed{&ir.Lambda{Function: fn}, body.typ}
}

// contextLambda resolves an expression where a context function is expected, whose parameters it can use unnamed.
func (r *Resolver) contextLambda(body ast.Expr, s *scope, expected *typ) typed {
	params, _, _ := r.functionParts(expected)
	unnamed := mapped(params, func(*typ) *ast.Param { return &ast.Param{Name: &ast.Ident{Name: "_"}} })
	return r.lambda(&ast.Lambda{Params: unnamed, Body: body, Context: true}, s, expected)
}
