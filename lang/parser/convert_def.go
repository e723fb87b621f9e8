package parser

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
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
		return slice.Map(g.Import.List, func(c *importClause) ast.Stmt { return p.importClause(c, g.Import.begins("export")) })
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
			if len(g.Tokens) > 1 && g.Tokens[2].Value != "this" {
				mods.Flags |= ast.Qualified
			}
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
	return slice.Map(g.Patterns, func(name *infixPattern) ast.Stmt {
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
	return typeParams, slice.Map(g.Lists, p.paramList)
}

func (p *parse) paramList(g *parameters) *ast.ParamList {
	opening := g.Tokens[1].Value
	return &ast.ParamList{
		Loc:      p.loc(g.matched),
		List:     slice.Map(g.List, func(param *parameter) *ast.Param { return p.param(param, opening == "using") }),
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
