package resolve

import (
	"cmp"
	"slices"
	"strings"
)

// enrichment is a way to give a receiver a member that its class lacks.
type enrichment struct {
	candidate
	accepts *typ // the receiver that it is for
	byName  bool // it takes the receiver by name
	free    []*symbol
	target  *typ    // what a conversion gives
	method  *symbol // the extension method, if the candidate is a given that holds it
}

// enrich resolves a call through an extension method, an implicit class or a conversion.
func (r *Resolver) enrich(receiver typed, actual *class, c call) (typed, bool) {
	about := []*typ{receiver.typ, actual.plain}
	if receiver.typ == nil || receiver.typ.opaque == nil {
		for _, alias := range r.opaques {
			about = append(about, alias.typ)
		}
	}
	return r.enrichWith(receiver, about, c, func(e enrichment) bool {
		wanted := r.classOf(e.accepts)
		return wanted == nil || actual == r.known.null || r.accepts(wanted, actual)
	})
}

// enrichByType handles the receivers whose static type says more than their class could: a type parameter with
// a type class, an opaque type, a number whose own operator cannot take the operand, and one that is
// taken by name, which a Send would evaluate.
func (r *Resolver) enrichByType(receiver typed, c call) (typed, bool) {
	t := receiver.typ
	if c.scope.library {
		return typed{}, false
	}
	hasMember := func() bool { return r.members(cmp.Or(r.classOf(t), r.known.any), c.name, terms) != nil }
	if r.delaysReceivers && !hasMember() {
		if result, ok := r.enrichWith(receiver, nil, c, func(e enrichment) bool { return e.byName && r.fits(t, e.accepts, e.free) != noFit }); ok {
			return result, true
		}
	}
	switch {
	case t == nil:
		return typed{}, false
	case r.isOddOperand(t, c):
		return r.enrich(receiver, t.class, c)
	case t.opaque != nil && !seesThrough(c.scope, t.opaque):
		return r.enrichWith(receiver, []*typ{t}, c, func(e enrichment) bool { return e.accepts != nil && e.accepts.opaque == t.opaque })
	case t.param == nil || hasMember():
		return typed{}, false
	}
	return r.enrichWith(receiver, nil, c, func(e enrichment) bool {
		joinsText := c.name == "+" && e.symbol.entry != nil // a number's own + comes first
		return !joinsText && (paramOf(e.accepts) == t.param || slices.Contains(e.free, paramOf(e.accepts)))
	})
}

// isOddOperand reports whether a call is like `2 * vector`, where the operand is of one of the user's classes.
func (r *Resolver) isOddOperand(receiver *typ, c call) bool {
	if !isNumeric(receiver.scalar()) || c.operand() == nil || !isArithmetic(c.name) {
		return false
	}
	operand := r.classOf(c.operand().resolve(nil).typ)
	return operand != nil && !operand.library
}

func isArithmetic(name string) bool { return len(name) == 1 && strings.Contains("+-*/%", name) }

// seesThrough reports whether code may treat an opaque type as the type that it stands for.
func seesThrough(s *scope, alias *symbol) bool {
	for at := s; at != nil; at = at.parent {
		if at.class != nil && (at.class == alias.owner || at.class.SimpleName == alias.name) {
			return true
		}
	}
	return alias.owner == nil && s.extending != nil
}

func (r *Resolver) enrichWith(receiver typed, about []*typ, c call, applies func(enrichment) bool) (typed, bool) {
	var fallback []enrichment
	for level := range r.implicitLevels(c, wish{member: c.name}, about...) {
		var options []enrichment
		for _, found := range level {
			if e, ok := r.enrichmentBy(found, c); ok && applies(e) {
				options = append(options, e)
			}
		}
		fitting := filter(options, func(e enrichment) bool { return r.fits(receiver.typ, e.accepts, e.free) != noFit })
		if fitting != nil {
			return r.applyEnrichment(fitting, receiver, c), true
		}
		if fallback == nil {
			fallback = options
		}
	}
	if fallback == nil {
		return typed{}, false
	}
	return r.applyEnrichment(fallback, receiver, c), true
}

