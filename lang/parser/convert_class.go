package parser

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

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
			Params: slice.Map(g.Params, p.paramList), Template: p.template(g.Template, loc), Constructor: p.mods(g.Constructor).Flags,
		})
	}
	return defs
}

func (p *parse) template(g *template, loc ast.Loc) *ast.Template {
	t := &ast.Template{
		Loc: loc,
		Parents: slice.Map(g.Parents, func(g *parent) *ast.Parent {
			return &ast.Parent{Loc: p.loc(g.matched), Type: p.simpleType(g.Type), Args: slice.Map(g.Args, p.arguments)}
		}),
		Derives: slice.Map(g.Derives, func(g *parent) ast.Type { return p.simpleType(g.Type) }),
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
	instance.Parents[0].Args = slice.Map(g.Args, p.arguments)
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
	extension.Methods = slice.Map(members, func(member ast.Stmt) *ast.DefDef {
		method, ok := member.(*ast.DefDef)
		if !ok {
			refuse(source.Errorf(member.Pos(), "an extension can only hold methods").WithHint("define this with `def`"))
		}
		return method
	})
	return extension
}
