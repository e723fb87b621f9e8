package resolve

import "zrepl/lang/eval/ir"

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
	c = r.withSite(c)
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
		if reach := r.captureOf(local, c); reach != nil {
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
