package check

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/types"
)

// Complete implements types.Completer.
func (c *Checker) Complete(sym *types.Symbol) {
	def := definitionOf(sym)
	c.Irrevocably(func() {
		switch {
		case def.describe != nil:
			def.describe(sym)
		case sym.IsTemplate():
			c.completeTemplate(sym)
		case sym.Kind == types.Constructor:
			c.completeConstructor(sym)
		case sym.Kind == types.Method:
			c.completeMethod(sym)
		case sym.IsValue():
			c.completeValue(sym)
		case sym.Kind != types.Export:
			c.completeType(sym)
		}
	})
}

func (c *Checker) completeValue(sym *types.Symbol) {
	def := definitionOf(sym)
	node, ok := c.syntax(sym).(*ast.ValDef)
	if !ok || node.Type == nil || def.binding != nil && !isPlainName(node.Pattern) {
		return
	}
	def.isWritten = true
	sym.SetType(c.properType(node.Type, c.scopeOf(sym)))
}

func isPlainName(pattern ast.Pattern) bool {
	_, ok := pattern.(*ast.VarPattern)
	return ok
}

// completeType reads an alias, an abstract type or a type parameter.
func (c *Checker) completeType(sym *types.Symbol) {
	var params []*ast.TypeParam
	var lower, upper, meaning ast.Type
	switch node := c.syntax(sym).(type) {
	case *ast.TypeDef:
		params, lower, upper, meaning = node.TypeParams, node.Lower, node.Upper, node.Type
	case *ast.TypeParam:
		params, lower, upper = node.Params, node.Lower, node.Upper
	}
	s := c.scopeOf(sym)
	if params != nil {
		s = s.nest()
		sym.SetTypeParams(c.declareTypeParams(params, s, nil))
	}
	bound := func(written ast.Type, isUpper bool) types.Type {
		if written == nil {
			return nil
		}
		t := c.typeOrConstructor(written, s)
		if c.leadsTo(t, sym, isUpper) {
			s.report(source.Errorf(written.Pos(), "`%s` cannot be its own bound", sym.Name))
			return nil
		}
		return t
	}
	sym.SetBounds(bound(lower, false), bound(upper, true))
	if meaning != nil {
		sym.SetType(c.typeOrConstructor(meaning, s))
	}
}

// leadsTo reports whether a bound is a type itself, or has it among its parts or its own bounds on that side.
func (c *Checker) leadsTo(bound types.Type, sym *types.Symbol, isUpper bool) bool {
	leads := func(part types.Type) bool { return c.leadsTo(part, sym, isUpper) }
	switch bound := bound.(type) {
	case *types.And:
		return slices.ContainsFunc(bound.Parts, leads)
	case *types.Or:
		return slices.ContainsFunc(bound.Parts, leads)
	case *types.Named:
		if bound.Sym == sym || bound.Sym.IsTemplate() {
			return bound.Sym == sym
		}
		lower, upper := bound.Sym.Bounds()
		return isUpper && leads(upper) || !isUpper && leads(lower)
	}
	return false
}

func (c *Checker) declareTypeParams(params []*ast.TypeParam, s *scope, class *types.Symbol) []*types.Symbol {
	return slice.Map(params, func(node *ast.TypeParam) *types.Symbol {
		sym := &types.Symbol{
			Name: node.Name, Kind: types.TypeParam, Flags: s.origin(), Span: node.Span, Owner: class,
			Completer: c, Definition: &definition{scope: s, node: node},
		}
		switch node.Variance {
		case "+":
			sym.Flags |= types.Covariant
		case "-":
			sym.Flags |= types.Contravariant
		}
		s.names.Add(sym)
		return sym
	})
}

// codeScope returns a scope for the code of a method or lazy val.
func (c *Checker) codeScope(sym *types.Symbol) *scope {
	s := c.scopeOf(sym).nest()
	s.deferred, s.method = sym, nil
	return s
}

// signatureScope returns the scope that holds the parameters of a method.
func (c *Checker) signatureScope(method *types.Symbol) *scope {
	method.Lists()
	return definitionOf(method).inner
}

func (c *Checker) completeMethod(sym *types.Symbol) {
	def, node := definitionOf(sym), c.syntax(sym).(*ast.DefDef)
	s := c.codeScope(sym)
	def.inner = s
	written, lists := node.TypeParams, node.Params
	if ext := def.extension; ext != nil {
		// The method's own type parameters come first, since they are the ones that a call can give.
		s.extension, written = sym, slices.Concat(written, ext.TypeParams)
		lists = slices.Concat([]*ast.ParamList{{List: []*ast.Param{ext.Receiver}}}, ext.Using, lists)
		if own := 1 + len(ext.Using); ast.RightAssociative(sym.Name) && own < len(lists) {
			lists[0], lists[own] = lists[own], lists[0]
		}
	}
	sym.SetTypeParams(c.declareTypeParams(written, s, nil))
	sym.SetLists(c.parameterLists(sym, withEvidence(lists, written)))
	switch {
	case node.Result != nil:
		def.isWritten = true
		sym.SetType(c.properType(node.Result, s))
	case node.Body == nil:
		sym.SetType(c.known.unit)
	}
}

