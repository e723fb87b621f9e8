package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// application checks a name, a selection or an application.
func (c *Checker) application(whole ast.Expr, s *scope, expected types.Type, eta bool) typed.Expr {
	call := c.newCall(s, "apply", whole.Pos())
	node, lists := splitApplication(whole)
	call.lists, call.expected, call.eta = c.argumentLists(lists), expected, eta
	if applied, ok := node.(*ast.TypeApply); ok {
		node, call.writtenTypes = applied.Fun, applied.Types
	}
	var value typed.Expr
	switch node := node.(type) {
	case *ast.Ident:
		call.name, call.span = node.Name, node.Span
		value = c.callName(call)
	case *ast.Select:
		call.name, call.span = node.Name.Name, node.Name.Span
		value = c.selection(node, call)
	default:
		if infix, ok := node.(*ast.Infix); ok && isPlainCall(infix) && call.writtenTypes == nil && !eta {
			return c.infix(infix, s, expected, call.lists)
		}
		call.span = node.Pos()
		value = c.applyValue(c.expr(node, s, nil), call)
	}
	if pkg := packageOf(value); pkg != nil {
		return s.refuse(source.Errorf(whole.Pos(), "`%s` is a package, not a value", pkg.Path()))
	}
	return value
}

// splitApplication returns the f and the argument lists of f(a)(b).
func splitApplication(node ast.Expr) (fun ast.Expr, lists []*ast.Args) {
	for apply, ok := node.(*ast.Apply); ok; apply, ok = node.(*ast.Apply) {
		node, lists = apply.Fun, append(lists, apply.Args)
	}
	slices.Reverse(lists)
	return node, lists
}

func (c *Checker) selection(node *ast.Select, call call) typed.Expr {
	if super, ok := node.X.(*ast.Super); ok {
		return c.callSuper(super, call)
	}
	receiver := c.qualifier(node.X, call.scope, call.name)
	if len(call.writtenTypes) == 1 && (call.name == "isInstanceOf" || call.name == "asInstanceOf") {
		return c.applyValue(c.cast(receiver, call.writtenTypes[0], call), call.with(call.lists))
	}
	return c.selectMember(receiver, call)
}

// qualifier checks what a member is selected from, which may be a package.
func (c *Checker) qualifier(node ast.Expr, s *scope, member string) typed.Expr {
	switch node := node.(type) {
	case *ast.Ident:
		if node.Name == rootName {
			return c.thisOf(c.root, node.Span)
		}
		call := c.newCall(s, node.Name, node.Span)
		return c.useName(c.lookupQualifier(node.Name, member, s), call)
	case *ast.Select:
		call := c.newCall(s, node.Name.Name, node.Name.Span)
		call.whole = node.Span
		return c.selection(node, call)
	}
	return c.expr(node, s, nil)
}

// lookupQualifier is lookup, but with no import, Console.printLine and System.env mean ZIO's and not Scala's.
// In a script or at a prompt, so do the members that both consoles have.
func (c *Checker) lookupQualifier(name, member string, s *scope) reference {
	ref := c.lookup(s, name, types.Terms)
	if !ref.found() || s.library || ref.via == nil || !ref.via.isPredefined || ref.via.isShortForm || ref.symbols[0].Kind != types.Object {
		return ref
	}
	has := func(object *types.Symbol) bool {
		return c.visibleMembers(object.OwnType(), s, member, types.Terms) != nil
	}
	prefersZIO := name == "Console" && !c.unit.hasApp
	if object := ref.symbols[0]; prefersZIO || !has(object) {
		other := c.lookupPath(c.rootScope, []string{"zio", name}, types.Terms)
		if other.found() && other.symbols[0].Kind == types.Object && (has(other.symbols[0]) || prefersZIO && !has(object)) {
			other.via = &importClause{path: []string{"zio"}, isShortForm: true}
			return other
		}
	}
	return ref
}

