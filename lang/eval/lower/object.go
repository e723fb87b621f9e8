package lower

import (
	"path"
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

func isStaticObject(sym *types.Symbol) bool { return sym.Kind == types.Object && sym.Has(types.Static) }

// staticObject returns an object, which it initialises first if need be.
func (l *Lowerer) staticObject(object *types.Symbol) ir.Expr {
	c := l.class(object)
	switch {
	case c.instance != nil:
	case object.Has(types.Native):
		c.instance = l.callOn(0, object, nil, nil)
	case object.Has(types.Library):
		c.instance = l.readLazily(object, nil)
	default:
		c.instance = &ir.Lazy{Place: l.global(object), Init: l.callOn(0, object, nil, nil), Object: l.layout(object)}
	}
	return c.instance
}

// objectInitialiser stores an object before constructing it, so that its body can refer to it.
func (l *Lowerer) objectInitialiser(object *types.Symbol) ir.Expr {
	var outer ir.Expr
	if object.TakesReceiver() {
		outer = local(l.self(object.Owner))
	}
	var steps sequence
	instance := steps.hold(l.allocate(object, nil))
	steps.add(&ir.Assign{Place: l.place(object, outer), Value: instance})
	return steps.then(l.callOn(0, object.Constructors()[0], instance, nil))
}

// receiver returns the instance that a member is used on. For one that takes none it returns nil, and adds to before
// what must be evaluated or initialised first.
func (s scope) receiver(before *sequence, written typed.Expr, member *types.Symbol) ir.Expr {
	if member.TakesReceiver() {
		return s.expr(written)
	}
	s.initialiseFile(before, member)
	if owner := member.Owner; !isStaticPath(written) {
		before.add(s.expr(written))
	} else if owner != nil && owner != s.object && member.Kind != types.Object && s.needsInitialising(owner) {
		before.add(s.staticObject(owner))
	}
	return nil
}

// isStaticPath reports whether e only names a package or a static object, or is nil.
func isStaticPath(e typed.Expr) bool {
	switch e := e.(type) {
	case nil, *typed.This:
		return true
	case *typed.Ref:
		return (e.Sym.Kind == types.Package || isStaticObject(e.Sym)) && isStaticPath(e.Receiver)
	}
	return false
}

// needsInitialising reports whether it can make a difference when the owner of a static member is first used.
func (l *Lowerer) needsInitialising(owner *types.Symbol) bool {
	return owner.Kind == types.Object && !owner.Has(types.Library) &&
		slices.ContainsFunc(owner.Linearization(), func(a *types.Symbol) bool { return !a.Has(types.Library) && l.runsCode(a) })
}

// file is the vals that one file of an application has outside any object. As in Scala 3, the first use of any
// val or def that stands beside them initialises them all, in order.
type file struct {
	vals    []*types.Symbol
	trigger ir.Expr
}

func (l *Lowerer) groupByFile(statements []typed.Statement) {
	files := map[*source.File]*file{}
	for _, statement := range statements {
		for _, sym := range statement.Defines {
			if !sym.Has(types.Loose) {
				continue
			}
			if files[sym.Span.File] == nil {
				files[sym.Span.File] = &file{}
			}
			own := files[sym.Span.File]
			if l.files[sym] = own; sym.Kind == types.LazyVal && !sym.Has(types.Lazy) {
				own.vals = append(own.vals, sym)
			}
		}
	}
}

// initialiseFile adds what must come before a use of sym.
func (s scope) initialiseFile(before *sequence, sym *types.Symbol) {
	own := s.files[sym]
	if own == nil || own.vals == nil || own == s.file {
		return
	}
	if own.trigger == nil {
		begun := s.newGlobal()
		steps := sequence{&ir.Assign{Place: begun, Value: unit()}}
		for _, val := range own.vals {
			steps.add(s.read(val, nil))
		}
		name := path.Base(sym.Span.File.Name)
		class := &ir.Class{BinaryName: strings.TrimSuffix(name, path.Ext(name)) + "$package$"}
		own.trigger = &ir.Lazy{Place: begun, Object: class, Init: &ir.Call{Function: closedFunction(nil, steps.then(unit()))}}
	}
	before.add(own.trigger)
}
