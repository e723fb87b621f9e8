package types

import "slices"

// Substitution says what the symbols in a member's signature stand for at one of its uses.
type Substitution struct {
	// Params are type parameters, or parameters whose singleton types are mentioned.
	Params []*Symbol
	Args   []Type
	// Receiver, if set, is the type of `this` in Owner, and gives the arguments of Owner's type parameters.
	Receiver Type
	Owner    *Symbol
}

// With returns the substitution with more parameters.
func (in Substitution) With(params []*Symbol, args ...Type) Substitution {
	in.Params, in.Args = append(slices.Clip(in.Params), params...), append(slices.Clip(in.Args), args...)
	return in
}

// SeenFrom returns a type that is written in owner, as it is for a receiver of the given type, which may be nil.
func (u *Universe) SeenFrom(t, receiver Type, owner *Symbol) Type {
	return u.Substitute(t, Substitution{Receiver: receiver, Owner: owner})
}

// Substitute applies a substitution.
func (u *Universe) Substitute(t Type, in Substitution) Type {
	if in.Params == nil && (in.Receiver == nil || in.Owner == nil) {
		return t
	}
	return u.substitute(t, &in)
}

func (u *Universe) substitute(t Type, in *Substitution) Type {
	recurse := func(part Type) Type { return u.substitute(part, in) }
	switch t := u.Resolve(t).(type) {
	case *Named:
		if t.Sym.Kind != TypeParam {
			break
		}
		if arg := u.argumentFor(t.Sym, in); arg != nil {
			args, _ := mapTypes(t.Args, recurse)
			return u.Apply(arg, args)
		}
	case *Singleton:
		if at := slices.Index(in.Params, t.Sym); at >= 0 {
			return in.Args[at]
		}
		if receiver := u.receiverAt(t.Sym, in); receiver != nil {
			return receiver
		}
		if t.Sym.TakesReceiver() && !t.Sym.IsTemplate() && u.receiverAt(t.Sym.Owner, in) != nil {
			return recurse(t.Sym.Type())
		}
	}
	return u.Map(t, recurse)
}

// argumentFor returns what a type parameter stands for, or nil if the substitution leaves it.
func (u *Universe) argumentFor(param *Symbol, in *Substitution) Type {
	if at := slices.Index(in.Params, param); at >= 0 && at < len(in.Args) {
		return in.Args[at]
	}
	if receiver := u.receiverAt(param.Owner, in); receiver != nil {
		at := slices.Index(param.Owner.TypeParams(), param)
		if base := u.BaseType(receiver, param.Owner); base != nil && at >= 0 && at < len(base.Args) {
			return base.Args[at]
		}
	}
	return nil
}

// receiverAt returns the type of `class.this`, where class is the owner or a template around it. Else it returns nil.
func (u *Universe) receiverAt(class *Symbol, in *Substitution) Type {
	receiver := in.Receiver
	for owner := in.Owner; class != nil && receiver != nil && owner != nil; owner = owner.Owner {
		if owner == class {
			return receiver
		}
		if !owner.TakesReceiver() {
			break
		}
		base := u.BaseType(receiver, owner)
		if base == nil {
			break
		}
		receiver = base.Prefix
	}
	return nil
}

// Apply gives a type constructor its arguments.
func (u *Universe) Apply(constructor Type, args []Type) Type {
	if len(args) == 0 {
		return constructor
	}
	switch c := u.Resolve(constructor).(type) {
	case *Named:
		if c.Args == nil && len(c.Sym.TypeParams()) == len(args) {
			return &Named{Sym: c.Sym, Prefix: c.Prefix, Args: withoutNeedlessWildcards(c.Sym.TypeParams(), args)}
		}
	case *Lambda:
		return u.Substitute(c.Body, Substitution{Params: c.Params, Args: args})
	case *Var:
		return &Applied{Constructor: c, Args: args}
	case *Wildcard:
		return c.Upper
	}
	return constructor // Any and Nothing are of every kind.
}

// withoutNeedlessWildcards replaces a wildcard by one of its bounds where variance makes the two the same.
func withoutNeedlessWildcards(params []*Symbol, args []Type) []Type {
	for i, arg := range args {
		if wildcard, ok := arg.(*Wildcard); ok && params[i].Variance() != 0 {
			args = slices.Clone(args)
			if args[i] = wildcard.Upper; params[i].Has(Contravariant) {
				args[i] = wildcard.Lower
			}
		}
	}
	return args
}