// callName checks a use of a name that nothing qualifies.
func (c *Checker) callName(call call) typed.Expr {
	return c.useName(c.lookup(call.scope, call.name, types.Terms), call)
}

func (c *Checker) useName(ref reference, call call) typed.Expr {
	s := call.scope
	c.offerNames(&call)
	if (!ref.found() || ref.via != nil && ref.via.isShortForm) && len(call.lists) > 0 {
		if class := c.lookup(s, call.name, types.Types); class.found() && (!ref.found() || !class.symbols[0].Has(types.Library)) {
			return c.create(class, call)
		}
	}
	if !ref.found() {
		return c.abandon(call, c.unknownName(call.name, call.span, s))
	}
	c.checkImported(ref, call.name, call.span, s)
	c.checkOrder(ref.symbols[0], call)
	if sibling := ref.symbols[0]; s.extension != nil && sibling.Has(types.Extension) && definitionOf(sibling).extension == definitionOf(s.extension).extension {
		call = call.after(listOf(c.read(s.extension.Params()[0])))
	}
	return c.use(ref, call)
}

// create constructs a class with no `new`, as Scala 3 allows.
func (c *Checker) create(class reference, call call) typed.Expr {
	var prefix types.Type
	if class.receiver != nil {
		prefix = class.receiver.Type()
	}
	return c.noteUse(class.symbols, &call, c.construct(c.TypeOfSymbol(class.symbols[0], prefix), class.receiver, call))
}

// selectMember checks a use of a member.
func (c *Checker) selectMember(receiver typed.Expr, call call) typed.Expr {
	c.offerMembers(receiver, &call)
	s, t := call.scope, c.decided(receiver.Type())
	if _, isOpen := t.(*types.Var); isOpen {
		return c.abandon(call, c.unknownParameterType(receiver))
	}
	switch {
	case t == types.Invalid{}:
		return c.abandon(call, nil)
	case (call.name == "==" || call.name == "!=") && call.operand() != nil && packageOf(receiver) == nil:
		right := c.argumentValue(call.operand(), s, c.Any)
		if !c.isPrimitive(t) || !c.isPrimitive(right.Type()) {
			receiver, right = c.boxed(receiver), c.boxed(right)
		}
		return &typed.Equal{Node: c.test(call.whole), Left: receiver, Right: right, Negated: call.name == "!="}
	case c.guessing > 0 && c.Is(t, c.Nothing):
		return receiver
	}
	// The defaults of an inner class's constructor read the outer instance again.
	if _, isRef := receiver.(*typed.Ref); !isRef && !isTrivial(receiver) && len(call.lists) > 0 && c.Members(t, call.name, types.Types) != nil {
		var before sequence
		held := c.hold(&before, receiver, s)
		return before.then(c.selectMember(held, call))
	}
	if ref := c.memberOf(receiver, s, call.name, types.Terms); ref.found() {
		if ref.receiver != nil {
			call.otherwise = c.enricher(receiver)
		}
		return c.use(ref, call)
	}
	if class := c.memberOf(receiver, s, call.name, types.Types); class.found() && len(call.lists) > 0 {
		return c.create(class, call)
	}
	if packageOf(receiver) == nil {
		if enriched := c.enrich(receiver, call); enriched != nil {
			return enriched
		}
		if builtIn := c.builtInMember(receiver, call); builtIn != nil {
			return builtIn
		}
	}
	return c.abandon(call, c.noMember(receiver, call.name, call.span, s))
}

