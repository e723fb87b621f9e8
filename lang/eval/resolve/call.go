package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// call is a use of a name, with whatever is applied to it.
type call struct {
	scope    *scope
	name     string
	span     source.Span // of the name
	site     site        // see Resolver.located
	typeArgs []*typ
	lists    []argumentList
	expected *typ

	eta        bool // written `f _`
	isArgument bool // of a method whose parameter type is unknown, so it may stand for a function
	infix      bool
	linking    bool                // the program is running, and the site is given
	captured   map[*symbol]ir.Expr // how a linked call reaches the local implicits
	trial      *trial
	depth      int // of nested implicits
}

// trial takes the mistake of a call that is only being tried out.
type trial struct {
	problem   *source.Diagnostic
	typesOnly bool // the code will be thrown away
}

type argumentList struct {
	items []*argument
	using bool
	span  source.Span
}

// argument is resolved at most once, when what is expected of it is known.
type argument struct {
	typed
	node    ast.Expr // nil if it was not written
	name    string
	span    source.Span
	spread  bool
	exact   bool // its type is certain to be the one that scalac gives it
	matched bool // the parameter that it fills is known
	arity   int  // one more than the parameters of a lambda, or -1 for a block of cases, or else 0
	lower   func(expected *typ) typed
}

func (a *argument) resolve(expected *typ) typed {
	if lower := a.lower; lower != nil {
		a.lower = nil
		a.typed = lower(expected)
	}
	return a.typed
}

func listOf(values ...typed) argumentList {
	return argumentList{items: mapped(values, func(value typed) *argument { return &argument{typed: value} })}
}

func (r *Resolver) argumentLists(lists []*ast.Args, s *scope) []argumentList {
	return mapped(lists, func(args *ast.Args) argumentList {
		return argumentList{using: args.Using, span: args.Span, items: mapped(args.List, func(arg ast.Arg) *argument {
			a := r.argument(arg.Value, s)
			if arg.Name != nil {
				a.name, a.span = arg.Name.Name, arg.Name.Span
			}
			return a
		})}
	})
}

func (r *Resolver) argument(node ast.Expr, s *scope) *argument {
	a := &argument{node: node, span: node.Pos()}
	switch n := node.(type) {
	case *ast.Splat:
		node, a.spread = n.X, true
	case *ast.Lambda:
		a.arity = len(n.Params) + 1
	case *ast.CaseLambda:
		a.arity = -1
	}
	a.lower = func(expected *typ) typed {
		a.exact = r.isExact(node, s)
		if isPath(node) && expected == nil && !a.matched {
			return r.application(node, call{scope: s, isArgument: true})
		}
		return r.expr(node, s, expected)
	}
	return a
}

func isPath(node ast.Expr) bool {
	switch node.(type) {
	case *ast.Ident, *ast.Select:
		return true
	}
	return false
}

// isExact reports whether the type of an expression is written down, rather than inferred.
func (r *Resolver) isExact(node ast.Expr, s *scope) bool {
	switch node := node.(type) {
	case *ast.Literal:
		return node.Kind != ast.NullLit
	case *ast.Typed, *ast.New, *ast.Interpolation:
		return true
	case *ast.Ident:
		if ref := r.lookup(s, node.Name, terms); !s.library && len(ref.symbols) == 1 && ref.symbols[0].kind <= lazySymbol {
			r.declaredType(ref.symbols[0])
			return ref.symbols[0].isWritten
		}
	}
	return false
}

// resolveAll resolves the arguments that nothing has asked for, so that their mistakes are found too.
func (c call) resolveAll() {
	for _, list := range c.lists {
		for _, arg := range list.items {
			arg.resolve(nil)
		}
	}
}

// located returns c with its site, which is numbered only when some node needs it.
func (r *Resolver) located(c call) call {
	if c.site == 0 && !c.linking {
		c.site = r.site(c.scope, c.span, c.name)
	}
	return c
}

