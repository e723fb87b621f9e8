package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// completeTemplate reads the parents and the self type of a class or object.
func (c *Checker) completeTemplate(class *types.Symbol) {
	if class.Kind == types.Package || class.Name == "Any" && class.Has(types.Library) {
		class.SetParents(nil)
		return
	}
	s, def := c.header(class), definitionOf(class)
	parents := def.inferredParents
	for _, parent := range def.class.Template.Parents {
		for _, t := range c.Parts(c.parentType(class, parent, s)) {
			for refined, ok := t.(*types.Refined); ok; refined, ok = t.(*types.Refined) {
				t = refined.Parent
			}
			if c.mayExtend(class, t, parent, s) {
				parents = append(parents, c.withOuterPath(t.(*types.Named), parent, s))
			}
		}
	}
	if class.Has(types.EnumCase) && parents == nil {
		parents = append(parents, c.enumParent(class))
	}
	if class.Has(types.Case | types.Enum) {
		parents = append(parents, &types.Named{Sym: c.class("scala.Product")})
	}
	if parents == nil {
		parents = []*types.Named{{Sym: c.class("scala.Any")}}
	}
	class.SetParents(parents)
	for _, parent := range parents {
		if sealed := definitionOf(parent.Sym); parent.Sym.Has(types.Sealed) {
			sealed.children = append(sealed.children, class)
		}
	}
	if self := def.class.Template.Self; self != nil && self.Type != nil {
		if parts := c.Parts(c.properType(self.Type, s)); parts != nil {
			class.SetSelfType(&types.And{Parts: append(parts, class.OwnType())})
		}
	}
}

// withOuterPath returns a parent that is written `value.Inner` with that very value as its prefix, since instances
// must find their outer one.
func (c *Checker) withOuterPath(t *types.Named, parent *ast.Parent, s *scope) *types.Named {
	if name := typeName(parent.Type); name != nil && t.Sym.TakesReceiver() {
		if outer, ok := c.lookupPath(s, name.Path, types.Types).receiver.(*typed.Ref); ok && outer.Sym.IsValue() {
			return &types.Named{Sym: t.Sym, Args: t.Args, Prefix: &types.Singleton{Sym: outer.Sym}}
		}
	}
	return t
}

// parentType reads a parent, and infers its type arguments if they are left out.
func (c *Checker) parentType(class *types.Symbol, parent *ast.Parent, s *scope) types.Type {
	t := c.typeOrConstructor(parent.Type, s)
	named, ok := t.(*types.Named)
	if !ok || named.Args != nil || named.Sym.TypeParams() == nil || !named.Sym.IsTemplate() {
		return t
	}
	if parent.Args != nil {
		s = c.signatureScope(class.Constructors()[0])
	}
	s = s.derive()
	s.problems = &problems{} // The constructor's body reports them.
	return c.Solved(c.definitionCode(s, func() typed.Expr {
		call := c.newCall(s, "this", parent.Span)
		call.lists, call.expected = c.argumentLists(parent.Args), definitionOf(class).expected
		return c.callConstructor(named, c.newThis(class), call)
	}).Type())
}

// enumParent returns the parent of an enum's case that names none.
func (c *Checker) enumParent(enumCase *types.Symbol) *types.Named {
	enum := enumCase.Owner.Companion
	parent := enum.Reference()
	if own := enumCase.TypeParams(); len(own) == len(enum.TypeParams()) {
		parent.Args = types.References(own)
		return parent
	}
	parent.Args = slice.Map(enum.TypeParams(), func(param *types.Symbol) types.Type {
		if param.Has(types.Contravariant) {
			return c.Any
		}
		return c.Nothing
	})
	return parent
}

// mayExtend reports whether a class can have a parent, and says why if not.
func (c *Checker) mayExtend(class *types.Symbol, t types.Type, at ast.Node, s *scope) bool {
	var problem *source.Diagnostic
	switch parent := c.SymbolOf(t); {
	case t == types.Invalid{}:
	case parent == nil || parent.Kind != types.Class:
		problem = source.Errorf(at.Pos(), "only a class or trait can be extended")
	case class.Has(types.Library):
		return true
	case isAncestor(class, parent):
		problem = source.Errorf(at.Pos(), "`%s` extends itself", class.Name)
	case parent.Has(types.Final):
		problem = source.Errorf(at.Pos(), "`%s` is final, so it cannot be extended", parent.Name)
	case parent.Has(types.Native) && !parent.Has(types.Abstract):
		problem = lacking(at.Pos(), "zrepl does not support extending the built-in class `%s`", parent.Name)
	default:
		return true
	}
	definitionOf(class).hasUnknownParent = true
	s.report(problem)
	return false
}

// isAncestor is Extends for a class whose parents are being read, and so asks for no linearization.
func isAncestor(class, heir *types.Symbol) bool {
	return heir == class || !heir.Has(types.Library) &&
		slices.ContainsFunc(heir.Parents(), func(parent *types.Named) bool { return isAncestor(class, parent.Sym) })
}