// builtInMember checks a member that the language gives a value when nothing else does, or returns nil.
func (c *Checker) builtInMember(receiver typed.Expr, call call) typed.Expr {
	switch call.name {
	case "+": // Any value can be joined to a String.
		if operand := call.operand(); operand != nil && len(call.lists) == 1 {
			value := c.argumentValue(operand, call.scope, nil)
			if text := c.tryAdapt(value, c.known.text, call.scope, true); text != nil {
				return &typed.Concat{Node: typed.Node{Span: call.whole, Typ: c.known.text}, Parts: []typed.Expr{receiver, text}}
			}
			return c.abandon(call.with(nil), c.noMember(receiver, call.name, call.span, call.scope))
		}
	case "productPrefix", "productArity", "productElement", "productIterator": // Scala 2 keeps Product in a join of cases.
		if class := c.ClassOf(receiver.Type()); class != nil && class.Has(types.Sealed) && !class.Has(types.Library) {
			product := c.class("scala.Product")
			return c.selectMember(&typed.Cast{Node: typed.Node{Span: receiver.Pos(), Typ: product.OwnType()}, At: call.place(), Value: receiver, Class: product}, call)
		}
	case "tupled", "curried", "andThen", "compose":
		if function := c.companionAsFunction(receiver, nil, call.scope); function != nil {
			return c.selectMember(function, call)
		}
	}
	return nil
}

func (c *Checker) enricher(receiver typed.Expr) func(call) typed.Expr {
	return func(call call) typed.Expr {
		enriched, _ := c.attempt(call.scope, func(s *scope) typed.Expr {
			call.scope, call.otherwise = s, nil
			return c.enrich(receiver, call)
		})
		return enriched
	}
}

// callSuper checks `super.name`. In a trait its meaning depends on what the trait is mixed into.
func (c *Checker) callSuper(node *ast.Super, call call) typed.Expr {
	if bad, ok := c.this(&ast.This{Loc: node.Loc, Qualifier: node.Qualifier}, call.scope).(*typed.Bad); ok {
		return bad
	}
	qualifier := ""
	if node.Qualifier != nil {
		qualifier = node.Qualifier.Name
	}
	class := call.scope.enclosingClass(qualifier)
	ancestors := class.Linearization()[1:]
	if call.super = class; node.Parent != nil {
		at := slices.IndexFunc(ancestors, func(a *types.Symbol) bool { return a.Name == node.Parent.Name })
		if at < 0 {
			return c.abandon(call, source.Errorf(node.Parent.Span, "`%s` is not a parent of `%s`", node.Parent.Name, class.Name))
		}
		ancestors, call.super, call.exact = ancestors[at].Linearization(), nil, true
	}
	symbols := c.MembersAmong(ancestors, class, call.name, types.Terms)
	if symbols == nil {
		return c.abandon(call, source.Errorf(call.span, "no parent of `%s` has `%s`", class.Name, call.name))
	}
	return c.use(reference{symbols: symbols, receiver: c.thisOf(class, node.Span)}, call)
}

// use checks a call whose name has been looked up.
func (c *Checker) use(ref reference, call call) typed.Expr {
	return c.noteUse(ref.symbols, &call, c.useSymbols(ref, call))
}

func (c *Checker) useSymbols(ref reference, call call) typed.Expr {
	methods := filter(ref.symbols, (*types.Symbol).IsMethod)
	if len(methods) == len(ref.symbols) || methods != nil && len(call.lists) > 0 {
		if expanded := c.expandMacro(methods, ref.receiver, &call); expanded != nil {
			return expanded
		}
		if len(methods) < len(ref.symbols) {
			call.otherwise = c.applierOf(ref)
		}
		return c.callMethod(methods, ref.receiver, call)
	}
	sym := ref.symbols[slices.IndexFunc(ref.symbols, func(sym *types.Symbol) bool { return !sym.IsMethod() })]
	c.noteDependency(sym, call)
	c.checkAccess(sym, call)
	value := c.readValue(sym, ref.receiver, call)
	if sym.Kind == types.Object && sym.Has(types.Synthetic) && len(call.lists) == 0 && c.expectedFunction(call.expected) != nil {
		call.name = "apply" // In Scala 2 the companion that a case class is given is a function.
		return c.selectMember(value, call)
	}
	isCreated := sym.Kind == types.Object && sym.Companion != nil && (len(call.lists) > 0 || call.hasTypeArguments())
	if isCreated && !c.memberOf(value, call.scope, "apply", types.Terms).found() {
		return c.create(reference{symbols: []*types.Symbol{sym.Companion}, receiver: ref.receiver}, call)
	}
	if call.eta && len(call.lists) == 0 {
		return c.function(nil, value, call.whole)
	}
	return c.applyValue(value, call)
}

