package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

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
	if result, ok := r.linkMember(receiver, actual, c); ok {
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
	in := r.newInference(actual.typeParams, substituteNothing, nil)
	in.learn(r.baseType(r.thisType(actual), known), static)
	return in.solved(r.thisType(actual))
}

// linkMember resolves a call on a receiver whose class is known. It reports false if nothing has the name.
func (r *Resolver) linkMember(receiver typed, actual *class, c call) (typed, bool) {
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
	ref := r.followExport(reference{symbols: symbols, holder: holder{typed: receiver, class: actual, exact: true}}, c.scope, terms)
	return r.use(ref, c), true
}

// setsUnknownSlot reports whether a call puts an Int in a Ref that may be for a wider number.
func (r *Resolver) setsUnknownSlot(receiver *typ, c call) bool {
	if c.name != "set" || c.scope.library || c.operand() == nil {
		return false
	}
	ref := r.baseType(receiver, r.class("zio.Ref"))
	return ref != nil && ref.arg(0) == nil && c.operand().typ.scalar() == rt.KindInt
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