// application resolves a name, a selection or an application. The call says what the context expects.
func (r *Resolver) application(node ast.Expr, c call) typed {
	s := c.scope
	var lists []*ast.Args
	for apply, ok := node.(*ast.Apply); ok; apply, ok = node.(*ast.Apply) {
		node, lists = apply.Fun, append(lists, apply.Args)
	}
	slices.Reverse(lists)
	c.lists = append(r.argumentLists(lists, s), c.lists...)
	var written []ast.Type
	if applied, ok := node.(*ast.TypeApply); ok {
		node, written, c.typeArgs = applied.Fun, applied.Types, r.typesFrom(applied.Types, s)
	}
	switch node := node.(type) {
	case *ast.Ident:
		c.name, c.span = node.Name, node.Span
		return r.callName(c)
	case *ast.Select:
		c.name, c.span = node.Name.Name, node.Name.Span
		if super, ok := node.X.(*ast.Super); ok {
			return r.callSuper(super, c)
		}
		if len(written) == 1 && (c.name == "isInstanceOf" || c.name == "asInstanceOf") {
			return r.applyValue(r.cast(r.expr(node.X, s, nil), written[0], c), c.withoutTypes())
		}
		return r.callMember(r.qualifier(node.X, s, c.name), c)
	}
	c.name, c.span = "apply", node.Pos()
	return r.applyValue(r.expr(node, s, nil), c)
}

func (c call) withoutTypes() call {
	c.typeArgs = nil
	return c
}

// qualifier resolves what a member is selected from.
func (r *Resolver) qualifier(node ast.Expr, s *scope, member string) holder {
	switch node := node.(type) {
	case *ast.This:
		return r.this(node, s)
	case *ast.Ident:
		if node.Name == rootName {
			return r.thisOf(r.root)
		}
		c := call{scope: s, name: node.Name, span: node.Span}
		if ref := r.lookupQualifier(c, member); ref.found() && ref.symbols[0].class != nil {
			r.checkUse(ref, c)
			return r.holderOf(ref, c)
		}
	case *ast.Select:
		if _, isSuper := node.X.(*ast.Super); isSuper {
			break
		}
		c := call{scope: s, name: node.Name.Name, span: node.Name.Span}
		h := r.qualifier(node.X, s, c.name)
		if h.exact || h.this {
			if ref := r.memberOf(h, s, c.name, terms); ref.found() && ref.symbols[0].class != nil {
				return r.holderOf(ref, c)
			}
		}
		return r.valueHolder(r.callMember(h, c))
	}
	return r.valueHolder(r.expr(node, s, nil))
}

// lookupQualifier is lookup, but with no import, Console.printLine and System.env mean ZIO's and not Scala's.
// In a script or at a prompt, so do the members that both consoles have.
func (r *Resolver) lookupQualifier(c call, member string) reference {
	ref := r.lookup(c.scope, c.name, terms)
	if !ref.found() || c.scope.library || ref.via == nil || ref.via.scope != r.rootScope {
		return ref
	}
	prefersZIO := c.name == "Console" && r.pass != nil && !r.pass.hasApp
	if object := ref.symbols[0].class; object != nil && (prefersZIO || r.members(object, member, terms) == nil) {
		other := r.lookupPath(r.rootScope, []string{"zio", c.name}, terms)
		if other.found() && other.symbols[0].class != nil && r.members(other.symbols[0].class, member, terms) != nil {
			return other
		}
	}
	return ref
}

func (r *Resolver) this(node *ast.This, s *scope) holder {
	name := ""
	if node.Qualifier != nil {
		name = node.Qualifier.Name
	}
	if c := enclosingClass(s, name); c != nil {
		return r.thisOf(c)
	}
	return holder{typed: r.refuse(s, source.Errorf(node.Span, "`%s` is not inside the class or object that it would refer to", node.Span.Text()))}
}

