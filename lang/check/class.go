package check

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// defineClass checks everything in a class or object.
func (c *Checker) defineClass(class *types.Symbol) {
	def := definitionOf(class)
	if def.checking != pending {
		return
	}
	if def.checking = started; c.unit.confinement != nil {
		c.unit.confinement.classes[def.class] = class
	}
	for _, param := range class.TypeParams() {
		param.Bounds()
	}
	for _, sym := range slices.Concat(class.Constructors(), class.Declared().Symbols) {
		c.define(sym)
	}
	c.definitionCode(def.body, func() typed.Expr {
		c.checkImplemented(class)
		for _, sym := range class.Declared().Symbols {
			c.checkOverride(sym)
		}
		return c.unitValue(class.Span)
	})
	c.noteApp(class)
	def.checking = finished
}

// unimplemented returns the abstract members that are left in a class. Those of a native class are signatures for
// what Go provides, apart from a function's apply.
func (c *Checker) unimplemented(class *types.Symbol) (missing []*types.Symbol) {
	for _, ancestor := range class.Linearization() {
		for _, sym := range ancestor.Declared().Symbols {
			isSignature := ancestor.Has(types.Native) && (sym.Name != "apply" || !ancestor.Has(types.FunctionClass))
			if sym.Has(types.Abstract) && !sym.In(types.Types) && !isSignature && !strings.HasSuffix(sym.Name, setterSuffix) &&
				!c.isImplemented(sym, class) && slices.Contains(c.ClassMembers(class, sym.Name, types.Terms), sym) {
				missing = append(missing, sym)
			}
		}
	}
	return missing
}

func (c *Checker) isImplemented(member, class *types.Symbol) bool {
	return slices.ContainsFunc(class.Linearization(), func(ancestor *types.Symbol) bool {
		return slices.ContainsFunc(ancestor.Declared().Lookup(member.Name, types.Terms), func(other *types.Symbol) bool {
			return !other.Has(types.Abstract) && c.Overrides(other, member, class.OwnType())
		})
	})
}

func (c *Checker) checkImplemented(class *types.Symbol) {
	def := definitionOf(class)
	if class.Has(types.Abstract|types.Native) || def.hasUnknownParent {
		return
	}
	missing := c.unimplemented(class)
	if missing == nil {
		return
	}
	subject := "`" + class.Name + "`"
	if class.Has(types.Anonymous) {
		subject = "this instance"
	}
	names := slice.Map(missing, func(sym *types.Symbol) string { return "`" + sym.Name + "`" })
	problem := source.Errorf(class.Span, "%s does not implement %s", subject, strings.Join(names, ", "))
	if first := missing[0]; first.IsMethod() {
		problem = problem.WithHint("add `def %s = ...`", c.showSignature(first))
	}
	def.body.report(problem)
}

// checkOverride checks that a member fits the one that it overrides, and says `override` where it must.
func (c *Checker) checkOverride(sym *types.Symbol) {
	if sym.Has(types.Synthetic|types.UntypedParams) || sym.Kind == types.Export || sym.IsTemplate() || sym.IsOwnToClass() && !sym.Has(types.Override) {
		return
	}
	class, s := sym.Owner, c.scopeOf(sym)
	parent := c.Overridden(sym)
	switch {
	case parent == nil:
		if sym.Has(types.Override) && !c.mayOverrideUnseen(sym) {
			inherited := filter(c.memberNames(class.OwnType(), sym.Namespace()), func(name string) bool { return name != sym.Name })
			problem := suggest(source.Errorf(sym.Span, "`%s` overrides nothing", sym.Name), sym.Name, inherited)
			if others := c.MembersAmong(class.Linearization()[1:], class, sym.Name, sym.Namespace()); others != nil {
				problem = problem.WithHint("the inherited one is `%s`", c.showSignature(others[0]))
			}
			s.report(problem)
		}
		return
	case isHidden(parent) && !s.library, sym.Namespace() == types.Types:
		return
	case s.library:
	case parent.Has(types.Final):
		s.report(source.Errorf(sym.Span, "`%s` is final in `%s`, so it cannot be overridden", sym.Name, parent.Owner.Name))
	case !parent.Has(types.Abstract) && !sym.Has(types.Override|types.Abstract) && (!parent.Has(types.Library) || parent.Name == "toString"):
		s.report(source.Errorf(sym.Span, "`%s` replaces a member of `%s`, so it needs `override`", sym.Name, parent.Owner.Name))
	}
	if inherited := c.inheritedType(sym); inherited != nil && !c.IsSubtype(sym.Type(), inherited) {
		problem := c.mismatch(&typed.Zero{Node: typed.Node{Span: sym.Span, Typ: sym.Type()}}, inherited)
		s.report(problem.WithNote(source.Span{}, "`%s` must fit the member of `%s` that it overrides", sym.Name, parent.Owner.Name))
	}
}

