package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
)

// implicitParameter fills in an implicit parameter. The arguments before it are trivial if it may look at them.
func (r *Resolver) implicitParameter(p *parameter, m *match, in *inference, c call, receiver ir.Expr, earlier []ir.Expr) ir.Expr {
	if p.typ == nil && !p.scope.library {
		return trivialEvidence(c.scope)
	}
	wanted := in.solved(p.typ)
	if subject := p.typ.arg(0); subject != nil && wanted.arg(0) == nil && !r.isTag(wanted) {
		witness := slices.IndexFunc(m.sig.params[:p.index], func(other *parameter) bool {
			return other.typ != nil && other.typ.args == nil && other.typ.param == subject.param && !other.repeated && !other.byName
		})
		if subject.param != nil && witness >= 0 {
			if choice := r.chooseInstance(wanted, earlier[witness], m.method, c); choice != nil {
				return choice
			}
		}
	}
	if p.defaultValue != nil {
		if value, ok := r.searchImplicit(wanted, c); ok {
			return value.expr
		}
		return r.defaultArgument(p, receiver, earlier, c)
	}
	value := r.implicitArgument(wanted, p.scope.library && paramOf(p.typ) == nil, c)
	in.learn(p.typ, value.typ)
	return value.expr
}

// implicitArgument returns the implicit value of a type. The library takes null for evidence that it has no use
// for, and for the natural Ordering or Numeric; other code needs a value that works.
func (r *Resolver) implicitArgument(wanted *typ, nullWillDo bool, c call) typed {
	if r.isTag(wanted) {
		return typed{expr: r.tag(wanted.arg(0), c)}
	}
	needed := r.classOf(wanted)
	isBuiltIn := needed == nil || needed.library && (r.plainKind(wanted) == "" || wanted.opaque != nil)
	if needed != nil && !isBuiltIn && len(wanted.args) > 0 && wanted.args[0] == nil {
		if found, _ := r.instances(wanted, c); len(found) > 1 {
			return r.reject(c, r.undecided(wanted, c.name, c))
		}
	}
	if !isBuiltIn || needed == nil || len(wanted.args) == 0 || wanted.args[0] != nil {
		if value, ok := r.searchImplicit(wanted, c); ok {
			return value
		}
	}
	switch {
	case !isBuiltIn && mentions(wanted, isUnknown) && r.hasInstance(wanted, c):
		return r.reject(c, r.undecided(wanted, c.name, c))
	case !isBuiltIn:
		return r.reject(c, source.Errorf(c.span, "no implicit or given `%s` is in scope here", r.show(wanted)).
			WithHint("define or import one, or pass it explicitly"))
	case needed == nil:
		return typed{expr: null()}
	case needed.Name == orderingClass && !c.scope.library:
		if ordering := r.orderingByClass(wanted, c); ordering != nil {
			return typed{expr: ordering}
		}
	}
	if !nullWillDo && needed.companion != nil && len(wanted.args) == 1 {
		// The companion's `apply[T]` turns null into the natural instance.
		if summoner := r.members(needed.companion, "apply", terms); len(summoner) == 1 && r.explicitParameters(summoner[0]) == nil {
			summon := c.subcall("apply")
			summon.scope, summon.typeArgs = r.libraryScope, wanted.args
			return typed{r.use(reference{symbols: summoner, holder: r.thisOf(needed.companion)}, summon).expr, wanted}
		}
	}
	return typed{expr: null()}
}

// orderingByClass returns an Ordering that consults the user's orderings by the class of what it compares, for
// elements whose type is unknown or holds such a class. It is nil if there is none to consult.
func (r *Resolver) orderingByClass(wanted *typ, c call) ir.Expr {
	homes := mapped(r.implicitHomes, func(home *class) *typ { return home.plain })
	found, subjects := r.instances(&typ{class: wanted.class, args: []*typ{nil}}, c, homes...)
	var pairs []ir.Expr
	for i, option := range found {
		subject := subjects[i]
		if !mentions(wanted.arg(0), func(t *typ) bool { return t == nil || t.class != nil && r.extends(t.class, subject) }) {
			continue
		}
		offered, _ := r.offeredType(option)
		if value, ok := r.tryCandidate(option, offered, c); ok && option.symbol != c.scope.deferred && subject != r.known.tuple {
			pairs = append(pairs, &ir.Tuple{Items: []ir.Expr{r.tag(subject.plain, c), value.expr}})
		}
	}
	if pairs == nil {
		return nil
	}
	return r.Static(orderingClass+".byClass", pairs)
}

// instances returns the candidates for a type class, one for each class that they are for, subclasses first.
func (r *Resolver) instances(wanted *typ, c call, about ...*typ) (found []candidate, subjects []*class) {
	for level := range r.implicitLevels(c, wish{value: wanted.class}, append(about, wanted)...) {
		for _, option := range r.candidatesFor(level, wanted, closeFit) {
			t, _ := r.offeredType(option)
			if subject := r.classOf(r.baseType(t, wanted.class).arg(0)); subject != nil && !slices.Contains(subjects, subject) {
				at := slices.IndexFunc(subjects, func(other *class) bool { return r.extends(subject, other) })
				if at < 0 {
					at = len(subjects)
				}
				found, subjects = slices.Insert(found, at, option), slices.Insert(subjects, at, subject)
			}
		}
	}
	return found, subjects
}

// chooseInstance picks the instance of a type class by the class of an argument whose type is unknown.
// It returns nil if there is nothing to choose from.
func (r *Resolver) chooseInstance(wanted *typ, witness ir.Expr, method *symbol, c call) ir.Expr {
	if wanted.class == nil || wanted.class.library {
		return nil
	}
	found, subjects := r.instances(wanted, c)
	if len(found) < 2 {
		return nil
	}
	choice := &ir.Match{Site: c.site, Otherwise: r.mistake(c, r.undecided(wanted, method.name, c))}
	for i, option := range found {
		if value, ok := r.tryCandidate(option, &typ{class: wanted.class, args: []*typ{subjects[i].plain}}, c); ok {
			choice.Cases = append(choice.Cases, ir.Case{Test: &ir.Is{Value: witness, Class: r.layout(subjects[i])}, Body: value.expr})
		}
	}
	return choice
}

func (r *Resolver) undecided(wanted *typ, method string, c call) *source.Diagnostic {
	return source.Errorf(c.span, "zrepl cannot tell which `%s` is meant here, since it infers fewer types than scalac", r.show(wanted)).
		WithHint("write the type argument, as in `%s[Int]`, or the type of the argument", method)
}

// hasInstance reports whether some candidate offers a type, although it may lack an implicit of its own.
func (r *Resolver) hasInstance(wanted *typ, c call) bool {
	found, _ := r.instances(wanted, c)
	return found != nil
}
