package resolve

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// application resolves a name, a selection or an application. The call says what the context expects.
func (r *Resolver) application(node ast.Expr, c call) typed {
	s := c.scope
	node, lists := splitApplication(node)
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
	case *ast.Infix:
		if isPlainCall(node) && written == nil && !c.eta {
			return r.infix(node, s, c.expected, c.lists...)
		}
	}
	c.name, c.span = "apply", node.Pos()
	return r.applyValue(r.expr(node, s, nil), c)
}

// splitApplication returns the f and the argument lists of f(a)(b).
func splitApplication(node ast.Expr) (fun ast.Expr, lists []*ast.Args) {
	for apply, ok := node.(*ast.Apply); ok; apply, ok = node.(*ast.Apply) {
		node, lists = apply.Fun, append(lists, apply.Args)
	}
	slices.Reverse(lists)
	return node, lists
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
		if other.found() && other.symbols[0].class != nil &&
			(r.members(other.symbols[0].class, member, terms) != nil || prefersZIO && r.members(object, member, terms) == nil) {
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
	if (c.name == "==" || c.name == "!=") && h.expr != nil && c.operand() != nil {
		return r.equality(h.typed, c.operand().resolve(r.known.any.plain), c.name)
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

func isName(node ast.Expr, name string) bool {
	ident, ok := node.(*ast.Ident)
	return ok && ident.Name == name
}

// pathOf returns the names in a.b.c, or nil for any other expression.
func pathOf(node ast.Expr) []string {
	switch node := node.(type) {
	case *ast.Ident:
		return []string{node.Name}
	case *ast.This:
		return []string{"this"}
	case *ast.Select:
		if qualifier := pathOf(node.X); qualifier != nil {
			return append(qualifier, node.Name.Name)
		}
	}
	return nil
}

func isPath(node ast.Expr) bool {
	switch node.(type) {
	case *ast.Ident, *ast.Select:
		return true
	}
	return false
}
