package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func (r *Resolver) isTag(t *typ) bool {
	return t != nil && t.class != nil && t.class.Name == tagClass
}

// tag returns a type as a value. That of a type parameter is the tag that the enclosing method was given.
func (r *Resolver) tag(t *typ, c call) ir.Expr {
	if t != nil && t.param != nil {
		for level := range r.implicitsInScope(c, wish{value: r.class(tagClass)}) {
			for _, found := range level {
				if sym := found.symbol; sym.kind == valSymbol && r.isTag(r.typeOf(sym)) && paramOf(sym.typ.arg(0)) == t.param {
					return r.useCandidate([]*symbol{sym}, found.holder, c.subcall(sym.name)).expr
				}
			}
		}
	}
	if c := t.classOrNil(); c != nil && c.anonymous {
		t = r.intersect(c.parents)
	}
	tag := r.constantTag(t)
	if tag == nil {
		return null()
	}
	if t.class != nil && !t.class.library {
		for _, ancestor := range t.class.ancestors[1:] {
			if len(r.typeParamsOf(ancestor)) > 0 {
				tag.Bases = append(tag.Bases, r.constantTag(r.baseType(t, ancestor)))
			}
		}
	}
	if t.class != nil && mentions(t, func(part *typ) bool { return paramOf(part) != nil }) {
		args := &ir.Pack{Items: mapped(t.args, func(arg *typ) ir.Expr { return r.tag(arg, c) })}
		return r.Static("scala.reflect.ClassTag.applied", []ir.Expr{constant(rt.Of(tag)), args})
	}
	return constant(rt.Of(tag))
}

func (r *Resolver) constantTag(t *typ) *vm.Tag {
	switch {
	case t == nil:
		return nil
	case t.op == intersection:
		if t = r.intersect(t.parts()); t == nil || t.op != intersection {
			return r.constantTag(t)
		}
		if parts := mapped(t.args, r.constantTag); !slices.Contains(parts, nil) {
			return &vm.Tag{Parts: parts}
		}
		return nil
	case t.class == nil:
		return nil
	}
	return &vm.Tag{Class: r.layout(t.class), Args: mapped(t.args, r.constantTag)}
}