// mayOverrideUnseen reports whether a member may override one that zrepl does not know of.
func (c *Checker) mayOverrideUnseen(sym *types.Symbol) bool {
	class := sym.Owner
	if _, hasSelfType := class.SelfType().(*types.And); hasSelfType || definitionOf(class).hasUnknownParent {
		return true
	}
	return slices.ContainsFunc(class.Linearization(), func(a *types.Symbol) bool {
		return a.Has(types.Library) && !a.Has(types.Fallback) && a != c.Any.Sym
	})
}

// constructorBody checks the code of a constructor.
func (c *Checker) constructorBody(constructor *types.Symbol) typed.Expr {
	if node, ok := c.syntax(constructor).(*ast.DefDef); ok {
		return c.auxiliaryBody(constructor, node)
	}
	class := constructor.Owner
	var steps sequence
	fields := filter(class.Declared().Symbols, func(sym *types.Symbol) bool { return sym.Has(types.Parameter) })
	for i, param := range constructor.Params() {
		steps.add(c.let(fields[i], c.read(param)))
	}
	if !class.Has(types.Trait) && class != c.Any.Sym {
		steps.add(c.constructParents(class, c.signatureScope(constructor))...)
	}
	for _, st := range definitionOf(class).statements {
		steps.add(c.runStatement(st)...)
	}
	for _, member := range class.Declared().Symbols {
		if member.IsStrict() && definitionOf(member).entry != nil && !member.Has(types.Abstract|types.Static) {
			steps.add(c.let(member, c.Body(member)))
		}
	}
	return steps.then(c.unitValue(class.Span))
}

// constructParents runs the constructor of the superclass, and then those of the traits that it lacks.
func (c *Checker) constructParents(class *types.Symbol, s *scope) (steps []typed.Expr) {
	ancestors := class.Linearization()[1:]
	super := ancestors[slices.IndexFunc(ancestors, func(a *types.Symbol) bool { return !a.Has(types.Trait) })]
	for _, ancestor := range slices.Backward(ancestors) {
		if ancestor.Has(types.Native) || ancestor == c.Any.Sym || ancestor == c.AnyRef.Sym || ancestor == c.AnyVal.Sym || ancestor != super && super.Extends(ancestor) {
			continue
		}
		if ancestor.Declared(); !definitionOf(ancestor).runsCode && ancestor != super {
			continue
		}
		call := c.newCall(s, ancestor.Name, class.Span)
		call.heir = definitionOf(class).body
		for _, written := range definitionOf(class).class.Template.Parents {
			if written.Args != nil && c.SymbolOf(c.typeOrConstructor(written.Type, c.header(class))) == ancestor {
				call.span, call.lists = written.Type.Pos(), c.argumentLists(written.Args)
			}
		}
		steps = append(steps, c.callConstructor(c.BaseType(class.OwnType(), ancestor), c.newThis(class), call))
	}
	return steps
}

// newThis is thisOf for a constructor, in which even an object is not yet known by its name.
func (c *Checker) newThis(class *types.Symbol) typed.Expr {
	return &typed.This{Node: typed.Node{Typ: class.OwnType()}, Class: class}
}

// auxiliaryBody checks `def this(...) = this(...)`, which may go on with more statements.
func (c *Checker) auxiliaryBody(constructor *types.Symbol, node *ast.DefDef) typed.Expr {
	class, s := constructor.Owner, c.signatureScope(constructor)
	first, rest := ast.Stmt(node.Body), &ast.Block{}
	if block, ok := node.Body.(*ast.Block); ok && len(block.Stmts) > 0 {
		first, rest.Stmts = block.Stmts[0], block.Stmts[1:]
	}
	var lists []*ast.Args
	if delegation, ok := first.(ast.Expr); ok {
		first, lists = splitApplication(delegation)
	}
	if _, ok := first.(*ast.This); !ok {
		return s.refuse(source.Errorf(node.Name.Span, "a constructor must start by calling an earlier one, as in `this(...)`"))
	}
	call := c.newCall(s, class.Name, first.Pos())
	call.lists, call.typeArgs = c.argumentLists(lists), class.OwnType().Args
	earlier := class.Constructors()[:slices.Index(class.Constructors(), constructor)]
	delegate := c.callMethod(earlier, c.newThis(class), call)
	if len(rest.Stmts) == 0 {
		return delegate
	}
	return sequence{delegate}.then(c.expr(rest, s, c.known.unit))
}
