package parser

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// definition converts a definition. It gives several statements for `val a, b`, `case A, B` and `import a, b`.
func (p *parse) definition(g *definition) []ast.Stmt {
	loc, mods := p.loc(g.matched), p.mods(g.Modifiers)
	if doc, ok := p.docs[p.first(g.matched).start]; ok {
		mods.Doc = docText(doc)
	}
	switch {
	case g.Value != nil:
		return p.values(g.Value, loc, mods)
	case g.Method != nil:
		return []ast.Stmt{p.method(g.Method, loc, mods)}
	case g.Class != nil:
		return p.classes(g.Class, loc, mods)
	case g.Import != nil:
		return convertAll(g.Import.List, func(c *importClause) ast.Stmt { return p.importClause(c, g.Import.begins("export")) })
	case g.Given != nil:
		return []ast.Stmt{p.given(g.Given, loc, mods)}
	case g.Extension != nil:
		return []ast.Stmt{p.extension(g.Extension, loc, mods)}
	case g.Alias != nil:
		return []ast.Stmt{&ast.TypeDef{
			Loc: loc, Mods: mods, Name: p.ident(p.first(g.Alias.matched)), TypeParams: p.typeParams(g.Alias.Params),
			Lower: p.typ(g.Alias.Bounds.Lower), Upper: p.typ(g.Alias.Bounds.Upper), Type: p.typ(g.Alias.Type),
		}}
	}
	clause := &ast.Package{Loc: loc, Path: p.pathNames(g.Package.Path)}
	if g.Package.Body != nil {
		clause.Stmts = p.members(g.Package.Body)
	}
	return []ast.Stmt{clause}
}

func (p *parse) mods(list []*modifierOrAnnotation) ast.Mods {
	var mods ast.Mods
	for _, g := range list {
		if g.Annotation == nil {
			mods.Flags |= modifierFlag(p.first(g.matched).text)
		} else if g.Annotation.Path != nil {
			mods.Annotations = append(mods.Annotations, p.final(g.Annotation.Path.matched).text)
		}
	}
	return mods
}

// modifierFlag returns the flag that a word stands for, or zero.
func modifierFlag(word string) ast.Flags {
	switch word {
	case "abstract":
		return ast.Abstract
	case "case":
		return ast.CaseFlag
	case "final":
		return ast.Final
	case "implicit":
		return ast.Implicit
	case "infix":
		return ast.InfixFlag
	case "inline":
		return ast.Inline
	case "lazy":
		return ast.Lazy
	case "opaque":
		return ast.Opaque
	case "open":
		return ast.Open
	case "override":
		return ast.Override
	case "private":
		return ast.Private
	case "protected":
		return ast.Protected
	case "sealed":
		return ast.Sealed
	case "transparent":
		return ast.Transparent
	}
	return 0
}

func (p *parse) values(g *valueDefinition, loc ast.Loc, mods ast.Mods) []ast.Stmt {
	if g.Type == nil && g.Value == nil {
		if rest := g.Patterns[0].Rest; len(rest) > 0 && rest[0].begins("==") {
			refuse(source.Errorf(p.span(p.first(rest[0].matched)), "`==` compares two values").WithHint("to define a name, write `=`"))
		}
		refuse(p.expectedAfter(g.end()-1, "`=` and a value"))
	}
	if p.copiedTokens += (len(g.Patterns) - 1) * (g.end() - g.Tokens[0].Pos.Offset); p.copiedTokens > maxTokens {
		refuse(tooManyTokens(loc.Span))
	}
	return convertAll(g.Patterns, func(name *infixPattern) ast.Stmt {
		def := &ast.ValDef{Loc: loc, Mods: mods, Mutable: g.begins("var"), Pattern: definedPattern(p.infixPattern(name)), Type: p.typ(g.Type)}
		def.Default = def.Mutable && g.Type != nil && g.Value != nil && len(g.Value.Tokens) == 1 && g.Value.begins("_")
		if !def.Default {
			def.Value = p.closedExpr(g.Value)
		}
		return def
	})
}

