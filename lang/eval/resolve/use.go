package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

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
	if c.trial == nil {
		r.noteReached(sym)
	}
	var before sequence
	r.evaluateHolder(&before, sym, h, c)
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

// evaluateHolder evaluates the holder of a member that takes no receiver, if that can have an effect.
func (r *Resolver) evaluateHolder(before *sequence, sym *symbol, h holder, c call) {
	r.initialiseFile(before, sym, c.scope)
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
	c = r.withSite(c)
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
	c = r.withSite(c)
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