// enrichmentBy reports whether a candidate supplies the member that a call names.
func (r *Resolver) enrichmentBy(found candidate, c call) (enrichment, bool) {
	sym := found.symbol
	if sym.isExtension {
		if sym.name != c.name {
			return enrichment{}, false
		}
		return r.extensionOf(found, sym, found.holder.typ), true
	}
	if sym.kind == classSymbol && r.visibleMembers(sym.class, c.scope, c.name, terms) == nil {
		return enrichment{}, false
	}
	if e, ok := r.conversionBy(found); ok {
		// The library's conversions from Any pass on what they cannot convert, which would then be converted again.
		target, mayPass := r.classOf(e.target), sym.entry != nil && sym.kind != classSymbol && r.classOf(e.accepts) == nil
		return e, target != nil && !mayPass && slices.ContainsFunc(r.visibleMembers(target, c.scope, c.name, terms), func(member *symbol) bool {
			return member.owner != r.known.any
		})
	}
	t, free := r.offeredType(found)
	if given := r.classOf(t); given != nil {
		if members := filter(r.members(given, c.name, terms), func(m *symbol) bool { return m.isExtension }); members != nil {
			e := r.extensionOf(found, members[0], t)
			e.method, e.free = members[0], slices.Concat(e.free, free)
			return e, true
		}
	}
	return enrichment{}, false
}

func (r *Resolver) extensionOf(found candidate, method *symbol, within *typ) enrichment {
	sig := r.signatureOf(method)
	return enrichment{candidate: found, accepts: substitute(sig.params[0].typ, r.seenFrom(within, method.owner)), byName: sig.params[0].byName, free: sig.typeParams}
}

// conversionBy reports whether a candidate is an implicit class, an implicit method or a given Conversion.
func (r *Resolver) conversionBy(found candidate) (enrichment, bool) {
	sym := found.symbol
	if sym.kind == classSymbol {
		sym = r.primaryConstructor(sym.class)
	}
	if params := r.explicitParameters(sym); len(params) == 1 && !sym.isExtension {
		return enrichment{candidate: found, accepts: params[0].typ, byName: params[0].byName, free: sym.signature.typeParams, target: r.typeOf(sym)}, true
	}
	if t, free := r.offeredType(found); t != nil && t.class != nil {
		if base := r.baseType(t, r.class("scala.Conversion")); base != nil {
			return enrichment{candidate: found, accepts: base.arg(0), free: free, target: base.arg(1)}, true
		}
	}
	return enrichment{}, false
}

// narrowest returns the enrichment whose receiver is the most specific.
func (r *Resolver) narrowest(options []enrichment, receiver *typ) enrichment {
	options = prefer(options, func(e enrichment) bool {
		return paramOf(e.accepts) == paramOf(receiver) && r.fits(receiver, e.accepts, e.free) == closeFit
	})
	best := options[0]
	for _, e := range options[1:] {
		if own, other := r.classOf(e.accepts), r.classOf(best.accepts); own != nil && own != other && (other == nil || r.accepts(other, own)) {
			best = e
		}
	}
	return best
}

func (r *Resolver) applyEnrichment(options []enrichment, receiver typed, c call) typed {
	c = r.withSite(c)
	best := r.narrowest(options, receiver.typ)
	if best.target != nil {
		converted := r.convertBy(best, receiver, c)
		h := r.valueHolder(converted)
		h.exact = best.symbol.kind == classSymbol
		return r.callMember(h, c)
	}
	c.lists = slices.Concat([]argumentList{listOf(receiver)}, c.lists)
	if best.method != nil {
		wanted, _ := r.offeredType(best.candidate)
		in := r.newInference(best.free, substituteNothing, nil)
		in.learn(best.accepts, receiver.typ)
		instance := c.subcall(best.symbol.name)
		instance.expected = in.solved(wanted)
		return r.send(r.useCandidate([]*symbol{best.symbol}, best.holder, instance), c)
	}
	overloads := filter(options, func(e enrichment) bool {
		return e.symbol.isExtension && e.symbol.owner == best.symbol.owner && r.show(e.accepts) == r.show(best.accepts) &&
			(e.accepts == nil || e.accepts.opaque == best.accepts.opaque)
	})
	return r.useCandidate(mapped(overloads, func(e enrichment) *symbol { return e.symbol }), best.holder, c)
}

func (r *Resolver) convertBy(e enrichment, value typed, c call) typed {
	conversion := c.subcall(e.symbol.name, listOf(value))
	if t, _ := r.offeredType(e.candidate); t != nil {
		return r.applyValue(r.useCandidate([]*symbol{e.symbol}, e.holder, c.subcall(e.symbol.name)), conversion)
	}
	return r.useCandidate([]*symbol{e.symbol}, e.holder, conversion)
}
