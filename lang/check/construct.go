package check

import (
	"slices"
	"strconv"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// newInstance checks `new`, which may define an anonymous class.
func (c *Checker) newInstance(node *ast.New, s *scope, expected types.Type) typed.Expr {
	template := node.Template
	if len(template.Parents) != 1 || template.HasBody {
		return c.anonymousInstance(template, s, expected)
	}
	parent := template.Parents[0]
	call := c.newCall(s, "", parent.Type.Pos())
	call.whole, call.expected, call.lists = node.Span, expected, c.argumentLists(parent.Args)
	var outer typed.Expr
	t := c.typeOrConstructor(parent.Type, s)
	if name := typeName(parent.Type); name != nil {
		outer = c.lookupPath(s, name.Path, types.Types).receiver
	}
	return c.construct(t, outer, call)
}

// construct makes an instance. outer is what the class was selected from.
func (c *Checker) construct(t types.Type, outer typed.Expr, call call) typed.Expr {
	if lambda, ok := t.(*types.Lambda); ok { // an alias with parameters
		_, in := c.instantiate(lambda.Params, types.Substitution{})
		t = c.Substitute(lambda.Body, in)
	}
	named, ok := t.(*types.Named)
	switch {
	case t == types.Invalid{}:
		return c.abandon(call, nil)
	case !ok || named.Sym.Kind != types.Class:
		return c.abandon(call, source.Errorf(call.span, "`%s` is not a class, so `new` cannot make one", c.Format(t)))
	case named.Sym.Has(types.TupleClass) && len(call.lists) == 1 && len(call.lists[0].items) > 1:
		return c.tuple(call.lists[0].items, call.whole, call.scope, call.expected)
	case named.Sym.Has(types.Abstract):
		class := named.Sym
		kind := article(keyword(class))
		if !class.Has(types.Trait | types.Enum) {
			kind = "an abstract class"
		}
		return c.abandon(call, source.Errorf(call.span, "`%s` is %s, so it cannot be instantiated", class.Name, kind).
			WithHint("make an instance of a class that extends it, or write `new %s { ... }` with the missing members", class.Name))
	}
	call.name = named.Sym.Name
	return c.callConstructor(named, c.allocate(named.Sym, outer), call)
}

func (c *Checker) allocate(class *types.Symbol, outer typed.Expr) typed.Expr {
	alloc := &typed.Alloc{Node: typed.Node{Span: class.Span, Typ: class.OwnType()}, Class: class}
	if class.TakesReceiver() {
		if alloc.Outer = outer; outer == nil {
			alloc.Outer = c.thisOf(class.Owner, source.Span{})
		}
	}
	return alloc
}

// callConstructor calls a constructor of a class, whose type arguments are inferred if it has none.
func (c *Checker) callConstructor(class *types.Named, instance typed.Expr, call call) typed.Expr {
	if len(call.lists) == 0 || call.lists[0].using {
		call.lists = slices.Insert(slices.Clone(call.lists), 0, argumentList{span: call.span})
	}
	if class.Args != nil {
		call.typeArgs = class.Args
	}
	call.outer = class.Prefix
	constructors := prefer(class.Sym.Constructors(), func(sym *types.Symbol) bool { return c.isAccessible(sym, &call) })
	return c.callMethod(constructors, instance, call)
}

func (c *Checker) anonymousInstance(template *ast.Template, s *scope, expected types.Type) typed.Expr {
	class := c.anonymousClass(template, s)
	def := definitionOf(class)
	def.expected = expected
	if len(template.Parents) == 0 && expected != nil {
		c.solveWithin(expected, func(*types.Var) bool { return true })
		if named, ok := c.Solved(expected).(*types.Named); ok && named.Sym.Kind == types.Class {
			def.inferredParents = []*types.Named{named}
		}
	}
	return c.instantiateAnonymous(class, template.Span)
}

func (c *Checker) instantiateAnonymous(class *types.Symbol, at source.Span) typed.Expr {
	c.define(class)
	instance := &typed.Call{Node: typed.Node{Span: at, Typ: c.visibleType(class)}, Receiver: c.allocate(class, nil), Method: class.Constructors()[0]}
	return &typed.Block{Node: instance.Node, Defines: []*types.Symbol{class}, Result: instance}
}

// visibleType returns the type of an instance of an anonymous class: its parents, unless a val can keep the public
// members that it adds.
func (c *Checker) visibleType(class *types.Symbol) types.Type {
	def := definitionOf(class)
	if def.hasUnknownParent {
		return types.Invalid{}
	}
	t := c.Meet(slice.Map(class.Parents(), func(parent *types.Named) types.Type { return parent })...)
	if c.Is(t, c.Any) {
		return class.OwnType()
	}
	for _, member := range class.Declared().Symbols {
		switch isNew := c.Overridden(member) == nil; {
		case member.Has(types.Private | types.Synthetic):
		case isNew && !member.In(types.Types) && def.scope.defining != nil && def.expected == nil:
			return class.OwnType()
		case !isNew && member.Kind == types.Alias:
			t = &types.Refined{Parent: t, Name: member.Name, Alias: c.TypeOfSymbol(member, nil)}
		}
	}
	return t
}

func (c *Checker) anonymousClass(template *ast.Template, s *scope) *types.Symbol {
	outermost := s.outermostClass()
	c.anonymous[outermost]++
	name := &ast.Ident{Loc: template.Loc, Name: "$anon$" + strconv.Itoa(c.anonymous[outermost])}
	if len(template.Parents) > 0 {
		name.Span = template.Parents[0].Type.Pos()
	}
	class := c.newClass(types.Class, &ast.ClassDef{Loc: template.Loc, Name: name, Template: template}, s.nest())
	class.Flags |= types.Anonymous | types.Final
	return class
}

// singleMethod returns the one abstract method of a trait that a lambda can stand for, or nil.
func (c *Checker) singleMethod(t types.Type) *types.Symbol {
	class := c.SymbolOf(t)
	if class == nil || class.Kind != types.Class || !class.Has(types.Abstract) || class.Has(types.Native|types.Sealed) {
		return nil
	}
	missing := c.unimplemented(class)
	if len(missing) == 1 && len(missing[0].Lists()) > 0 && !missing[0].Lists()[0].Implicit && missing[0].TypeParams() == nil &&
		len(missing[0].Lists()[0].Params) == len(missing[0].ExplicitParams()) {
		return missing[0]
	}
	return nil
}

// methodAsFunction returns the function type of a trait's one abstract method.
func (c *Checker) methodAsFunction(trait types.Type, method *types.Symbol) types.Type {
	trait = c.withBoundsForWildcards(trait)
	seen := func(sym *types.Symbol) types.Type { return c.SeenFrom(sym.Type(), trait, method.Owner) }
	return c.functionType(slice.Map(method.ExplicitParams(), seen), seen(method))
}

func (c *Checker) withBoundsForWildcards(t types.Type) types.Type {
	return c.Map(t, func(arg types.Type) types.Type {
		wildcard, ok := arg.(*types.Wildcard)
		switch {
		case !ok:
			return arg
		case c.Is(wildcard.Lower, c.Nothing):
			return wildcard.Upper
		}
		return wildcard.Lower
	})
}

// implementation makes an instance of a trait whose one abstract method calls a function.
func (c *Checker) implementation(function typed.Expr, trait types.Type, method *types.Symbol, s *scope) typed.Expr {
	var before sequence
	held := c.hold(&before, function, s)
	class := c.anonymousClass(&ast.Template{Loc: ast.Loc{Span: function.Pos()}}, s)
	parent := c.withBoundsForWildcards(trait).(*types.Named)
	definitionOf(class).inferredParents = []*types.Named{parent}
	in := types.Substitution{Receiver: parent, Owner: method.Owner}
	c.addSynthetic(class, method.Name, func(sym *types.Symbol) {
		sym.SetLists(c.copyLists(method, sym, in))
		sym.SetType(c.Substitute(method.Type(), in))
	}, func(sym *types.Symbol) typed.Expr {
		at := typed.Place{Span: function.Pos(), Operator: method.Name}
		args := slice.Map(sym.ExplicitParams(), c.read)
		for i, param := range method.ExplicitParams() {
			args[i] = c.unbox(args[i], method, param.Type())
		}
		return &typed.Invoke{Node: typed.Node{Span: at.Span, Typ: sym.Type()}, At: at, Function: held, Args: args}
	})
	return c.ascribe(before.then(c.instantiateAnonymous(class, function.Pos())), parent)
}
