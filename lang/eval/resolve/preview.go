package resolve

import (
	"strconv"
	"strings"

	rt "zrepl/runtime"
)

// preview resolves a call as if the receiver were exactly of its static type, which tells the arguments what is
// expected of them and gives the type of the result. The code is thrown away.
func (r *Resolver) preview(receiver typed, c call) *typ {
	if result, ok := r.operatorType(receiver.typ, c); ok {
		return result
	}
	if item := r.itemType(receiver.typ, c.name); item != nil && len(c.lists) == 0 {
		return item
	}
	c.trial, c.linking = &trial{typesOnly: true}, true
	for _, part := range r.upperBound(receiver.typ).parts() {
		static := r.classOf(part)
		if static == nil {
			continue
		}
		if ref := r.followExport(reference{symbols: r.sentMembers(static, c.scope, c.name)}, c.scope, terms); ref.found() {
			return r.previewMember(ref, receiver, part, c)
		}
	}
	static := r.classOf(receiver.typ)
	if static == nil {
		if symbols := r.visibleMembers(r.known.any, c.scope, c.name, terms); symbols != nil {
			return r.use(reference{symbols: symbols, holder: holder{typed: receiver, exact: true}}, c).typ
		}
		return nil
	}
	result, ok := r.enrich(receiver, static, c)
	if !ok {
		r.noteDoubt(static, c)
	}
	return result.typ
}

// previewMember previews a call of what was found in one part of the receiver's type.
func (r *Resolver) previewMember(ref reference, receiver typed, part *typ, c call) *typ {
	static := r.classOf(part)
	if static == r.known.function && c.name == "apply" && len(c.lists) > 0 && len(part.args) > 0 {
		return r.applyValue(typed{receiver.expr, part}, c).typ
	}
	if ref.holder.class == nil {
		ref.holder = holder{typed: typed{receiver.expr, part}, class: static}
	}
	r.checkAccess(ref.symbols[0], c)
	ref.holder.exact = true
	result := r.use(ref, c)
	if problem := c.trial.problem; problem != nil {
		if extended, ok := r.enrich(receiver, static, c); ok {
			return extended.typ
		}
		if !ref.symbols[0].owner.library && !static.library {
			r.report(problem)
		}
	}
	return result.typ
}

// itemType returns the type of a tuple's member, such as `_2`, which no signature can give.
func (r *Resolver) itemType(tuple *typ, member string) *typ {
	digits, isItem := strings.CutPrefix(member, "_")
	if position, err := strconv.Atoi(digits); isItem && err == nil && tuple.is(r.known.tuple) {
		return tuple.arg(position - 1)
	}
	return nil
}

// operatorType knows the result of the built-in operators, which depends on both operands.
func (r *Resolver) operatorType(receiver *typ, c call) (*typ, bool) {
	kind, operand := receiver.scalar(), c.operand()
	if operand == nil {
		return nil, false
	}
	if receiver.is(r.known.text) && c.name == "+" {
		operand.resolve(r.known.any.plain)
		return receiver, true
	}
	if !isNumeric(kind) {
		return nil, false
	}
	switch c.name {
	case "<", "<=", ">", ">=":
		return r.scalarType(rt.KindBool), true
	case "<<", ">>", ">>>":
		return r.scalarType(max(kind, rt.KindInt)), true
	case "+", "-", "*", "/", "%", "&", "|", "^", "max", "min":
		other := operand.resolve(nil).typ
		switch {
		case other.scalar() == kind && (c.name == "max" || c.name == "min"):
			return receiver, true
		case isNumeric(other.scalar()):
			return r.scalarType(max(kind, other.scalar(), rt.KindInt)), true
		case other.is(r.known.text):
			return other, true
		}
		return nil, true
	}
	return nil, false
}
