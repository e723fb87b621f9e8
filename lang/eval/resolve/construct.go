package resolve

import (
	"slices"
	"strconv"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

func (r *Resolver) primaryConstructor(c *class) *symbol {
	return r.constructorsOf(c)[0]
}

// newInstance resolves `new`, which may define an anonymous class.
func (r *Resolver) newInstance(node *ast.New, s *scope, expected *typ) typed {
	template := node.Template
	if len(template.Parents) != 1 || template.HasBody {
		return r.anonymousInstance(template, s, expected)
	}
	parent := template.Parents[0]
	t := r.requiredType(parent.Type, s)
	if t == nil || t.class == nil {
		if t != nil {
			r.report(source.Errorf(parent.Type.Pos(), "`%s` is not a class, so `new` cannot make one", r.show(t)))
		}
		return typed{expr: &ir.Mistake{Message: "zrepl has no class `" + parent.Type.Pos().Text() + "`"}}
	}
	var outer holder
	if name := typeName(parent.Type); name != nil {
		outer = r.lookupPath(s, name.Path, types).holder
	}
	c := call{scope: s, name: t.class.SimpleName, span: parent.Type.Pos(), typeArgs: t.args, expected: expected}
	c.lists = r.argumentLists(parent.Args, s)
	return r.construct(t.class, outer, c)
}

// construct makes an instance. outer is what the class was selected from.
func (r *Resolver) construct(made *class, outer holder, c call) typed {
	if made.isAbstract() && made != r.known.any || made.IsObject {
		return r.reject(c, source.Errorf(c.span, "`%s` is %s, so it cannot be instantiated", made.SimpleName, describeAbstract(made)).
			WithHint("make an instance of a class that extends it, or write `new %s { ... }` with the missing members", made.SimpleName))
	}
	return r.callConstructor(r.constructorsOf(made), r.allocate(made, outer.expr), c)
}

func (r *Resolver) constructorsOf(c *class) []*symbol {
	r.declarations(c)
	return c.constructors
}

func (r *Resolver) callConstructor(constructors []*symbol, instance ir.Expr, c call) typed {
	if len(c.lists) == 0 {
		c.lists = []argumentList{{span: c.span}}
	}
	return r.callMethod(constructors, holder{typed: typed{expr: instance}, exact: true}, c)
}

// allocate returns an instance whose constructor is yet to run, or nil if Go makes the instances.
func (r *Resolver) allocate(c *class, outer ir.Expr) ir.Expr {
	if c.native && c != r.known.any {
		return nil
	}
	if self, ok := outer.(*ir.Local); outer == nil || !c.symbol.takesReceiver() || ok && self.Var == c.symbol.owner.self {
		return &ir.Alloc{Class: r.layout(c)}
	}
	return callOn(r.allocatorOf(c), c.symbol, outer)
}

// allocatorOf returns the method of the outer class in which an inner class can capture the outer instance.
func (r *Resolver) allocatorOf(c *class) *ir.Function {
	if c.allocator == nil {
		c.allocator = r.newFunction(c.symbol, c.path+"$new", nil).SetBody(&ir.Alloc{Class: r.layout(c)})
	}
	return c.allocator
}

func (r *Resolver) anonymousInstance(template *ast.Template, s *scope, expected *typ) typed {
	c := r.anonymousClass(template, s)
	if len(template.Parents) == 0 && r.classOf(expected) != nil {
		c.parents = []*typ{r.upperBound(expected)}
	}
	return typed{r.instantiateAnonymous(c), c.plain}
}

func (r *Resolver) instantiateAnonymous(c *class) ir.Expr {
	r.define(c.symbol)
	return callOn(r.functionOf(c.constructors[0]), c.constructors[0], r.allocate(c, nil))
}

func (r *Resolver) anonymousClass(template *ast.Template, s *scope) *class {
	outermost := s.enclosing
	for outermost != nil && outermost.symbol.scope != nil && outermost.symbol.scope.enclosing != nil && !outermost.symbol.scope.enclosing.isPackage() {
		outermost = outermost.symbol.scope.enclosing
	}
	r.anonymous[outermost]++
	name := &ast.Ident{Loc: template.Loc, Name: "$anon$" + strconv.Itoa(r.anonymous[outermost])}
	def := &ast.ClassDef{Loc: template.Loc, Name: name, Template: template}
	c := r.newClass(newSymbol(classSymbol, name, 0, def, s.nest()), ast.Class, outermost)
	c.def, c.library, c.anonymous = def, s.library, true
	return c
}

// singleMethod returns the one abstract method of a trait that a lambda can stand for, or nil.
func (r *Resolver) singleMethod(t *typ) *symbol {
	if t == nil || t.class == nil || t.class.native || !t.class.isAbstract() {
		return nil
	}
	if missing := r.unimplemented(t.class); len(missing) == 1 && missing[0].isMethod() && len(r.signatureOf(missing[0]).lists) > 0 {
		return missing[0]
	}
	return nil
}

// implementation resolves a lambda where a trait with one abstract method is expected.
func (r *Resolver) implementation(lambda ast.Expr, s *scope, expected *typ, method *symbol) typed {
	asSeen := r.seenFrom(expected, method.owner)
	params := method.signature.lists[0].params
	paramTypes := mapped(params, func(p *parameter) *typ { return substitute(p.typ, asSeen) })
	function := r.expr(lambda, s, r.functionType(paramTypes, substitute(r.typeOf(method), asSeen)))
	var before sequence
	held := before.hold(function.expr)

	c := r.anonymousClass(&ast.Template{Loc: ast.Loc{Span: lambda.Pos()}}, s)
	c.parents = []*typ{expected}
	r.addSynthetic(c, method.name, func(sym *symbol) { sym.signature, sym.typ = method.signature, method.typ },
		func(at site, _ ir.Expr, args []ir.Expr) ir.Expr {
			return &ir.Invoke{Site: at, Function: held, Args: args[:len(params)]}
		})
	return typed{before.then(r.instantiateAnonymous(c)), expected}
}

// objectInitialiser stores an object before constructing it, so that its body can refer to it.
func (r *Resolver) objectInitialiser(sym *symbol) ir.Expr {
	var outer ir.Expr
	if sym.takesReceiver() {
		outer = local(sym.owner.self)
	}
	var steps sequence
	instance := steps.hold(r.allocate(sym.class, nil))
	steps.add(&ir.Assign{Place: r.place(sym, outer), Value: instance})
	constructor := r.primaryConstructor(sym.class)
	return steps.then(callOn(r.functionOf(constructor), constructor, instance))
}

func (r *Resolver) constructorBody(sym *symbol) ir.Expr {
	if def, isAuxiliary := r.syntax(sym).(*ast.DefDef); isAuxiliary {
		return r.auxiliaryBody(sym, def)
	}
	c, sig := sym.owner, r.signatureOf(sym)
	var steps, body sequence
	for i, field := range slices.Concat(c.parameters...) {
		steps.add(r.initialise(field, local(sig.params[i].variable)))
	}
	if c.kind != ast.Trait {
		body.add(r.constructParents(c, sig.scope)...)
	}
	for _, st := range c.statements {
		body.add(r.runStatement(st)...)
	}
	for _, member := range c.declared.symbols {
		if !member.isStrict() || member.isParameter || member.isAbstract() || member.static && member.entry != nil {
			continue
		}
		if member.entry != nil {
			body.add(r.initialise(member, r.initialValue(r.syntax(member).(*ast.ValDef), r.codeScope(member), r.declaredType(member)).expr))
		}
		if zero := zeroOf(r.typeOf(member)); !member.static {
			r.fieldOf(member).Zero = zero
		} else if !zero.IsNull() {
			if member.kind == valSymbol && r.place(member, nil).(*ir.Global).Object != nil {
				zero = vm.Unset(zero)
			}
			steps.add(r.initialise(member, constant(zero)))
		}
	}
	return append(steps, body...).then(local(c.self))
}

// constructParents runs the constructor of the superclass, and then those of the traits that it lacks.
func (r *Resolver) constructParents(c *class, s *scope) []ir.Expr {
	ancestors := r.linearization(c)[1:]
	var super *class
	if at := slices.IndexFunc(ancestors, func(a *class) bool { return a.kind != ast.Trait }); at >= 0 {
		super = ancestors[at]
	}
	var steps []ir.Expr
	for _, ancestor := range slices.Backward(ancestors) {
		if ancestor.native || ancestor == r.known.any || ancestor != super && r.extends(super, ancestor) {
			continue
		}
		if !r.runsCode(ancestor) && ancestor != super {
			continue
		}
		parent := call{scope: s, name: ancestor.SimpleName, span: c.symbol.span}
		if base := r.baseType(r.thisType(c), ancestor); base != nil {
			parent.typeArgs = base.args
		}
		for _, written := range c.def.Template.Parents {
			if r.typeFrom(written.Type, c.headerScope).is(ancestor) {
				parent.span, parent.lists = written.Type.Pos(), r.argumentLists(written.Args, s)
			}
		}
		steps = append(steps, r.callConstructor(ancestor.constructors, local(c.self), parent).expr)
	}
	return steps
}

// auxiliaryBody resolves `def this(...) = this(...)`, which may go on with more statements.
func (r *Resolver) auxiliaryBody(sym *symbol, def *ast.DefDef) ir.Expr {
	c, s := sym.owner, r.signatureOf(sym).scope
	first, rest := ast.Stmt(def.Body), &ast.Block{}
	if block, ok := def.Body.(*ast.Block); ok && len(block.Stmts) > 0 {
		first, rest.Stmts = block.Stmts[0], block.Stmts[1:]
	}
	var lists []*ast.Args
	if delegation, ok := first.(ast.Expr); ok {
		first, lists = splitApplication(delegation)
	}
	if _, ok := first.(*ast.This); !ok {
		return r.refuse(s, source.Errorf(def.Name.Span, "a constructor must start by calling an earlier one, as in `this(...)`")).expr
	}
	earlier := c.constructors[:slices.Index(c.constructors, sym)]
	delegate := r.callConstructor(earlier, local(c.self), call{scope: s, name: c.SimpleName, span: first.Pos(), lists: r.argumentLists(lists, s)})
	if c.native {
		return delegate.expr
	}
	return sequence{delegate.expr, r.expr(rest, s, nil).expr}.then(local(c.self))
}
