package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
)

// emitCall builds a call in which nothing is missing, with the arguments evaluated in the order in which they are written.
func (r *Resolver) emitCall(m *match, h holder, c call, in *inference) ir.Expr {
	method, receiver := m.method, h.expr
	args, params := m.given(c)
	before := prelude{holds: !slices.IsSortedFunc(params, func(a, b *parameter) int { return a.index - b.index })}
	r.evaluateHolder(&before.sequence, method, h, c)
	before.holds = before.holds || slices.ContainsFunc(m.sig.params, func(p *parameter) bool { return m.args[p.index] == nil && r.looksBack(p, in) })
	if !method.takesReceiver() {
		receiver = nil
	} else if before.holds {
		receiver = before.hold(receiver)
	}
	given := make([][]ir.Expr, len(m.sig.params))
	for i, arg := range args {
		p := params[i]
		given[p.index] = append(given[p.index], before.pass(r.writtenArgument(arg, p, in, c), p))
	}
	values := make([]ir.Expr, len(m.sig.params))
	for i, p := range m.sig.params {
		switch {
		case given[i] != nil || p.repeated && p.copies == nil:
			values[i] = gather(p, given[i], m, c)
		case p.has(ast.Implicit):
			values[i] = r.implicitParameter(p, m, in, c, receiver, values[:i])
		default:
			values[i] = r.defaultArgument(p, receiver, values[:i], c)
		}
		values[i] = before.pass(values[i], p)
	}
	r.noteReached(method)
	if method.shortcut != nil && (method.static || method.owner.symbol.static) {
		return before.then(method.shortcut(c.site, receiver, values))
	}
	invocation := callOn(r.functionOf(method), method, receiver, values...)
	invocation.Site = c.site
	return before.then(invocation)
}

// prelude is what is evaluated before a call is made.
type prelude struct {
	sequence
	// holds is set if the arguments are written out of order, or if a default or an implicit may look at them again.
	holds bool
}

// pass returns what stands for the argument of a parameter in the call.
func (before *prelude) pass(value ir.Expr, p *parameter) ir.Expr {
	if _, isLambda := value.(*ir.Lambda); before.holds && !isLambda && !p.byName {
		return before.hold(value)
	}
	return value
}

func (r *Resolver) writtenArgument(arg *argument, p *parameter, in *inference, c call) ir.Expr {
	value := arg.expr
	if !arg.spread {
		value = r.adapt(arg.typed, in.expected(p.typ), c).expr
	}
	if p.byName {
		return c.scope.delayed(value)
	}
	return value
}

// gather makes one value of the arguments that are written for a parameter.
func gather(p *parameter, written []ir.Expr, m *match, c call) ir.Expr {
	switch {
	case p.repeated && (written == nil || !m.args[p.index][0].spread):
		return &ir.Pack{Items: written}
	case p.repeated && m.method.entry == nil:
		return plainSend(c.site, written[0], "toSeq")
	}
	return written[0]
}

// looksBack reports whether filling in an omitted parameter may use the receiver or the other arguments.
func (r *Resolver) looksBack(p *parameter, in *inference) bool {
	if p.has(ast.Implicit) {
		return p.defaultValue != nil || !r.isTag(p.typ) && p.typ.arg(0) != nil && in.solved(p.typ.arg(0)) == nil
	}
	source := r.defaulted(p)
	if source == nil {
		return false
	}
	_, isLiteral := source.defaultValue.(*ast.Literal)
	return !isLiteral
}

func (r *Resolver) defaultArgument(p *parameter, receiver ir.Expr, earlier []ir.Expr, c call) ir.Expr {
	heir := p.method
	p = r.defaulted(p)
	if p.copies != nil {
		return r.readMember(p.copies, receiver)
	}
	if literal, ok := p.defaultValue.(*ast.Literal); ok {
		return r.expr(literal, p.scope, p.typ).expr
	}
	if heir != nil && heir.static && p.method.takesReceiver() && p.method.kind != constructorSymbol {
		receiver = r.staticObject(heir.owner) // it takes no receiver, but the method that it overrides does
	}
	value := callOn(r.defaultFunction(p), p.method, receiver, slices.Clone(earlier)...)
	if value.Site = c.site; p.byName {
		return c.scope.delayed(value)
	}
	return value
}
