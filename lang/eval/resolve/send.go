package resolve

import (
	"slices"
	"strconv"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// sendDetail is what Link needs to know of a Send, beyond its expressions.
type sendDetail struct {
	call     call // only the types and positions of its arguments still count
	receiver *typ
	captured []*symbol // the local implicits, whose expressions start the Context
	after    *class    // the trait in which it is written on super
	assigns  bool      // it is `x op= y`, and the Context ends with a lambda that assigns x
}

// send resolves a call on a receiver whose class is not certain.
func (r *Resolver) send(receiver typed, c call) typed {
	return r.sendWith(receiver, c, &sendDetail{}, nil)
}

func (r *Resolver) sendWith(receiver typed, c call, detail *sendDetail, assignment ir.Expr) typed {
	c = r.located(c)
	if result, ok := r.enrichByType(receiver, c); ok {
		return result
	}
	result := r.preview(receiver, c)
	c.resolveAll()
	send := &ir.Send{Site: c.site, Receiver: receiver.expr, Name: c.name, Detail: detail}
	send.Lists = mapped(c.lists, func(list argumentList) ir.Arguments {
		return ir.Arguments{Using: list.using, Items: mapped(list.items, func(arg *argument) ir.Argument {
			return ir.Argument{Name: arg.name, Value: arg.expr, Spread: arg.spread}
		})}
	})
	for _, local := range r.localImplicits(c.scope) {
		if reach := r.reach(local, c); reach != nil {
			detail.captured, send.Context = append(detail.captured, local.symbol), append(send.Context, reach)
		}
	}
	if detail.assigns = assignment != nil; detail.assigns {
		send.Context = append(send.Context, assignment)
	}
	c.trial, c.captured = nil, nil
	detail.call, detail.receiver = c, receiver.typ
	if (c.name == "sum" || c.name == "product") && isNumeric(result.scalar()) {
		return r.coerce(typed{expr: send}, result) // an empty collection does not know which zero it is of
	}
	return typed{send, result}
}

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
		if ref := r.follow(reference{symbols: r.sentMembers(static, c.scope, c.name)}, c.scope, terms); ref.found() {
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
		r.doubt(static, c)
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
	if len(c.lists) != 1 || len(c.lists[0].items) != 1 {
		return nil, false
	}
	kind, operand := receiver.scalar(), c.lists[0].items[0]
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

// Link implements ir.Linker.
func (r *Resolver) Link(send *ir.Send, runtime *ir.Class) ir.Expr {
	detail, _ := send.Detail.(*sendDetail)
	if detail == nil {
		detail = &sendDetail{call: call{scope: r.libraryScope}}
	}
	c := detail.restore(send)
	actual := r.classes[runtime]
	receiver := typed{send.Receiver, r.refine(detail.receiver, actual)}
	if detail.after != nil {
		ancestors := r.linearization(actual)
		return r.callInherited(ancestors[slices.Index(ancestors, detail.after)+1:], holder{typed: receiver, class: actual}, c).expr
	}
	if r.isStaticTrusted(detail.receiver, actual) && r.sentMembers(actual, c.scope, c.name) == nil {
		receiver.typ = detail.receiver
	}
	if result, ok := r.link(receiver, actual, c); ok {
		return result.expr
	}
	if base, ok := ast.AssignmentOperator(c.name); ok && detail.assigns {
		assign := send.Context[len(send.Context)-1].(*ir.Lambda).Function
		c.name = base
		return sequence{&ir.Let{Var: assign.Params[0], Value: r.send(receiver, c).expr}}.then(assign.Body())
	}
	if actual == r.known.function && len(c.lists) == 1 && r.isAbstractSomewhere(c.name) {
		return r.invoke(receiver, c).expr
	}
	if actual == r.known.null {
		message := text("Cannot invoke \"" + c.name + "\" because the value is null")
		return sequence{send.Receiver}.then(r.throwNew(send.Site, "java.lang.NullPointerException", message))
	}
	if c.scope.library {
		return sequence{send.Receiver}.then(&ir.Mistake{Site: c.site, Message: r.describe(actual), Misfit: true})
	}
	return sequence{send.Receiver}.then(r.reject(c, r.missingMember(actual, c)).expr)
}

// restore rebuilds the call that a Send was made from, with the expressions that it holds now.
func (detail *sendDetail) restore(send *ir.Send) call {
	c := detail.call
	c.name, c.site, c.linking = send.Name, send.Site, true
	written := c.lists
	c.lists = make([]argumentList, len(send.Lists))
	for i, list := range send.Lists {
		c.lists[i].using = list.Using
		for j, item := range list.Items {
			var arg argument
			if i < len(written) && j < len(written[i].items) {
				arg, c.lists[i].span = *written[i].items[j], written[i].span
			}
			arg.expr, arg.name, arg.spread = item.Value, item.Name, item.Spread
			c.lists[i].items = append(c.lists[i].items, &arg)
		}
	}
	c.captured = make(map[*symbol]ir.Expr, len(detail.captured))
	for i, sym := range detail.captured {
		c.captured[sym] = send.Context[i]
	}
	return c
}

// isStaticTrusted reports whether a receiver's type is surely scalac's, so that it and not the class should choose
// an extension and its implicits. The library's collections declare wider results than Scala's do.
func (r *Resolver) isStaticTrusted(static *typ, actual *class) bool {
	known := static.classOrNil()
	return known != nil && known != r.known.any && r.extends(actual, known) && !mentions(static, isUnknown) &&
		(!known.library || actual.IsCase && slices.ContainsFunc(actual.parents, func(parent *typ) bool { return parent.is(known) }))
}

// refine combines a receiver's static type with its class.
func (r *Resolver) refine(static *typ, actual *class) *typ {
	known := r.classOf(static)
	if known == nil || !r.extends(actual, known) {
		return actual.plain
	}
	static = r.upperBound(static)
	// Nil and None hold Nothing, so only the static type can tell that an empty List[Double] sums to 0.0.
	if known == actual || actual.library && actual.IsObject && len(static.args) > 0 {
		return static
	}
	if r.typeParamsOf(actual) == nil {
		return actual.plain
	}
	in := r.newInference(actual.typeParams, bind(nil, nil), nil)
	in.learn(r.baseType(r.thisType(actual), known), static)
	return in.solved(r.thisType(actual))
}

// link resolves a call on a receiver whose class is known. It reports false if nothing has the name.
func (r *Resolver) link(receiver typed, actual *class, c call) (typed, bool) {
	if actual == r.known.function && c.name == "apply" && (len(c.lists) > 0 || c.scope == r.libraryScope) {
		return r.invoke(receiver, c), true
	}
	if r.setsUnknownSlot(receiver.typ, c) {
		setter := r.members(actual, "setInt", terms)
		return r.callMethod(setter, holder{typed: receiver, class: actual, exact: true}, c), true
	}
	symbols := r.sentMembers(actual, c.scope, c.name)
	if symbols == nil {
		return r.enrich(receiver, actual, c)
	}
	// As in Scala, an extension gets its turn if the arguments fit no member of that name.
	if !slices.ContainsFunc(symbols, func(sym *symbol) bool { return !sym.isMethod() || r.matchCall(sym, c).problem == nil }) {
		if result, ok := r.enrich(receiver, actual, c); ok {
			return result, true
		}
	}
	ref := r.follow(reference{symbols: symbols, holder: holder{typed: receiver, class: actual, exact: true}}, c.scope, terms)
	return r.use(ref, c), true
}

// setsUnknownSlot reports whether a call puts an Int in a Ref that may be for a wider number.
func (r *Resolver) setsUnknownSlot(receiver *typ, c call) bool {
	if c.name != "set" || c.scope.library || len(c.lists) != 1 || len(c.lists[0].items) != 1 {
		return false
	}
	ref := r.baseType(receiver, r.class("zio.Ref"))
	return ref != nil && ref.arg(0) == nil && c.lists[0].items[0].typ.scalar() == rt.KindInt
}

func (r *Resolver) invoke(function typed, c call) typed {
	if len(c.lists) == 0 {
		c.lists = []argumentList{{}}
	}
	return r.applyValue(typed{function.expr, r.functionType(nil, nil)}, c)
}

func (r *Resolver) missingMember(actual *class, c call) *source.Diagnostic {
	if name, ok := strings.CutSuffix(c.name, setterSuffix); ok && r.members(actual, name, terms) != nil {
		return notAssignable(name, c.span)
	}
	if base, ok := ast.AssignmentOperator(c.name); ok && r.members(actual, base, terms) != nil {
		return source.Errorf(c.span, "`%s` needs a `var` on its left, since %s has no method of that name", c.name, r.describe(actual))
	}
	return r.noMember(actual, c.name, c.span, c.scope)
}