// applierOf gives its turn to the val or object that shares a name with methods.
func (c *Checker) applierOf(ref reference) func(call) typed.Expr {
	ref.symbols = filter(ref.symbols, func(sym *types.Symbol) bool { return !sym.IsMethod() })
	return func(call call) typed.Expr {
		applied, _ := c.attempt(call.scope, func(s *scope) typed.Expr {
			call.scope, call.otherwise = s, nil
			return c.use(ref, call)
		})
		return applied
	}
}

func (c *Checker) readValue(sym *types.Symbol, receiver typed.Expr, call call) typed.Expr {
	if def, ok := sym.Definition.(*definition); ok && def.selfOf != nil {
		return c.thisOf(def.selfOf, call.span)
	}
	node := typed.Node{Span: call.whole, Typ: c.receivedType(sym)}
	if len(call.lists) > 0 {
		node.Span = call.span
	}
	if receiver != nil {
		node.Typ = c.SeenFrom(node.Typ, c.receiverType(receiver), sym.Owner)
	}
	if call.super != nil || call.exact {
		return &typed.Call{Node: node, At: call.place(), Receiver: receiver, Method: sym, Super: call.super, Exact: call.exact}
	}
	return &typed.Ref{Node: node, At: call.place(), Receiver: receiver, Sym: sym}
}

// receiverType returns the type that the signatures of a value's members are seen from.
func (c *Checker) receiverType(receiver typed.Expr) types.Type {
	if receiver == nil {
		return nil
	}
	ref, isRef := receiver.(*typed.Ref)
	if !isRef || ref.Receiver != nil || ref.Sym.Kind != types.Val || ref.Typ != ref.Sym.Type() {
		return c.Capture(receiver.Type())
	}
	// Each use of a val agrees about its wildcards, so that `box.put(box.get)` fits.
	captured := c.captured[ref.Sym]
	if captured == nil {
		if captured = c.Capture(ref.Typ); captured != c.Resolve(ref.Typ) && !c.HasVars(captured) {
			c.captured[ref.Sym] = captured
		}
	}
	return captured
}

// maxApplies ends a call whose arguments no `apply` ever takes.
const maxApplies = 1000

// applyValue applies what is left of a call to a value.
func (c *Checker) applyValue(value typed.Expr, call call) typed.Expr {
	call.name, call.super, call.exact, call.otherwise = "apply", nil, false, nil
	class := c.SymbolOf(value.Type())
	if class != nil && class.Has(types.ContextClass) && (len(call.lists) == 0 || !call.lists[0].using) && c.SymbolOf(call.expected) != class {
		params := c.Resolve(value.Type()).(*types.Named).Args
		call = call.after(listOf(slice.Map(params[:len(params)-1], func(t types.Type) typed.Expr { return c.implicitArgument(t, nil, call) })...))
	}
	if len(call.lists) == 0 && !call.hasTypeArguments() {
		return value
	}
	if call.applies++; call.applies > maxApplies {
		return c.abandon(call, source.Errorf(call.span, "this cannot be applied, since each `apply` only gives another value that has one"))
	}
	if class != nil && class.Kind == types.Object { // Reports name the object, as the program does.
		if ref := c.memberOf(value, call.scope, "apply", types.Terms); ref.found() {
			call.name = class.Name
			return c.use(ref, call)
		}
	}
	return c.selectMember(value, call)
}

func isName(node ast.Expr, name string) bool {
	ident, ok := node.(*ast.Ident)
	return ok && ident.Name == name
}
