package resolve

import "zrepl/lang/parser/ast"

// typeOf returns the type of a value, or the result type of a method. If none is written it resolves the definition.
func (r *Resolver) typeOf(sym *symbol) *typ {
	if r.declaredType(sym); !sym.isWritten && sym.entry == nil {
		r.define(sym)
	}
	return sym.typ
}

// declaredType returns the type that is written for a symbol, or else for the member that it overrides.
func (r *Resolver) declaredType(sym *symbol) *typ {
	if sym.typing != pending {
		return sym.typ
	}
	sym.typing, sym.isWritten = started, true
	switch {
	case sym.synthesize != nil:
		r.signatureOf(sym)
	case sym.kind == constructorSymbol:
		sym.typ = r.thisType(sym.owner)
	case sym.class != nil:
		sym.typ = sym.class.plain
	default:
		if written, s := r.writtenType(sym); written != nil {
			sym.typ = r.typeFrom(written, s)
		} else {
			sym.typ, sym.isWritten = r.inheritedType(sym), false
		}
	}
	sym.typing = finished
	return sym.typ
}

func (r *Resolver) writtenType(sym *symbol) (ast.Type, *scope) {
	switch def := r.syntax(sym).(type) {
	case *ast.DefDef:
		return def.Result, r.signatureOf(sym).scope
	case *ast.ValDef:
		if _, simple := def.Pattern.(*ast.VarPattern); simple || sym.kind == lazySymbol {
			return def.Type, r.scopeOf(sym)
		}
	}
	return nil, nil
}

func (r *Resolver) inheritedType(sym *symbol) *typ {
	parent := r.overridden(sym)
	if parent == nil {
		return nil
	}
	t := r.declaredType(parent)
	if !parent.isWritten {
		return nil
	}
	if parent.isMethod() {
		var own []*symbol
		if sym.isMethod() {
			own = sym.signature.typeParams
		}
		t = substitute(t, substituting(parent.signature.typeParams, mapped(own, paramType)))
	}
	return substitute(t, r.seenFrom(r.thisType(sym.owner), parent.owner))
}

// setInferredType gives a symbol the type of its definition, unless one is written.
func (r *Resolver) setInferredType(sym *symbol, t *typ) {
	if !sym.isWritten && t != nil {
		sym.typ = bounded(t)
	}
}