// Map returns t with f applied to each of its direct parts. It returns t itself if none changes.
func (u *Universe) Map(t Type, f func(Type) Type) Type {
	switch t := u.Resolve(t).(type) {
	case *Named:
		return u.mapNamed(t, f)
	case *And:
		if parts, changed := mapTypes(t.Parts, f); changed {
			return u.Meet(parts...)
		}
	case *Or:
		if parts, changed := mapTypes(t.Parts, f); changed {
			return u.Union(t.Soft, parts...)
		}
	case *Refined:
		if parent, alias := f(t.Parent), f(t.Alias); parent != t.Parent || alias != t.Alias {
			return &Refined{Parent: parent, Name: t.Name, Alias: alias}
		}
	case *Lambda:
		if body := f(t.Body); body != t.Body {
			return &Lambda{Params: t.Params, Body: body}
		}
	case *Wildcard:
		if lower, upper := f(t.Lower), f(t.Upper); lower != t.Lower || upper != t.Upper {
			return &Wildcard{Lower: lower, Upper: upper}
		}
	case *ByName:
		if of := f(t.Of); of != t.Of {
			return &ByName{Of: of}
		}
	case *Applied:
		if args, changed := mapTypes(t.Args, f); changed {
			return &Applied{Constructor: t.Constructor, Args: args}
		}
	}
	return u.Resolve(t)
}

func (u *Universe) mapNamed(t *Named, f func(Type) Type) Type {
	args, changed := mapTypes(t.Args, f)
	prefix := t.Prefix
	if prefix != nil {
		prefix = f(prefix)
	}
	if prefix != t.Prefix && t.Sym.Kind == AbstractType { // The new prefix may know what it stands for.
		if prefix == (Invalid{}) {
			return prefix
		}
		if member := u.TypeMember(prefix, t.Sym.Name); member != nil {
			return u.Apply(member, args)
		}
	}
	if !changed && prefix == t.Prefix {
		return t
	}
	if changed {
		args = withoutNeedlessWildcards(t.Sym.TypeParams(), args)
	}
	return &Named{Sym: t.Sym, Args: args, Prefix: prefix, Soft: t.Soft}
}

func mapTypes(all []Type, f func(Type) Type) (mapped []Type, changed bool) {
	mapped = all
	for i, t := range all {
		if result := f(t); result != t {
			if !changed {
				mapped, changed = slices.Clone(all), true
			}
			mapped[i] = result
		}
	}
	return mapped, changed
}

// Solved returns t with each solved variable replaced by its solution.
func (u *Universe) Solved(t Type) Type { return u.Map(t, u.Solved) }

// Contains reports whether t or any part of it passes a test. It looks through solved variables.
func (u *Universe) Contains(t Type, test func(Type) bool) bool {
	found := false
	u.Walk(t, 1, func(part Type, _ int) bool {
		found = found || test(part)
		return !found
	})
	return found
}

// Walk visits t and, while visit returns true, its parts. It tells the variance of each one's position.
func (u *Universe) Walk(t Type, variance int, visit func(part Type, variance int) bool) {
	if t = u.Resolve(t); t == nil || !visit(t, variance) {
		return
	}
	each := func(variance int, parts ...Type) {
		for _, part := range parts {
			u.Walk(part, variance, visit)
		}
	}
	switch t := t.(type) {
	case *Named:
		each(variance, t.Prefix)
		for i, arg := range t.Args {
			each(variance*t.Sym.TypeParams()[i].Variance(), arg)
		}
	case *And:
		each(variance, t.Parts...)
	case *Or:
		each(variance, t.Parts...)
	case *Refined:
		each(variance, t.Parent)
		each(0, t.Alias)
	case *Lambda:
		each(variance, t.Body)
	case *Wildcard:
		each(0, t.Lower, t.Upper)
	case *ByName:
		each(variance, t.Of)
	case *Applied:
		each(variance, t.Constructor)
		for i, arg := range t.Args {
			each(variance*varianceAt(t.Constructor.Origin.TypeParams(), i), arg)
		}
	}
}

func varianceAt(params []*Symbol, i int) int {
	if i < len(params) {
		return params[i].Variance()
	}
	return 0
}

// Size counts the parts of a type, but stops soon after limit.
func (u *Universe) Size(t Type, limit int) (size int) {
	u.Walk(t, 1, func(Type, int) bool {
		size++
		return size <= limit
	})
	return size
}

// Capture names each wildcard argument of t, so that its members agree with each other about what it is.
func (u *Universe) Capture(t Type) Type {
	named, ok := u.Resolve(t).(*Named)
	if !ok {
		return t
	}
	captured := named
	for i, arg := range named.Args {
		if wildcard, ok := u.Resolve(arg).(*Wildcard); ok {
			if captured == named {
				captured = &Named{Sym: named.Sym, Prefix: named.Prefix, Args: slices.Clone(named.Args)}
			}
			captured.Args[i] = Skolem("?", wildcard.Lower, wildcard.Upper)
		}
	}
	return captured
}

// Skolem returns a new type of which only the bounds are known.
func Skolem(name string, lower, upper Type) *Named {
	return &Named{Sym: &Symbol{Name: name, Kind: TypeParam, Flags: Synthetic, lower: lower, upper: upper}}
}
