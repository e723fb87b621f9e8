package lower

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// outerOf returns the instance that a new one is a member of, or nil if it needs none.
func (s scope) outerOf(e *typed.Alloc) ir.Expr {
	if !e.Class.TakesReceiver() {
		return nil
	}
	return s.expr(e.Outer)
}

// allocate returns an instance whose constructor is yet to run, or nil if Go makes the instances.
func (l *Lowerer) allocate(class *types.Symbol, outer ir.Expr) ir.Expr {
	if class.Has(types.Native) {
		return nil
	}
	if self, isVariable := outer.(*ir.Local); outer != nil && (!isVariable || self.Var != l.self(class.Owner)) {
		return &ir.Call{Function: l.allocator(class), Args: []ir.Expr{outer}}
	}
	// The methods of an inherited inner class capture the receiver of their own outer class.
	var outers sequence
	for _, ancestor := range class.Linearization()[1:] {
		if ancestor.TakesReceiver() {
			if instance := l.valueOfPath(l.types.BaseType(class.OwnType(), ancestor).Prefix, ancestor.Owner); instance != nil {
				outers.add(&ir.Let{Var: l.self(ancestor.Owner), Value: instance})
			}
		}
	}
	return outers.then(&ir.Alloc{Class: l.layout(class)})
}

// valueOfPath returns the one value of a prefix, or nil if that is unknown or is `owner.this`.
func (l *Lowerer) valueOfPath(prefix types.Type, owner *types.Symbol) ir.Expr {
	var sym *types.Symbol
	switch prefix := prefix.(type) {
	case *types.Singleton:
		sym = prefix.Sym
	case *types.Named:
		if prefix.Sym.Kind == types.Object {
			sym = prefix.Sym
		}
	}
	switch {
	case sym == nil, sym == owner:
		return nil
	case sym.Kind == types.Class:
		return l.this(sym)
	case sym.TakesReceiver():
		return l.read(sym, l.this(sym.Owner))
	}
	return l.read(sym, nil)
}

// allocator returns the method of the outer class in which an inner class can capture the outer instance.
func (l *Lowerer) allocator(class *types.Symbol) *ir.Function {
	c := l.class(class)
	if c.allocator == nil {
		c.allocator = l.newFunction(class, pathOf(class)+"$new", nil)
		c.allocator.DeferBody(func() ir.Expr { return l.allocate(class, nil) })
	}
	return c.allocator
}

// constructorBody returns one flat block that gives the instance, as the compiler needs to see that it only stores.
func (s scope) constructorBody(constructor *types.Symbol, code typed.Expr) ir.Expr {
	class := constructor.Owner
	if class.Has(types.Native) {
		return s.expr(statementsOf(code)[0])
	}
	var steps sequence
	if block, ok := code.(*typed.Block); ok {
		steps = s.enter(block)
	}
	if isStaticObject(class) && !s.library {
		s.zeroMembers(&steps, class)
	}
	for _, stat := range statementsOf(code) {
		if parent := parentConstructed(stat, class); parent == nil || !s.isIdle(parent) {
			steps.add(s.expr(stat))
		}
	}
	return steps.then(local(s.self(class)))
}

// zeroMembers gives the vals and vars of a static object the values that its fields would start with.
func (s scope) zeroMembers(steps *sequence, object *types.Symbol) {
	for _, member := range object.Declared().Symbols {
		if !member.IsStrict() {
			continue
		}
		if zero := s.initialValue(member); !zero.IsNull() {
			if member.Kind == types.Val {
				zero = vm.Unset(zero)
			}
			steps.add(s.initialise(member, constant(zero)))
		}
	}
}

// statementsOf returns what code evaluates for its effects.
func statementsOf(code typed.Expr) []typed.Expr {
	switch code := code.(type) {
	case nil, *typed.Const, *typed.This:
		return nil
	case *typed.Block:
		return slices.Concat(code.Stats, statementsOf(code.Result))
	}
	return []typed.Expr{code}
}

// underConstruction returns the template on whose own instance a call runs another constructor, or nil.
func underConstruction(call *typed.Call) *types.Symbol {
	if call.Method.Kind != types.Constructor {
		return nil
	}
	switch receiver := call.Receiver.(type) {
	case *typed.This:
		return receiver.Class
	case *typed.Ref: // a static object
		return receiver.Sym
	}
	return nil
}

// parentConstructed returns the parent of class that a statement constructs with no arguments, or nil.
func parentConstructed(stat typed.Expr, class *types.Symbol) *types.Symbol {
	call, ok := stat.(*typed.Call)
	if !ok || underConstruction(call) == nil {
		return nil
	}
	if parent := call.Method.Owner; parent != class && (parent.Has(types.Native) || len(call.Args) == 0 && call.Method == parent.Constructors()[0]) {
		return parent
	}
	return nil
}

// isIdle reports whether constructing a class as a parent does nothing.
func (l *Lowerer) isIdle(class *types.Symbol) bool {
	if class.Has(types.Trait | types.Native) {
		return !l.runsCode(class)
	}
	return !slices.ContainsFunc(class.Linearization(), l.runsCode)
}

// runsCode reports whether a class's own part of construction does anything.
func (l *Lowerer) runsCode(class *types.Symbol) bool {
	c := l.class(class)
	if !c.knowsIfRunsCode {
		c.knowsIfRunsCode = true
		c.runsCode = !class.Has(types.Native) && slices.ContainsFunc(statementsOf(l.program.Body(class.Constructors()[0])), func(stat typed.Expr) bool {
			return parentConstructed(stat, class) == nil
		})
	}
	return c.runsCode
}

// forwardedTo returns the constructor of a static class if a method only passes its parameters on to that, as the
// apply and copy of a case class do. Otherwise it returns nil.
func (l *Lowerer) forwardedTo(method *types.Symbol) *types.Symbol {
	if method.Kind != types.Method || !method.Has(types.Synthetic) {
		return nil
	}
	call, ok := l.program.Body(method).(*typed.Call)
	if !ok || call.Method.Kind != types.Constructor || !call.Method.Owner.Has(types.Static) {
		return nil
	}
	passes := func(arg typed.Expr, param *types.Symbol) bool {
		ref, ok := arg.(*typed.Ref)
		return ok && ref.Sym == param
	}
	if !slices.EqualFunc(call.Args, method.Params(), passes) {
		return nil
	}
	return call.Method
}
