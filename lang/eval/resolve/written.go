package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
)

// typeFrom resolves a written type. A name that means nothing is only a warning, and gives an unknown type.
func (r *Resolver) typeFrom(written ast.Type, s *scope) *typ {
	switch t := written.(type) {
	case *ast.NamedType:
		return r.namedType(t, nil, s)
	case *ast.AppliedType:
		args := r.typesFrom(t.Args, s)
		if name, ok := t.Type.(*ast.NamedType); ok {
			return r.namedType(name, args, s)
		}
	case *ast.FuncType:
		function := r.functionType(r.typesFrom(t.Params, s), r.typeFrom(t.Result, s))
		function.context = t.Context
		for i, param := range t.Params {
			if _, ok := param.(*ast.ByNameType); ok && !s.library {
				function.byName |= 1 << i
			}
		}
		return function
	case *ast.TupleType:
		return r.tupleType(r.typesFrom(t.Elems, s))
	case *ast.InfixType:
		return r.infixType(t, s)
	case *ast.ByNameType:
		return r.typeFrom(t.Type, s)
	case *ast.RepeatedType:
		return r.typeFrom(t.Type, s)
	case *ast.WildcardType:
		return r.typeFrom(t.Upper, s)
	case *ast.RefinedType:
		return r.typeFrom(t.Type, s)
	case *ast.LiteralType:
		return r.literal(t.Value, s).typ
	case *ast.SingletonType:
		h, _ := r.pathHolder(s, t.Path)
		if h.this && !h.path {
			return paramType(r.selfTypeOf(h.class))
		}
		return h.typ
	case *ast.ProjectionType:
		if ref := r.memberOf(holder{class: r.classOf(r.typeFrom(t.Type, s))}, s, t.Name, types); ref.found() {
			return r.symbolType(ref.symbols[0], nil)
		}
	}
	return nil
}

func (r *Resolver) typesFrom(written []ast.Type, s *scope) []*typ {
	return mapped(written, func(t ast.Type) *typ { return r.typeFrom(t, s) })
}

// requiredType is typeFrom for where the program cannot do without the class: new, extends and type tests.
func (r *Resolver) requiredType(written ast.Type, s *scope) *typ {
	if name := typeName(written); name != nil && !r.lookupPath(s, name.Path, types).found() {
		r.report(r.unknownType(name, s))
		return nil
	}
	return r.typeFrom(written, s)
}

// typeName returns the name at the head of a type, or nil.
func typeName(written ast.Type) *ast.NamedType {
	if applied, ok := written.(*ast.AppliedType); ok {
		written = applied.Type
	}
	name, _ := written.(*ast.NamedType)
	return name
}

func (r *Resolver) namedType(name *ast.NamedType, args []*typ, s *scope) *typ {
	if ref := r.lookupPath(s, name.Path, types); ref.found() {
		return r.symbolType(ref.symbols[0], args)
	}
	if r.warns(s) && !isTypeVariable(name) {
		r.warn(s, r.unknownType(name, s))
	}
	return nil
}

// isTypeVariable reports whether a name can be one that a pattern such as List[a] binds.
func isTypeVariable(name *ast.NamedType) bool {
	return len(name.Path) == 1 && len(name.Name()) == 1 && strings.ToLower(name.Name()) == name.Name()
}

func (r *Resolver) symbolType(sym *symbol, args []*typ) *typ {
	switch {
	case sym.kind == classSymbol && args == nil:
		return sym.class.plain
	case sym.kind == classSymbol:
		return &typ{class: sym.class, args: args}
	}
	def, isAlias := r.syntax(sym).(*ast.TypeDef)
	if !isAlias || def.Type == nil {
		return &typ{param: sym, args: args}
	}
	meaning := r.boundOf(sym)
	if meaning != nil && args != nil && (sym.params == nil || meaning == r.known.function.plain || meaning == r.known.tuple.plain) {
		applied := *meaning
		applied.args, applied.partial = args, meaning.partial || meaning == r.known.function.plain && sym.name == "PartialFunction"
		return &applied
	}
	return substitute(meaning, substituting(sym.params, args))
}

// boundOf returns the meaning of an alias, or the upper bound of a type parameter or abstract type.
func (r *Resolver) boundOf(sym *symbol) *typ {
	if sym.typing != pending {
		return sym.typ
	}
	sym.typing = started
	s := r.scopeOf(sym).nest()
	switch def := r.syntax(sym).(type) {
	case *ast.TypeParam:
		sym.params = declareTypeParams(def.Params, s)
		sym.typ = r.typeFrom(def.Upper, s)
	case *ast.TypeDef:
		params, meaning := def.TypeParams, def.Type
		if lambda, ok := meaning.(*ast.LambdaType); ok && params == nil {
			params, meaning = lambda.Params, lambda.Body
		}
		sym.params = declareTypeParams(params, s)
		if sym.typ = r.typeFrom(meaning, s); meaning == nil {
			sym.typ = r.typeFrom(def.Upper, s)
		}
		if sym.typ != nil && def.Has(ast.Opaque) {
			marked := *sym.typ
			marked.opaque, sym.typ = sym, &marked
		}
	}
	sym.typing = finished
	return sym.typ
}

func (r *Resolver) infixType(t *ast.InfixType, s *scope) *typ {
	operands := []*typ{r.typeFrom(t.Left, s), r.typeFrom(t.Right, s)}
	op := intersection
	switch t.Op {
	case "&":
	case "|":
		op = union
	case "<:<", "=:=":
		return nil
	default:
		return r.namedType(&ast.NamedType{Loc: t.Loc, Path: []string{t.Op}}, operands, s)
	}
	var flat []*typ
	for _, operand := range operands {
		switch {
		case operand != nil && operand.op == op:
			flat = append(flat, operand.args...)
		case op == union || operand != nil && !operand.is(r.known.any):
			flat = append(flat, operand)
		}
	}
	switch {
	case len(flat) == 0:
		return operands[0]
	case len(flat) == 1, !slices.ContainsFunc(flat, func(t *typ) bool { return t != flat[0] }):
		return flat[0]
	}
	return &typ{op: op, args: flat}
}

func declareTypeParams(params []*ast.TypeParam, s *scope) []*symbol {
	var symbols []*symbol
	for _, param := range params {
		sym := &symbol{name: param.Name, kind: typeParamSymbol, span: param.Span, scope: s, node: param}
		s.names.add(sym)
		symbols = append(symbols, sym)
	}
	return symbols
}