func (c *Checker) completeConstructor(sym *types.Symbol) {
	class, def := sym.Owner, definitionOf(sym)
	s := c.header(class).nest()
	s.deferred, s.method, def.inner = class, nil, s
	header := definitionOf(class).class
	lists := header.Params
	if auxiliary, ok := c.syntax(sym).(*ast.DefDef); ok {
		s.parent, s.enclosing, lists = c.scopeOf(sym), class, auxiliary.Params
	}
	if len(lists) == 0 || lists[0].Implicit {
		lists = slices.Concat([]*ast.ParamList{{}}, lists)
	}
	sym.SetTypeParams(class.TypeParams())
	sym.SetType(class.OwnType())
	sym.SetLists(c.parameterLists(sym, withEvidence(lists, header.TypeParams)))
}

// withEvidence adds the implicit parameters that context bounds stand for.
func withEvidence(lists []*ast.ParamList, typeParams []*ast.TypeParam) []*ast.ParamList {
	evidence := &ast.ParamList{Implicit: true}
	for _, param := range typeParams {
		for _, bound := range param.ContextBounds {
			loc := ast.Loc{Span: bound.Pos()}
			name := &ast.Ident{Loc: loc, Name: "_"}
			if infix, ok := bound.(*ast.InfixType); ok && infix.Op == "as" { // A: Ordering as order
				if written, ok := infix.Right.(*ast.NamedType); ok && len(written.Path) == 1 {
					bound, name = infix.Left, &ast.Ident{Loc: written.Loc, Name: written.Name()}
				}
			}
			applied := &ast.AppliedType{Loc: loc, Type: bound, Args: []ast.Type{&ast.NamedType{Loc: loc, Path: []string{param.Name}}}}
			evidence.List = append(evidence.List, &ast.Param{Loc: loc, Name: name, Type: applied})
		}
	}
	if evidence.List == nil {
		return lists
	}
	if last := len(lists) - 1; last >= 0 && lists[last].Implicit {
		evidence.Loc, evidence.List, lists = lists[last].Loc, append(evidence.List, lists[last].List...), lists[:last]
	}
	return append(slices.Clip(lists), evidence)
}

func (c *Checker) parameterLists(method *types.Symbol, lists []*ast.ParamList) []types.ParamList {
	return slice.Map(lists, func(written *ast.ParamList) types.ParamList {
		return types.ParamList{
			Implicit: written.Implicit,
			Using:    written.Implicit && strings.HasPrefix(strings.TrimLeft(written.Span.Text(), "( \t\r\n"), "using"),
			Params:   slice.Map(written.List, func(node *ast.Param) *types.Symbol { return c.parameter(method, node, written.Implicit) }),
		}
	})
}

func (c *Checker) parameter(method *types.Symbol, node *ast.Param, isImplicit bool) *types.Symbol {
	def := definitionOf(method)
	s, t, flags := def.inner, def.paramTypes[node], types.Parameter
	switch written := node.Type.(type) {
	case nil:
		c.shortForm(s, node.Name.Span, "a parameter without a type", "write its type, as in `"+node.Name.Name+": Int`")
		if t == nil {
			t = types.Invalid{}
		}
		if method.Kind == types.Constructor {
			s.report(source.Errorf(node.Name.Span, "the parameter `%s` of a class needs a type", node.Name.Name))
		}
	case *ast.ByNameType:
		t, flags = c.properType(written.Type, s), flags|types.PassedByName
	case *ast.RepeatedType:
		t, flags = c.properType(written.Type, s), flags|types.Repeated
	default:
		t = c.properType(written, s)
	}
	param := c.noteDefinition(s.local(parameterName(node, isImplicit), t))
	param.Flags, param.Definition = param.Flags|flags, &definition{scope: s, node: node, parameterOf: method}
	if node.Default != nil {
		param.Flags |= types.HasDefault
	}
	if isImplicit {
		param.Flags |= types.Implicit
		if class := c.SymbolOf(t); class != nil && class.Has(types.Erased) && s.library && method.Kind == types.Method {
			param.Flags |= types.Erased
		}
	}
	return param
}

// parameterName gives a name that nobody can write to an implicit parameter that has none.
func parameterName(node *ast.Param, isImplicit bool) *ast.Ident {
	if isImplicit && node.Name.Name == "_" && node.Type != nil {
		return &ast.Ident{Loc: node.Loc, Name: hiddenPrefix + node.Type.Pos().String()}
	}
	return node.Name
}

// receivedType returns the type that a value has where it is used, which for a repeated parameter is a sequence.
func (c *Checker) receivedType(sym *types.Symbol) types.Type {
	if sym.Has(types.Repeated) {
		return c.sequenceType(sym.Type())
	}
	return sym.Type()
}