// callName resolves a use of a name that nothing qualifies.
func (r *Resolver) callName(c call) typed {
	ref := r.lookup(c.scope, c.name, terms)
	if !ref.found() || ref.via != nil && ref.via.lastResort {
		if made, outer := r.creatable(r.lookup(c.scope, c.name, types), c); made != nil && (!ref.found() || !made.library) {
			return r.construct(made, outer, c)
		}
		if h, name, ok := r.untypedImport(c.scope, c.name); ok {
			c.name = name
			return r.callMember(h, c)
		}
	}
	if !ref.found() {
		return r.reject(c, r.unknownName(c.name, c.span, c.scope))
	}
	r.checkUse(ref, c)
	if receiver := c.scope.extending; receiver != nil && ref.symbols[0].isExtension && ref.symbols[0].extension == receiver.extension {
		c.lists = slices.Insert(c.lists, 0, listOf(typed{r.read(receiver, nil), receiver.typ}))
	}
	return r.use(ref, c)
}

// creatable returns the class that a call constructs with no `new`, as Scala 3 allows, or nil.
func (r *Resolver) creatable(ref reference, c call) (*class, holder) {
	if !ref.found() || len(c.lists) == 0 {
		return nil, holder{}
	}
	return r.symbolType(ref.symbols[0], nil).classOrNil(), ref.holder
}

// callMember resolves a use of a member.
func (r *Resolver) callMember(h holder, c call) typed {
	if (c.name == "==" || c.name == "!=") && h.expr != nil && len(c.lists) == 1 && len(c.lists[0].items) == 1 {
		return r.equality(h.typed, c.lists[0].items[0].resolve(r.known.any.plain), c.name)
	}
	if !h.exact && !h.this {
		return r.send(h.typed, c)
	}
	if ref := r.memberOf(h, c.scope, c.name, terms); ref.found() {
		r.checkAccess(ref.symbols[0], c)
		return r.use(ref, c)
	}
	if made, outer := r.creatable(r.memberOf(h, c.scope, c.name, types), c); made != nil {
		return r.construct(made, outer, c)
	}
	if !h.exact {
		return r.send(h.typed, c)
	}
	if h.expr != nil {
		if result, ok := r.enrich(h.typed, h.class, c); ok {
			return result
		}
	}
	return r.reject(c, r.noMember(h.class, c.name, c.span, c.scope))
}

// use resolves a call whose name has been looked up.
func (r *Resolver) use(ref reference, c call) typed {
	h := ref.holder
	if h.expr != nil && !h.exact && (!h.this || !slices.ContainsFunc(ref.symbols, isNeverOverridden)) {
		c.name = ref.symbols[0].name
		return r.send(h.typed, c)
	}
	methods := filter(ref.symbols, (*symbol).isMethod)
	if len(methods) == len(ref.symbols) || methods != nil && len(c.lists) > 0 {
		if result, ok := r.callMacro(methods, h, c); ok {
			return result
		}
		return r.callMethod(methods, h, c)
	}
	sym := ref.symbols[slices.IndexFunc(ref.symbols, func(sym *symbol) bool { return !sym.isMethod() })]
	if sym.kind == packageSymbol {
		return r.reject(c, source.Errorf(c.span, "`%s` is a package, not a value", sym.class.path))
	}
	var before sequence
	r.prepare(&before, sym, h, c)
	if sym.kind == objectSymbol && (len(c.lists) > 0 || c.typeArgs != nil) {
		result := r.applyObject(sym, h, c)
		return typed{before.then(result.expr), result.typ}
	}
	value := typed{before.then(r.read(sym, h.expr)), substitute(r.typeOf(sym), r.seenFrom(h.typ, sym.owner))}
	if c.eta && len(c.lists) == 0 {
		return r.suspended(value, c.scope)
	}
	return r.applyValue(value, c)
}

func isNeverOverridden(sym *symbol) bool {
	return !sym.isAbstract() && (sym.has(ast.Final) || isOwnToClass(sym) || sym.kind == varSymbol || sym.kind == objectSymbol ||
		sym.isParameter && sym.owner.IsCase)
}

