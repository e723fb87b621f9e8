package types

import "slices"

// change is what a variable was before a comparison added to it.
type change struct {
	v            *Var
	lower, upper int
}

// Mark names the present state of all variables, for Undo.
func (u *Universe) Mark() int { return len(u.trail) }

// Undo takes back what variables have learnt since a Mark.
func (u *Universe) Undo(mark int) {
	for _, c := range slices.Backward(u.trail[mark:]) {
		c.v.lower, c.v.upper, c.v.solution = c.v.lower[:c.lower], c.v.upper[:c.upper], nil
	}
	u.trail = u.trail[:mark]
}

// Irrevocably calls f, whose inferences no Undo from outside will take back.
func (u *Universe) Irrevocably(f func()) {
	trail, depth, isFrozen := u.trail, u.depth, u.isFrozen
	u.trail, u.depth, u.isFrozen = nil, 0, false
	f()
	u.trail, u.depth, u.isFrozen = trail, depth, isFrozen
}

func (u *Universe) record(v *Var) { u.trail = append(u.trail, change{v, len(v.lower), len(v.upper)}) }

// Instantiate returns a variable for each type parameter, within the bounds of that parameter, and the
// substitution with them added.
func (u *Universe) Instantiate(params []*Symbol, in Substitution) ([]*Var, Substitution) {
	if len(params) == 0 {
		return nil, in
	}
	vars, args := make([]*Var, len(params)), make([]Type, len(params))
	for i, param := range params {
		vars[i] = &Var{Origin: param}
		args[i] = vars[i]
	}
	in = in.With(params, args...)
	for i, param := range params {
		lower, upper := param.Bounds()
		if own := param.TypeParams(); own != nil && upper != nil {
			vars[i].upper = []Type{&Lambda{Params: own, Body: u.Substitute(upper, in)}}
			continue
		}
		if lower != nil {
			if lower = u.Substitute(lower, in); !u.Is(lower, u.Nothing) {
				u.IsSubtype(lower, vars[i])
			}
		}
		if upper != nil {
			u.IsSubtype(vars[i], u.Substitute(upper, in))
		}
	}
	return vars, in
}

// constrain decides a comparison in which either side is a variable, by adding a bound.
func (u *Universe) constrain(a, b Type) (holds, decided bool) {
	below, isBelow := a.(*Var)
	above, isAbove := b.(*Var)
	switch {
	case isBelow && isAbove:
		return u.link(below, above), true
	case isAbove:
		return u.addLower(above, a), true
	case isBelow:
		return u.addUpper(below, b), true
	}
	return false, false
}

// link records that one variable is below another. Only the bounds that are no variables travel along links, so
// that a chain of nested calls takes linear time.
func (u *Universe) link(below, above *Var) bool {
	if isKnown := slices.Contains(below.upper, Type(above)); isKnown || u.isFrozen {
		return isKnown
	}
	u.record(below)
	u.record(above)
	below.upper, above.lower = append(below.upper, above), append(above.lower, below)
	return all(u.proper(below.lower), func(t Type) bool { return u.passOn(t, above) }) &&
		all(u.proper(above.upper), func(t Type) bool { return u.passOn(below, t) })
}

// passOn compares a bound with another. A long chain of links is no sign of a type that refers to itself.
func (u *Universe) passOn(a, b Type) bool {
	_, isBelow := u.Resolve(a).(*Var)
	if _, isAbove := u.Resolve(b).(*Var); (isBelow || isAbove) && u.isClosed(a, b) {
		u.depth--
		defer func() { u.depth++ }()
	}
	return u.IsSubtype(a, b)
}

func (u *Universe) isClosed(a, b Type) bool { return !u.HasVars(a) || !u.HasVars(b) }

func (u *Universe) addLower(v *Var, t Type) bool {
	switch t := t.(type) {
	case *Or:
		if u.mentions(t, v) {
			return all(t.Parts, func(part Type) bool { return u.IsSubtype(part, v) })
		}
	case *And:
		if slices.Contains(u.Parts(t), Type(v)) {
			return true
		}
	}
	if isKnown := u.isImplied(v, v.lower, func(known Type) bool { return u.isSurelySubtype(t, known) }); isKnown || u.isFrozen {
		return isKnown || u.Is(t, u.Nothing)
	}
	u.record(v)
	if v.lower = append(v.lower, t); len(v.lower) == maxAlternatives && !slices.ContainsFunc(v.lower, u.HasVars) {
		defer u.IsSubtype(u.Join(v.lower...), v) // If the join can be a bound, it spares the many more that may come.
	}
	return u.Is(t, u.Nothing) || all(v.upper, func(upper Type) bool { return u.passOn(t, upper) })
}