func (p *parse) method(g *methodDefinition, loc ast.Loc, mods ast.Mods) *ast.DefDef {
	def := &ast.DefDef{Loc: loc, Mods: mods, Name: p.ident(p.first(g.matched))}
	def.TypeParams, def.Params = p.signature(g.Signature)
	def.Result, def.Body = p.typ(g.Result), p.closedExpr(g.Body)
	if g.Procedure != nil {
		def.Result = &ast.NamedType{Loc: def.Name.Loc, Path: []string{"Unit"}}
		def.Body = &ast.Block{Loc: p.loc(g.Procedure.matched), Stmts: p.members(g.Procedure)}
	}
	if refined, ok := def.Result.(*ast.RefinedType); ok && def.Body == nil && slices.ContainsFunc(refined.Members, isExpr) {
		refuse(source.Errorf(def.Name.Span, "the body of `%s` needs an `=` before it", def.Name.Name).
			WithHint("write `def %s(...): Type = { ... }`", def.Name.Name))
	}
	return def
}

func isExpr(s ast.Stmt) bool {
	_, ok := s.(ast.Expr)
	return ok
}

func (p *parse) signature(g *signature) (typeParams []*ast.TypeParam, params []*ast.ParamList) {
	if g == nil {
		return nil, nil
	}
	for _, list := range g.Types {
		typeParams = append(typeParams, p.typeParams(list)...)
	}
	return typeParams, convertAll(g.Lists, p.paramList)
}

func (p *parse) paramList(g *parameters) *ast.ParamList {
	opening := g.Tokens[1].Value
	return &ast.ParamList{
		Loc:      p.loc(g.matched),
		List:     convertAll(g.List, func(param *parameter) *ast.Param { return p.param(param, opening == "using") }),
		Implicit: opening == "using" || opening == "implicit",
	}
}

// param converts a parameter. One with no type is allowed, since nothing depends on the type.
func (p *parse) param(g *parameter, using bool) *ast.Param {
	param := &ast.Param{Loc: p.loc(g.matched), Mods: p.mods(g.Modifiers), Val: g.Keyword == "val", Var: g.Keyword == "var"}
	switch name := p.first(g.Head.matched); {
	case using && g.Type == nil:
		param.Name, param.Type = &ast.Ident{Loc: param.Loc, Name: "_"}, p.typ(g.Head)
	case len(g.Head.Tokens) == 1 && (name.isName() || name.is("_")):
		param.Name, param.Type = p.ident(name), p.typ(g.Type)
	default:
		refuse(source.Errorf(p.spanOf(g.Head.matched), "expected a parameter here").WithHint(parameterHint))
	}
	param.Default = p.closedExpr(g.Default)
	return param
}

func (p *parse) classes(g *classDefinition, loc ast.Loc, mods ast.Mods) []ast.Stmt {
	kind := ast.Class
	switch p.first(g.matched).text {
	case "trait":
		kind = ast.Trait
	case "enum":
		kind = ast.Enum
	case "case":
		kind = ast.EnumCase
	case "object":
		kind = ast.Object
		if p.before(g.matched).is("package") {
			kind = ast.PackageObject
		}
		if len(g.Params) > 0 {
			refuse(source.Errorf(p.spanOf(g.Params[0].matched), "an object cannot have parameters").WithHint("use a `class` instead"))
		}
	}
	if len(g.Names) > 1 && len(g.Tokens) > 1+len(g.Names) {
		refuse(source.Errorf(loc.Span, "cases that share a line cannot have parameters or parents").WithHint("give each its own `case`"))
	}
	var defs []ast.Stmt
	for i := 0; i < len(g.Names); i += 2 {
		defs = append(defs, &ast.ClassDef{
			Loc: loc, Mods: mods, Kind: kind, Name: p.ident(p.token(g.Names[i])), TypeParams: p.typeParams(g.TypeParams),
			Params: convertAll(g.Params, p.paramList), Template: p.template(g.Template, loc),
		})
	}
	return defs
}

func (p *parse) template(g *template, loc ast.Loc) *ast.Template {
	t := &ast.Template{
		Loc: loc,
		Parents: convertAll(g.Parents, func(g *parent) *ast.Parent {
			return &ast.Parent{Loc: p.loc(g.matched), Type: p.simpleType(g.Type), Args: convertAll(g.Args, p.arguments)}
		}),
		Derives: convertAll(g.Derives, func(g *parent) ast.Type { return p.simpleType(g.Type) }),
		HasBody: g.Body != nil,
	}
	if g.Body == nil {
		return t
	}
	p.refuseCases(g.Body)
	members := g.Body.List
	if len(members) == 1 && members[0].Expr != nil && members[0].Expr.Body != nil {
		if self := p.lambdaParams(members[0].Expr); len(self) == 1 {
			t.Self, members = self[0], members[0].Expr.Body.List
		}
	}
	t.Body = p.statements(members)
	return t
}