// prepare evaluates the holder of a member that takes no receiver, if that can have an effect.
func (r *Resolver) prepare(before *sequence, sym *symbol, h holder, c call) {
	if sym.takesReceiver() || isTrivial(h.expr) {
		return
	}
	if !h.path || sym.kind != objectSymbol && c.scope.inside != h.class && r.needsInitialising(h.class) {
		before.add(h.expr)
	}
}

// applyObject calls the apply method of an object, or else constructs its companion class.
func (r *Resolver) applyObject(sym *symbol, from holder, c call) typed {
	object := sym.class
	h := holder{typed: typed{r.read(sym, from.expr), object.plain}, class: object, exact: true, path: sym.static}
	if r.visibleMembers(object, c.scope, "apply", terms) == nil && object.companion != nil {
		return r.construct(object.companion, from, c)
	}
	c = r.located(c)
	c.name = "apply"
	return r.callMember(h, c)
}

// applyValue applies what is left of a call to a value.
func (r *Resolver) applyValue(value typed, c call) typed {
	params, result, isFunction := r.functionParts(value.typ)
	if isFunction && value.typ.context && (len(c.lists) == 0 || !c.lists[0].using) && (c.expected == nil || !c.expected.context) {
		c.lists = slices.Insert(slices.Clone(c.lists), 0, listOf(mapped(params, func(t *typ) typed { return r.implicitArgument(t, false, c) })...))
	}
	if len(c.lists) == 0 {
		return value
	}
	c = r.located(c)
	if !isFunction {
		c.name = "apply"
		return r.send(value, c)
	}
	invoke := &ir.Invoke{Site: c.site, Function: value.expr}
	for i, arg := range c.lists[0].items {
		var expected *typ
		if len(params) == len(c.lists[0].items) {
			expected = params[i]
		}
		passed := r.coerce(arg.resolve(expected), expected).expr
		if value.typ.takesByName(i) {
			passed = c.scope.delayed(passed)
		}
		invoke.Args = append(invoke.Args, passed)
	}
	c.lists = c.lists[1:]
	return r.applyValue(typed{invoke, result}, c.withoutTypes())
}

// suspended returns `value _`: a function of no parameters.
func (r *Resolver) suspended(value typed, s *scope) typed {
	return typed{&ir.Lambda{Function: s.function(nil, value.expr)}, r.functionType(nil, value.typ)}
}

// callSuper resolves `super.name`. In a trait its meaning depends on what the trait is mixed into.
func (r *Resolver) callSuper(node *ast.Super, c call) typed {
	h := r.this(&ast.This{Loc: node.Loc, Qualifier: node.Qualifier}, c.scope)
	if h.class == nil {
		return h.typed
	}
	ancestors := r.linearization(h.class)[1:]
	if node.Parent != nil {
		at := slices.IndexFunc(ancestors, func(a *class) bool { return a.SimpleName == node.Parent.Name })
		if at < 0 {
			return r.reject(c, source.Errorf(node.Parent.Span, "`%s` is not a parent of `%s`", node.Parent.Name, h.class.SimpleName))
		}
		ancestors = r.linearization(ancestors[at])
	} else if h.class.kind == ast.Trait {
		return r.sendWith(h.typed, c, &sendDetail{after: h.class}, nil)
	}
	return r.callInherited(ancestors, h, c)
}

func (r *Resolver) callInherited(ancestors []*class, h holder, c call) typed {
	symbols := filter(r.membersAmong(ancestors, h.class, c.name, terms), func(sym *symbol) bool { return !sym.isAbstract() })
	if symbols == nil {
		return r.reject(c, source.Errorf(c.span, "no parent of `%s` implements `%s`", h.class.SimpleName, c.name))
	}
	h.exact = true
	return r.use(reference{symbols: symbols, holder: h}, c)
}