func (u *Universe) addUpper(v *Var, t Type) bool {
	if or, ok := t.(*Or); ok && slices.ContainsFunc(or.Parts, func(part Type) bool { return u.Resolve(part) == v }) {
		return true
	}
	if isKnown := u.isImplied(v, v.upper, func(known Type) bool { return u.isSurelySubtype(known, t) }); isKnown || u.isFrozen {
		return isKnown
	}
	u.record(v)
	v.upper = append(v.upper, t)
	return all(v.lower, func(lower Type) bool { return u.passOn(lower, t) })
}

// isImplied reports whether one of a variable's bounds passes a test. A bound may mention the variable itself,
// which then tells the test nothing.
func (u *Universe) isImplied(v *Var, bounds []Type, implies func(known Type) bool) bool {
	if v.isConsulted {
		return false
	}
	v.isConsulted = true
	holds := slices.ContainsFunc(u.proper(bounds), implies)
	v.isConsulted = false
	return holds
}

// proper returns the bounds that are no variables.
func (u *Universe) proper(bounds []Type) []Type {
	isVar := func(t Type) bool {
		_, ok := u.Resolve(t).(*Var)
		return ok
	}
	if !slices.ContainsFunc(bounds, isVar) {
		return bounds
	}
	return slices.DeleteFunc(slices.Clone(bounds), isVar)
}

// Assign solves a variable. It reports false, and changes nothing, if t is not within its bounds.
func (u *Universe) Assign(v *Var, t Type) bool {
	if v.solution != nil {
		return u.IsSame(v, t)
	}
	if isKnown := u.Resolve(t) == v; isKnown || u.isFrozen {
		return isKnown
	}
	mark := u.Mark()
	u.record(v)
	v.solution = t
	holds := all(v.lower, func(lower Type) bool { return u.IsSubtype(lower, t) }) &&
		all(v.upper, func(upper Type) bool { return u.IsSubtype(t, upper) })
	if !holds {
		u.Undo(mark)
	}
	return holds
}

// IsSolved reports whether the variable stands for a type yet.
func (v *Var) IsSolved() bool { return v.solution != nil }

// LowerBound returns the union of the types that are known to be below a variable, or nil if there are none.
func (u *Universe) LowerBound(v *Var) Type {
	if bounds := u.without(v, u.proper(v.lower)); len(bounds) > 0 {
		return u.Union(true, bounds...)
	}
	return nil
}

// UpperBound returns the intersection of the types that are known to be above a variable, or nil if there are none.
func (u *Universe) UpperBound(v *Var) Type {
	if bounds := u.without(v, u.proper(v.upper)); len(bounds) > 0 && v.Origin.TypeParams() == nil {
		return u.Meet(bounds...)
	}
	return nil
}

// without drops the bounds that mention v itself, as Comparable[A] does for A.
func (u *Universe) without(v *Var, bounds []Type) []Type {
	return slices.DeleteFunc(slices.Clone(bounds), func(t Type) bool { return u.mentions(t, v) })
}

// Solve gives a variable the best type within its bounds, for a position of the given variance: the least if that
// is positive, the greatest if negative, and otherwise the one that its bounds speak for.
func (u *Universe) Solve(v *Var, variance int) {
	if v.solution != nil {
		return
	}
	lower, upper := u.LowerBound(v), u.UpperBound(v)
	hasLower := lower != nil && (!u.Is(lower, u.Nothing) || upper == nil)
	var choices []Type
	switch {
	case slices.Contains(v.lower, Type(Invalid{})):
	case variance < 0 && (upper != nil || !hasLower), variance == 0 && !hasLower && upper != nil:
		choices = []Type{u.Meet(u.without(v, v.upper)...), upper}
	case lower != nil:
		choices = append(u.Widenings(lower, variance), upper)
	default:
		choices = []Type{u.Union(true, u.without(v, v.lower)...), upper}
	}
	for _, choice := range choices {
		if choice != nil && u.Assign(v, choice) {
			return
		}
	}
	u.record(v)
	if v.solution = (Invalid{}); choices != nil {
		v.solution = choices[0] // Each bound was checked against the others when it was added.
	}
}

// Poison solves a variable as Invalid, because what should have decided it has a mistake.
func (u *Universe) Poison(v *Var) {
	if v.solution == nil {
		u.record(v)
		v.solution = Invalid{}
	}
}

// Occurrences returns the open variables in t, each with the variance of its positions: 0 if they disagree.
func (u *Universe) Occurrences(t Type) (vars []*Var, variances []int) {
	u.Walk(t, 1, func(part Type, variance int) bool {
		if v, ok := part.(*Var); ok {
			if at := slices.Index(vars, v); at < 0 {
				vars, variances = append(vars, v), append(variances, variance)
			} else if variances[at] != variance {
				variances[at] = 0
			}
		}
		return true
	})
	return vars, variances
}

// HasVars reports whether t mentions an open variable.
func (u *Universe) HasVars(t Type) bool {
	return u.Contains(t, func(part Type) bool {
		_, ok := part.(*Var)
		return ok
	})
}

func (u *Universe) mentions(t Type, v *Var) bool {
	return u.Contains(t, func(part Type) bool { return part == v })
}
