package outline

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// climb visits the code that a node is part of, from the inside out. From a definition it goes on to its uses, and
// from an argument to the uses of the parameter. It goes no further from a parent for which visit returns false.
func (o *Outline) climb(from ast.Node, visit func(child, parent ast.Node) bool) {
	seen := map[ast.Node]bool{}
	for pending := []ast.Node{from}; len(pending) > 0; pending = pending[1:] {
		child := pending[0]
		parent := o.parents[child]
		if seen[child] || parent == nil || !visit(child, parent) {
			continue
		}
		seen[child] = true
		for _, use := range o.uses[o.nameFor(child)] {
			pending = append(pending, use)
		}
		if !isDefinition(parent) {
			pending = append(pending, parent)
		}
	}
}

func isDefinition(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.ValDef, *ast.DefDef, *ast.Template, *ast.GivenDef:
		return true
	case *ast.Enumerator:
		return n.Kind == ast.Alias
	}
	return false
}

// nameFor returns the declaration of the name that stands for an expression, or nil.
func (o *Outline) nameFor(n ast.Node) ast.Node {
	switch parent := o.parents[n].(type) {
	case *ast.DefDef:
		return parent
	case *ast.ValDef:
		return parent.Pattern
	case *ast.Enumerator:
		if parent.Kind == ast.Alias {
			return parent.Pattern
		}
	case *ast.Args:
		use := asCall(o.callee(n)).node
		if method, ok := o.resolve(use).(*ast.DefDef); ok && len(o.uses[method]) == 1 {
			for _, param := range paramsOf(method) {
				if o.passedFor(param)[0] == n {
					return param
				}
			}
		}
	}
	return nil
}

// Fork is one of the effects that an operator runs on another fiber.
type Fork struct {
	Operator source.Span
	// Side is 0 for the first effect, and 1 for any other.
	Side int
}

// forkOf returns the fork whose effect is n, if there is one.
func (o *Outline) forkOf(n ast.Node) (fork Fork, ok bool) {
	call, side := asCall(o.parents[n]), 0
	if call.receiver != n {
		call, side = asCall(o.callee(n)), 1
	}
	switch name := call.Operator.Name; {
	case o.members[name]:
	case hasPrefix(name, "foreachPar"):
		// All its fibers run the function.
		arguments := o.arguments(call.node)
		return Fork{call.Operator.Span, 0}, side == 1 && arguments[len(arguments)-1] == n
	case hasPrefix(name, "fork", "timeout", "disconnect"):
		return Fork{call.Operator.Span, 0}, side == 0
	case hasPrefix(name, "race", "zipPar", "zipWithPar", "<&", "&>", "<|>") && name != "raceAll":
		return Fork{call.Operator.Span, side}, side == 0 || o.arguments(call.node)[0] == n
	}
	return fork, false
}

// Forks returns the forks whose fibers would make a call themselves, and those further out, whose fibers would fork these.
func (o *Outline) Forks(call Call) (inner, outer []Fork) {
	var effects []ast.Node
	o.climb(call.node, func(child, parent ast.Node) bool {
		fork, ok := o.forkOf(child)
		if ok {
			inner, effects = append(inner, fork), append(effects, parent)
		}
		return !ok
	})
	for _, effect := range effects {
		o.climb(effect, func(child, _ ast.Node) bool {
			if fork, ok := o.forkOf(child); ok {
				outer = append(outer, fork)
			}
			return true
		})
	}
	return inner, outer
}

// IsConditional reports whether the fiber that holds a call may go through its effect without making it.
func (o *Outline) IsConditional(call Call) (conditional bool) {
	o.climb(call.node, func(child, parent ast.Node) bool {
		if _, forks := o.forkOf(child); forks {
			return false
		}
		name := asCall(parent).Operator.Name
		if callee := o.callee(child); callee != nil {
			name = asCall(callee).Operator.Name
			conditional = conditional || !runsArgument(name) && o.nameFor(child) == nil
		}
		switch parent.(type) {
		case *ast.If, *ast.Case, *ast.While:
			conditional = true
		}
		conditional = conditional || hasPrefix(name, "when", "unless", "foreach")
		return !conditional
	})
	return conditional
}

func runsArgument(operator string) bool {
	return slices.Contains(sequencers, operator) || slices.Contains(wrappers, operator)
}

// sequencers are the operators that run their argument after their receiver, on the same fiber.
var sequencers = strings.Fields("*> <* <*> flatMap tap map zip zipLeft zipRight zipWith ensuring onExit")

// wrappers are the other operators that run their argument at once, on the same fiber.
var wrappers = strings.Fields(`succeed attempt suspend suspendSucceed scoped uninterruptible interruptible uninterruptibleMask
	restore foreach foreachDiscard when unless withPermit withPermits synchronized`)

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