func (p *parse) given(g *givenDefinition, loc ast.Loc, mods ast.Mods) *ast.GivenDef {
	def := &ast.GivenDef{Loc: loc, Mods: mods}
	if g.Name != nil {
		def.Name = p.ident(p.token(*g.Name))
	}
	def.TypeParams, def.Params = p.signature(g.Signature)
	def.Type, def.Value = p.typ(g.Type), p.closedExpr(g.Value)
	if generic, ok := def.Type.(*ast.LambdaType); ok { // given [A] => T
		def.TypeParams, def.Type = generic.Params, generic.Body
	}
	refined, hasBody := def.Type.(*ast.RefinedType)
	if def.Value != nil || !hasBody && g.Body == nil && g.Args == nil {
		return def
	}
	instance := &ast.Template{Loc: loc, HasBody: true}
	if hasBody && refined.Type != nil {
		def.Type, instance.Body = refined.Type, refined.Members
	} else if g.Body != nil {
		instance.Body = p.members(g.Body)
	}
	instance.Parents = parentsOf(def.Type)
	instance.Parents[0].Args = convertAll(g.Args, p.arguments)
	def.Value = &ast.New{Loc: loc, Template: instance}
	return def
}

// parentsOf splits `A with B` into its parts.
func parentsOf(t ast.Type) []*ast.Parent {
	if both, ok := t.(*ast.InfixType); ok && both.Op == "&" {
		return append(parentsOf(both.Left), parentsOf(both.Right)...)
	}
	return []*ast.Parent{{Loc: at(t.Pos()), Type: t}}
}

func (p *parse) extension(g *extensionDefinition, loc ast.Loc, mods ast.Mods) *ast.Extension {
	typeParams, lists := p.signature(g.Signature)
	extension := &ast.Extension{Loc: loc, Doc: mods.Doc, TypeParams: typeParams}
	var receivers []*ast.Param
	for _, list := range lists {
		if list.Implicit {
			extension.Using = append(extension.Using, list)
		} else {
			receivers = append(receivers, list.List...)
		}
	}
	if len(receivers) != 1 {
		refuse(source.Errorf(loc.Span, "an extension needs exactly one parameter, for the value that it extends"))
	}
	extension.Receiver = receivers[0]
	var members []ast.Stmt
	if g.Body != nil {
		members = p.members(g.Body)
	} else {
		members = p.definition(g.Method)
	}
	extension.Methods = convertAll(members, func(member ast.Stmt) *ast.DefDef {
		method, ok := member.(*ast.DefDef)
		if !ok {
			refuse(source.Errorf(member.Pos(), "an extension can only hold methods").WithHint("define this with `def`"))
		}
		return method
	})
	return extension
}

func (p *parse) importClause(g *importClause, export bool) *ast.Import {
	steps, selectors := g.Steps, g.Braced
	if selectors == nil {
		steps, selectors = steps[:len(steps)-1], steps[len(steps)-1:]
	}
	names := convertAll(steps, func(step *selector) *ast.Ident {
		name := p.selector(step)
		if name.Wildcard || name.Rename != nil || name.Span.Start > p.first(selectors[0].matched).start {
			refuse(source.Errorf(p.span(p.following(step.matched)), "nothing can follow a wildcard, a renaming or braces in an import"))
		}
		return name.Name
	})
	return &ast.Import{Loc: p.loc(g.matched), Export: export, Path: names, Selectors: convertAll(selectors, p.selector)}
}

func (p *parse) selector(g *selector) *ast.Selector {
	s := &ast.Selector{Loc: p.loc(g.matched), Given: g.begins("given"), Type: p.typ(g.Type)}
	if s.Wildcard = s.Given || g.begins("_") || g.begins("*"); !s.Wildcard {
		s.Name = p.ident(p.first(g.matched))
	}
	if g.Rename != nil {
		s.Rename = p.ident(p.token(*g.Rename))
	}
	return s
}
