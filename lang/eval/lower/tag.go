package lower

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/slice"
	"zrepl/lang/typed"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

// tag returns a type as a value, or null if nothing is known of it. Given has the tags of type parameters.
func (s scope) tag(t types.Type, given map[*types.Symbol]typed.Expr) ir.Expr {
	isGiven := func(part types.Type) bool { return given[s.types.SymbolOf(part)] != nil }
	t = s.tagged(t, given)
	var shape ir.Expr
	switch named, isNamed := t.(*types.Named); {
	case t == nil:
		return null()
	case isGiven(t) && named.Args == nil:
		return s.expr(given[named.Sym])
	case isGiven(t):
		shape = s.expr(given[named.Sym])
	case !s.types.Contains(t, isGiven):
		return tagValue(s.constantTag(t))
	case isNamed:
		shape = tagValue(s.constantTag(t))
	default:
		shape = tagValue(&vm.Tag{})
	}
	parts := slice.Map(s.partsOf(t), func(part types.Type) ir.Expr { return s.tag(part, given) })
	return s.Static("scala.reflect.ClassTag.applied", []ir.Expr{shape, &ir.Pack{Items: parts}})
}

func tagValue(tag *vm.Tag) ir.Expr {
	if tag == nil {
		return null()
	}
	return constant(rt.Of(tag))
}

// tagged returns the class, intersection or given type that a tag has for a type, or nil if there is none.
func (l *Lowerer) tagged(t types.Type, given map[*types.Symbol]typed.Expr) types.Type {
	switch t := l.types.Resolve(t).(type) {
	case *types.Named:
		switch {
		case t.Sym.Has(types.Anonymous):
			return l.tagged(l.types.Meet(slice.Map(t.Sym.Parents(), func(parent *types.Named) types.Type { return parent })...), given)
		case t.Sym.IsTemplate(), given[t.Sym] != nil:
			return t
		case t.Sym.Has(types.Opaque), t.Sym.Kind == types.AbstractType && l.types.SymbolOf(t.Prefix) != nil:
			return t
		}
	case *types.And:
		if parts := l.types.Parts(t); len(parts) > 1 {
			return t
		}
		return l.tagged(l.types.Meet(t.Parts...), given)
	case *types.Or:
		return l.tagged(l.types.Join(t.Parts...), given)
	case *types.Lambda:
		return l.tagged(t.Body, given)
	case *types.Singleton, *types.Refined, *types.ByName:
		return l.tagged(l.types.Underlying(t), given)
	}
	return nil
}

// partsOf returns the arguments of a class, or the parts of an intersection.
func (l *Lowerer) partsOf(t types.Type) []types.Type {
	if named, ok := t.(*types.Named); ok {
		return named.Args
	}
	return l.types.Parts(t)
}

// constantTag returns the tag of a type, with nil for each type parameter.
func (l *Lowerer) constantTag(t types.Type) *vm.Tag {
	tag := l.plainTag(t)
	if named, ok := t.(*types.Named); ok && tag != nil && named.Sym.IsTemplate() && !named.Sym.Has(types.Library) {
		for _, ancestor := range named.Sym.Linearization()[1:] {
			if len(ancestor.TypeParams()) > 0 {
				tag.Bases = append(tag.Bases, l.plainTag(l.types.BaseType(t, ancestor)))
			}
		}
	}
	return tag
}

// plainTag is constantTag without the ancestors, whose arguments may mention the type itself.
func (l *Lowerer) plainTag(t types.Type) *vm.Tag {
	if t = l.tagged(t, nil); t == nil {
		return nil
	}
	parts := slice.Map(l.partsOf(t), l.plainTag)
	if named, ok := t.(*types.Named); ok {
		if !named.Sym.IsTemplate() {
			return l.aliasTag(named, parts)
		}
		class := l.erasure(named.Sym)
		if class.Has(types.Primitive) { // A box has a class of its own to show.
			class = named.Sym
		}
		return &vm.Tag{Class: l.layout(class), Args: parts}
	}
	if slices.Contains(parts, nil) {
		return nil
	}
	return &vm.Tag{Parts: parts}
}

// aliasTag returns the tag of an opaque or abstract type, or nil if not even its class is known.
func (l *Lowerer) aliasTag(t *types.Named, args []*vm.Tag) *vm.Tag {
	meaning := l.types.Underlying(t)
	if t.Sym.Has(types.Opaque) {
		meaning = l.types.Substitute(t.Sym.Type(), types.Substitution{Params: t.Sym.TypeParams(), Args: t.Args})
	}
	tag := l.plainTag(meaning)
	if tag == nil {
		return nil
	}
	if tag.Alias, tag.Args = t.Sym.Path(), args; t.Prefix != nil {
		tag.Alias = l.types.Format(t.Prefix) + "#" + t.Sym.Name
	}
	return tag
}
