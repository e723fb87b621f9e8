package lower

import (
	"iter"
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/slice"
	"zrepl/lang/types"
)

// superMember is the Member of a Send whose search starts after a class.
type superMember struct{ member, after *types.Symbol }

// Link implements ir.Linker.
func (l *Lowerer) Link(send *ir.Send, class *ir.Class) ir.Expr { return l.link(send, l.symbols[class]) }

func (l *Lowerer) link(send *ir.Send, class *types.Symbol) ir.Expr {
	ancestors := class.Linearization()
	switch member := send.Member.(type) {
	case *types.Symbol:
		return l.linkMember(send, member, class, ancestors)
	case *superMember:
		return l.linkMember(send, member.member, class, ancestors[slices.Index(ancestors, member.after)+1:])
	case *defaultMember:
		return l.linkDefault(send, member, class)
	}
	return l.byName(send.Site, send.Receiver, class, send.Name, send.Args)
}

func (l *Lowerer) linkMember(send *ir.Send, member, class *types.Symbol, ancestors []*types.Symbol) ir.Expr {
	if member.Name == "apply" && member.Has(types.Abstract) && class == l.libraryClass(functionClass) {
		return &ir.Invoke{Site: send.Site, Function: send.Receiver, Args: send.Args}
	}
	if found := l.implementation(member, class, ancestors); found != nil {
		l.reach(found)
		return l.use(send.Site, found, send.Receiver, l.adapt(send.Args, member, found))
	}
	if class == l.types.Null.Sym || class.Extends(l.erasure(member.Owner)) {
		return l.noMember(send.Site, send.Receiver, class, member.Name)
	}
	return l.castFailure(send.Site, send.Receiver, member.Owner)
}

// implementation returns what stands for a member in a class, of whose linearization ancestors is the end, or nil.
func (l *Lowerer) implementation(member, class *types.Symbol, ancestors []*types.Symbol) *types.Symbol {
	inherits := class.Extends(member.Owner)
	if inherits && member.IsOwnToClass() && !member.Has(types.Abstract) {
		return member
	}
	if !inherits && !member.Owner.Has(types.Library|types.Structural) {
		return nil
	}
	for override := range l.overrides(member, class, ancestors) {
		if !override.Has(types.Abstract) {
			return override
		}
	}
	// The library gives exact types to values that share one class, such as all tuples, by classes that have no
	// instances, and by abstract members that are only signatures.
	if !inherits && class != l.types.Null.Sym && member.Kind == types.Method && !member.Has(types.Abstract|types.Native) {
		return member
	}
	count := len(passed(member.ExplicitParams()))
	for namesake := range concreteMembers(ancestors, member.Name) {
		if len(passed(namesake.ExplicitParams())) == count {
			return namesake
		}
	}
	return nil
}

// overrides yields, nearest first, the members of some ancestors of a class that are or override a given one.
func (l *Lowerer) overrides(member, class *types.Symbol, ancestors []*types.Symbol) iter.Seq[*types.Symbol] {
	return func(yield func(*types.Symbol) bool) {
		for _, ancestor := range ancestors {
			if ancestor == member.Owner { // An overload there may have the same shape.
				if !yield(member) {
					return
				}
				continue
			}
			for _, other := range ancestor.Declared().Lookup(member.Name, types.Terms) {
				if other.Kind != types.Export && !other.IsOwnToClass() && l.types.Overrides(other, member, class.OwnType()) && !yield(other) {
					return
				}
			}
		}
	}
}

func concreteMembers(ancestors []*types.Symbol, name string) iter.Seq[*types.Symbol] {
	return func(yield func(*types.Symbol) bool) {
		for _, ancestor := range ancestors {
			for _, member := range ancestor.Declared().Lookup(name, types.Terms) {
				if member.Kind != types.Export && !member.Has(types.Abstract) && !yield(member) {
					return
				}
			}
		}
	}
}

// adapt turns the arguments of a method into those of its implementation, whose implicit parameters may differ.
func (l *Lowerer) adapt(args []ir.Expr, from, to *types.Symbol) []ir.Expr {
	if from == to {
		return args
	}
	given, wanted := passed(from.Params()), passed(to.Params())
	explicit := [2][]*types.Symbol{passed(from.ExplicitParams()), passed(to.ExplicitParams())}
	taken := make([]bool, len(given))
	return slice.Map(wanted, func(param *types.Symbol) ir.Expr {
		var at int
		if i := slices.Index(explicit[1], param); i >= 0 {
			at = slices.Index(given, explicit[0][i])
		} else if len(given) == len(wanted) {
			at = slices.Index(wanted, param)
		} else {
			at = l.implicitFor(param, given, explicit[0], taken)
		}
		if at < 0 {
			return l.missingImplicit(param)
		}
		taken[at] = true
		switch isDelayed := given[at].Has(types.PassedByName); {
		case isDelayed == param.Has(types.PassedByName):
			return args[at]
		case isDelayed:
			return &ir.Force{Value: args[at]}
		}
		return l.inLibrary().delayed(args[at])
	})
}

// implicitFor returns the index of the first implicit among given that is not taken and is of a parameter's class, or -1.
func (l *Lowerer) implicitFor(param *types.Symbol, given, explicit []*types.Symbol, taken []bool) int {
	for i, other := range given {
		if !taken[i] && !slices.Contains(explicit, other) && l.types.ClassOf(other.Type()) == l.types.ClassOf(param.Type()) {
			return i
		}
	}
	return -1
}

func (l *Lowerer) missingImplicit(param *types.Symbol) ir.Expr {
	if class := l.types.ClassOf(param.Type()); class != nil && class.Has(types.Erased) {
		return l.evidence()
	}
	return null()
}

func (l *Lowerer) inLibrary() scope { return scope{Lowerer: l, library: true} }

func (l *Lowerer) reach(sym *types.Symbol) {
	if l.Reached != nil {
		l.Reached(sym)
	}
}
