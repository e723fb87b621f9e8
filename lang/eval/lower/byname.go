package lower

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

// Go code and the compiler know no symbols. They call a member by its name and the number of its arguments.

// Static implements ir.Linker.
func (l *Lowerer) Static(path string, args []ir.Expr) ir.Expr {
	terms := l.program.Lookup(path, types.Terms)
	if sym := l.choose(terms, len(args)); sym != nil && (sym.Kind != types.Object || len(args) == 0) {
		var receiver ir.Expr
		if sym.TakesReceiver() { // An object inherits it.
			receiver = l.Static(path[:strings.LastIndexByte(path, '.')], nil)
		}
		return l.applyNamed(0, sym, receiver, args)
	}
	if object := l.libraryClass(path + "$"); object != nil && object.Kind == types.Object {
		if apply := l.choose(slices.Collect(concreteMembers(object.Linearization(), "apply")), len(args)); apply != nil && apply.TakesReceiver() {
			return l.applyNamed(0, apply, l.staticObject(object), args)
		} else if apply != nil {
			return l.applyNamed(0, apply, nil, args)
		}
	}
	if class := l.libraryClass(path); class != nil {
		if constructor := l.choose(class.Constructors(), len(args)); constructor != nil {
			return l.applyNamed(0, constructor, l.allocate(class, nil), args)
		}
	}
	return &ir.Mistake{Message: "zrepl does not support `" + path + "`"}
}

// byName uses a member of a receiver whose class is known.
func (l *Lowerer) byName(at rt.Site, receiver ir.Expr, class *types.Symbol, name string, args []ir.Expr) ir.Expr {
	if name == "apply" && class == l.libraryClass(functionClass) {
		return &ir.Invoke{Site: at, Function: receiver, Args: args}
	}
	members := slices.Collect(concreteMembers(class.Linearization(), name))
	// Go code means what the library declares, and not an overload that a program has added.
	if known := slices.DeleteFunc(slices.Clone(members), l.isAddedByProgram); len(known) > 0 {
		members = known
	}
	if member := l.choose(members, len(args)); member != nil {
		return l.applyNamed(at, member, receiver, args)
	}
	return l.noMember(at, receiver, class, name)
}

func (l *Lowerer) isAddedByProgram(member *types.Symbol) bool {
	for member != nil && !member.Has(types.Library) {
		member = l.types.Overridden(member)
	}
	return member == nil
}

func (l *Lowerer) noMember(at rt.Site, receiver ir.Expr, class *types.Symbol, name string) ir.Expr {
	if class == l.types.Null.Sym {
		return after(receiver, l.throwNew(at, "java.lang.NullPointerException", text(`Cannot invoke "`+name+`" because the value is null`)))
	}
	return after(receiver, &ir.Mistake{Site: at, Message: "zrepl does not support `" + name + "` on an instance of `" + pathOf(class) + "`"})
}

// choose returns the first candidate that takes so many arguments; or else one that does with its defaults or a
// repeated parameter; or else one whose result can take the rest. It returns nil if there is none.
func (l *Lowerer) choose(candidates []*types.Symbol, count int) (chosen *types.Symbol) {
	const exact, filled, curried, unfit = 0, 1, 2, 3
	best := unfit
	for _, sym := range candidates {
		params, fit := passed(sym.ExplicitParams()), unfit
		switch {
		case len(params) == count:
			fit = exact
		case len(params) > count && !slices.ContainsFunc(params[count:], isRequired):
			fit = filled
		case len(params) < count && len(params) > 0 && params[len(params)-1].Has(types.Repeated):
			fit = filled
		case len(params) < count && sym.Kind != types.Constructor:
			fit = curried
		}
		if fit < best {
			chosen, best = sym, fit
		}
	}
	return chosen
}

func isRequired(param *types.Symbol) bool { return !param.Has(types.HasDefault | types.Repeated) }

// applyNamed uses a symbol with plain values for its explicit parameters, and null for its implicit ones.
func (l *Lowerer) applyNamed(at rt.Site, sym *types.Symbol, receiver ir.Expr, values []ir.Expr) ir.Expr {
	l.reach(sym)
	var before sequence
	var args []ir.Expr
	explicit := sym.ExplicitParams()
	if _, isNew := receiver.(*ir.Alloc); !isNew && len(values) < len(explicit) {
		receiver = before.hold(receiver)
	}
	for _, param := range passed(sym.Params()) {
		var arg ir.Expr
		switch {
		case !slices.Contains(explicit, param):
			arg = null()
		case param.Has(types.Repeated):
			arg, values = &ir.Pack{Items: values}, nil
		case len(values) == 0:
			arg = l.defaultValue(at, sym, param, receiver, slices.Clone(args))
		default:
			arg, values = values[0], values[1:]
		}
		if param.Has(types.PassedByName) {
			arg = l.inLibrary().delayed(arg)
		}
		args = append(args, arg)
	}
	result := l.use(at, sym, receiver, args)
	if len(values) > 0 {
		result = &ir.Invoke{Site: at, Function: result, Args: values}
	}
	return before.then(result)
}
