package lower

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/typed"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

// place returns where a var, a lazy val, an object or a val that is not local is kept.
func (l *Lowerer) place(sym *types.Symbol, receiver ir.Expr) ir.Place {
	switch {
	case sym.Has(types.Static):
		return l.global(sym)
	case sym.Owner != nil:
		return &ir.Select{Object: receiver, Field: l.field(sym)}
	}
	return &ir.Cell{Of: local(l.variable(sym)), Mutability: l.field(sym).Mutability}
}

func (l *Lowerer) global(sym *types.Symbol) *ir.Global {
	global := l.globals[sym]
	if global == nil {
		global = l.newGlobal()
		global.Mutability, l.globals[sym] = l.mutability(sym), global
		if object := sym.Owner; object != nil && isStaticObject(object) && !object.Has(types.Library) && sym.IsStrict() {
			global.Object = l.global(object)
		}
	}
	return global
}

func (l *Lowerer) newGlobal() *ir.Global {
	l.slots++
	return &ir.Global{Slot: l.slots - 1}
}

// field returns the field of a member. That of a local only says whether its cell is a var.
func (l *Lowerer) field(sym *types.Symbol) *ir.Field {
	field := l.fields[sym]
	if field == nil {
		field = &ir.Field{Name: sym.Name, Mutability: l.mutability(sym)}
		l.fields[sym] = field
		// Nothing in the library reads a parameter before it is stored, so its type need not be read.
		if sym.TakesReceiver() && (!sym.Has(types.Library) || !sym.Has(types.Parameter)) {
			field.Zero = l.initialValue(sym)
		}
	}
	return field
}

func (l *Lowerer) mutability(sym *types.Symbol) ir.Mutability {
	if sym.Kind != types.Variable {
		return ir.Mutability{}
	}
	if sym.TakesReceiver() && sym.Owner.Has(types.Confined) {
		return ir.Mutability{Mutable: true, Confined: true}
	}
	if isJavaWithState(sym.Owner) {
		return ir.Mutability{Mutable: true, Declared: ir.InJava}
	}
	return ir.Mutability{Mutable: true, Declared: l.around(sym).site(typed.Place{Span: sym.Span, Operator: sym.Name})}
}

// isJavaWithState reports whether a class, which may be nil, is one of Java's and has a var.
func isJavaWithState(class *types.Symbol) bool {
	return class != nil && class.Kind == types.Class && class.Has(types.Library) && strings.HasPrefix(class.Path(), "java.") &&
		slices.ContainsFunc(class.Declared().Symbols, func(member *types.Symbol) bool { return member.Kind == types.Variable })
}

func (l *Lowerer) variable(sym *types.Symbol) *ir.Var {
	v := l.variables[sym]
	if v == nil {
		v = &ir.Var{Name: sym.Name}
		l.variables[sym] = v
	}
	return v
}

// isLazy reports whether a value is evaluated on first use. All of the library's static values are.
func isLazy(sym *types.Symbol) bool {
	return !sym.IsStrict() || sym.Has(types.Static) && sym.Has(types.Library)
}

// read returns the value of a val, var, lazy val or object.
func (l *Lowerer) read(sym *types.Symbol, receiver ir.Expr) ir.Expr {
	var value ir.Expr
	switch {
	case isStaticObject(sym):
		return l.staticObject(sym)
	case sym.Has(types.Native) && sym.TakesReceiver():
		return l.callOn(0, sym, receiver, nil)
	case isLazy(sym):
		return l.readLazily(sym, receiver)
	case sym.IsLocal() && sym.Has(types.Erased):
		return l.evidence()
	case sym.IsLocal() && sym.Kind == types.Val:
		value = local(l.variable(sym))
	default:
		value = l.place(sym, receiver)
	}
	if sym.Has(types.PassedByName) {
		return &ir.Force{Value: value}
	}
	return value
}

// evidence returns what stands for an Erased parameter where a value is needed.
func (l *Lowerer) evidence() ir.Expr { return l.later(0, "scala.<:<.refl") }

func (l *Lowerer) readLazily(sym *types.Symbol, receiver ir.Expr) ir.Expr {
	var before sequence
	receiver = before.hold(receiver)
	return before.then(&ir.Lazy{Place: l.place(sym, receiver), Init: l.callOn(0, sym, receiver, nil)})
}

// initialise gives a strict val or var its first value.
func (s scope) initialise(sym *types.Symbol, value ir.Expr) ir.Expr {
	if sym.Has(types.PassedByName) {
		value = s.delayed(value)
	}
	switch {
	case sym.TakesReceiver():
		return &ir.Assign{Place: s.place(sym, local(s.self(sym.Owner))), Value: value}
	case sym.Has(types.Static):
		return &ir.Assign{Place: s.global(sym), Value: value}
	case sym.Kind == types.Variable:
		s.blocks[sym], value = s, &ir.NewCell{Value: value}
	}
	return &ir.Let{Var: s.variable(sym), Value: value}
}

func (s scope) assign(e *typed.Assign) ir.Expr {
	var before sequence
	target := e.Target.Sym
	receiver := s.receiver(&before, e.Target.Receiver, target)
	return before.then(&ir.Assign{Site: s.site(e.At), Place: s.place(target, receiver), Value: s.expr(e.Value)})
}

// initialValue returns what a member reads as before it is initialised.
func (l *Lowerer) initialValue(member *types.Symbol) rt.Value {
	if isLazy(member) || member.Has(types.PassedByName|types.Repeated) {
		return rt.Value{}
	}
	return l.zeroOf(member.Type())
}

func (l *Lowerer) zeroOf(t types.Type) rt.Value {
	switch kind := l.kindOf(t); kind {
	case rt.KindRef:
		return rt.Value{}
	case rt.KindUnit:
		return rt.Unit()
	case rt.KindBool:
		return rt.Bool(false)
	default:
		return vm.Widen(rt.Int(0), kind)
	}
}

// kindOf returns the kind of all values of a primitive type, and KindRef for any other type.
func (l *Lowerer) kindOf(t types.Type) rt.Kind {
	class := l.types.ClassOf(t)
	if class == nil || !class.Has(types.Primitive) {
		return rt.KindRef
	}
	names := [rt.KindRef]string{"Unit", "Boolean", "Byte", "Short", "Char", "Int", "Long", "Float", "Double"}
	return rt.Kind(slices.Index(names[:], class.Name))
}
