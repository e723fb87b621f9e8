package check

import (
	"slices"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// expandLayers is expandMacro for the methods that make or wire layers by their types.
func (c *Checker) expandLayers(method *types.Symbol, receiver typed.Expr, call call) typed.Expr {
	if method.Name == "derive" && method.Path() == "zio.ZLayer.derive" {
		return c.deriveLayer(method, call)
	}
	if owner := method.Owner; len(call.lists) == 0 || owner == nil || owner.Name != "ZIO" && owner.Name != "ZLayer" && owner.Name != "Spec" {
		return nil
	}
	var expanded typed.Expr
	switch method.Name {
	case "provide", "provideSome", "provideSomeAuto", "provideShared", "provideSomeShared":
		expanded = c.provide(method, receiver, call)
	case "make", "makeSome":
		expanded = c.makeLayer(method.Name == "makeSome", call)
	case "runWith":
		launched := c.send(c.callStatic("zio.ZIO.unit", call.scope, call.span), call.scope, call.span, "provideLayer", receiver)
		expanded = c.send(launched, call.scope, call.span, "provideLayer", c.wire(c.BaseType(receiver.Type(), method.Owner).Args[0], c.Any, call))
	case "fromFunction", "fromFunctionZIO":
		expanded = c.fromFunction(method, call)
	default:
		return nil
	}
	c.noteReached(method)
	return c.applyValue(expanded, call.with(call.lists[1:]))
}

// expectedArguments returns those of the expected type as an instance of a class, if they are known.
func (c *Checker) expectedArguments(call call, class *types.Symbol) []types.Type {
	if expected := c.BaseType(call.expected, class); expected != nil && len(call.lists) <= 1 {
		return expected.Args
	}
	return nil
}

func (c *Checker) provide(method *types.Symbol, receiver typed.Expr, call call) typed.Expr {
	s := call.scope
	c.settle(call.open, receiver.Type(), true)
	target, remainder := c.BaseType(receiver.Type(), method.Owner).Args[0], types.Type(c.Any)
	if method.Name != "provide" && method.Name != "provideShared" {
		if remainder = nil; call.writtenTypes != nil {
			remainder = c.properType(call.writtenTypes[0], s)
		}
	}
	give := c.newCall(s, "provideLayer", call.span)
	give.whole, give.expected = call.whole, call.expected
	switch method.Name {
	case "provideShared":
		give.name = "provideLayerShared"
	case "provideSomeShared":
		give.name = "provideSomeLayerShared"
		if remainder != nil {
			give.typeArgs = []types.Type{remainder}
			target = c.Meet(slices.DeleteFunc(c.Parts(target), func(service types.Type) bool { return c.IsSubtype(remainder, service) })...)
		}
	}
	give.lists = []argumentList{listOf(c.wire(target, remainder, call))}
	provided := c.selectMember(receiver, give)
	if invocation, ok := provided.(*typed.Call); ok {
		invocation.At = call.place()
	}
	return provided
}

func (c *Checker) makeLayer(isPartial bool, call call) typed.Expr {
	given := c.properTypes(call.writtenTypes, call.scope)
	if expected := c.expectedArguments(call, c.class("zio.ZLayer")); given == nil && expected != nil && !c.HasVars(expected[0]) && !c.HasVars(expected[2]) {
		given = []types.Type{expected[0], expected[2]}
	} else if !isPartial {
		given = slices.Insert(given, 0, types.Type(c.Any))
	}
	if len(given) != 2 {
		example := "make[Service]"
		if isPartial {
			example = "makeSome[Needed, Service]"
		}
		return c.abandon(call, source.Errorf(call.span, "`%s` must be told what to make", call.name).WithHint("write it as in `ZLayer.%s(...)`", example))
	}
	return c.wire(given[1], given[0], call)
}

// fromFunction gives a function the services that its parameters name.
func (c *Checker) fromFunction(method *types.Symbol, call call) typed.Expr {
	s := call.scope
	if call.operand() == nil {
		return c.abandon(call, source.Errorf(call.span, "`%s` takes one function", call.name))
	}
	function := c.definitionCode(s, func() typed.Expr {
		value := c.argumentValue(call.operand(), s, nil)
		if object := c.SymbolOf(value.Type()); object != nil && object.Kind == types.Object {
			apply := c.newCall(s, "apply", value.Pos())
			apply.eta = true
			return c.selectMember(value, apply)
		}
		return value
	})
	t := c.baseWith(c.Solved(function.Type()), types.FunctionClass)
	if t == nil && !c.IsInvalid(function.Type()) {
		s.report(source.Errorf(function.Pos(), "`%s` needs a function, but this is %s", call.name, c.describe(function.Type())))
	}
	if t == nil || c.IsInvalid(t) {
		return invalid(call.whole)
	}
	var before sequence
	function = c.hold(&before, function, s)
	services := slice.Map(t.Args[:len(t.Args)-1], func(service types.Type) typed.Expr { return c.effectFor("zio.ZIO.service", call, service) })
	effect := c.afterAll(services, nil, call, func(values []typed.Expr) typed.Expr {
		return &typed.Invoke{Node: typed.Node{Span: call.whole, Typ: t.Args[len(values)]}, At: call.place(), Function: function, Args: values}
	})
	switch {
	case method.Name == "fromFunctionZIO":
		effect = c.send(effect, s, call.span, "flatten")
	case method.Owner.Name == "ZLayer":
		effect = c.layerOf("zio.ZLayer.fromZIO", effect, call)
	}
	return before.then(effect)
}

func (c *Checker) layerOf(maker string, effect typed.Expr, call call) typed.Expr {
	from := c.newCall(call.scope, "", call.span)
	from.whole, from.lists = call.whole, []argumentList{listOf(effect)}
	return c.callPath(maker, from)
}

func (c *Checker) effectFor(path string, from call, typeArgs ...types.Type) typed.Expr {
	call := c.newCall(from.scope, "", from.span)
	call.typeArgs = typeArgs
	return c.callPath(path, call)
}

// afterAll returns the effect that runs some others in order, and succeeds with what finish makes of their results.
func (c *Checker) afterAll(effects, results []typed.Expr, call call, finish func(results []typed.Expr) typed.Expr) typed.Expr {
	if len(effects) == 0 {
		return c.callStatic("zio.ZIO.succeed", call.scope, call.span, finish(results))
	}
	first := c.effectOf(effects[0].Type())
	if first == nil {
		return invalid(call.whole)
	}
	result := call.scope.temporary("service", call.span, first.Args[2])
	rest := c.afterAll(effects[1:], append(slices.Clip(results), c.read(result)), call, finish)
	return c.send(effects[0], call.scope, call.span, "flatMap", c.function([]*types.Symbol{result}, rest, call.span))
}

// deriveLayer makes a layer of a class's constructor. A parameter is a service unless its type has a Default.
func (c *Checker) deriveLayer(method *types.Symbol, call call) typed.Expr {
	var made *types.Named
	if len(call.writtenTypes) == 1 {
		t := c.properType(call.writtenTypes[0], call.scope)
		if made, _ = t.(*types.Named); c.IsInvalid(t) {
			return invalid(call.whole)
		}
	}
	if made == nil || made.Sym.Kind != types.Class || made.Sym.Has(types.Abstract) {
		return c.abandon(call, source.Errorf(call.span, "`derive` needs a concrete class as its type argument"))
	}
	c.noteReached(method)
	constructor, maker := made.Sym.Constructors()[0], "zio.ZLayer.fromZIO"
	effects := slice.Map(constructor.Params(), func(param *types.Symbol) typed.Expr {
		t := c.SeenFrom(param.Type(), made, made.Sym)
		wanted := &types.Named{Sym: c.deriving("Default"), Args: []types.Type{t}}
		if found := c.findImplicit(wanted, c.newCall(call.scope, "", call.span)); found != nil {
			maker = "zio.ZLayer.scoped"
			return c.callStatic("zio.ZLayer.Derive.built", call.scope, call.span, c.send(found, call.scope, call.span, "layer"))
		}
		return c.effectFor("zio.ZIO.service", call, t)
	})
	instance := c.afterAll(effects, nil, call, func(values []typed.Expr) typed.Expr {
		return &typed.Call{Node: typed.Node{Span: call.whole, Typ: made}, At: call.place(), Receiver: c.allocate(made.Sym, nil), Method: constructor, Args: values}
	})
	if c.BaseType(made, c.deriving("Scoped")) != nil {
		instance, maker = c.callStatic("zio.ZLayer.Derive.started", call.scope, call.span, instance), "zio.ZLayer.scoped"
	}
	return c.applyValue(c.layerOf(maker, instance, call), call.with(call.lists))
}

// deriving returns one of the traits in ZLayer.Derive.
func (c *Checker) deriving(name string) *types.Symbol {
	return c.lookupPath(c.rootScope, []string{"zio", "ZLayer", "Derive", name}, types.Types).symbols[0]
}
