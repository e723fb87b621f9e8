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

// sequencers are the operators that run their argument after their receiver, on the same fiber.
var sequencers = strings.Fields("*> <* <*> flatMap tap map zip zipLeft zipRight zipWith ensuring onExit")

// wrappers are the other operators that run their argument at once, on the same fiber.
var wrappers = strings.Fields(`succeed attempt suspend suspendSucceed scoped uninterruptible interruptible uninterruptibleMask
	restore foreach foreachDiscard when unless withPermit withPermits synchronized`)

// Stops holds the places where fibers wait. The zero Stops is empty.
type Stops[Fiber any] struct {
	// within lists, for each sequence of steps, those in which a fiber waits.
	within map[ast.Node][]stop[Fiber]
}

type stop[Fiber any] struct {
	step  ast.Node
	fiber Fiber
}

// Add notes that a fiber waits in an operator. If that is to run its arguments afterwards, they count as a later step.
func (s *Stops[Fiber]) Add(o *Outline, fiber Fiber, operator source.Span, beforeArguments bool) {
	call, ok := o.calls[positionOf(operator)]
	if !ok {
		return
	}
	if s.within == nil {
		s.within = map[ast.Node][]stop[Fiber]{}
	}
	n := o.applied(call.node)
	if beforeArguments {
		s.within[n] = append(s.within[n], stop[Fiber]{call.node, fiber})
	}
	for ; o.runsInPlace(n); n = o.parents[n] {
		if sequence := o.parents[n]; o.goesOnAfter(n) {
			s.within[sequence] = append(s.within[sequence], stop[Fiber]{n, fiber})
		}
	}
}

// runsInPlace reports whether a fiber that runs n is certain to be running its parent.
func (o *Outline) runsInPlace(n ast.Node) bool {
	parent := o.parents[n]
	if _, forks := o.forkOf(n); forks || parent == nil || isDefinition(parent) {
		return false
	}
	if call := asCall(parent); call.receiver == n {
		return !o.members[call.Operator.Name] && !hasPrefix(call.Operator.Name, "memoize", "cached", "toLayer", "raceAll")
	}
	if callee := o.callee(n); callee != nil {
		name := asCall(callee).Operator.Name
		return !o.members[name] && (slices.Contains(sequencers, name) || slices.Contains(wrappers, name))
	}
	return true
}

// goesOnAfter reports whether what follows n in its parent is run after it.
func (o *Outline) goesOnAfter(n ast.Node) bool {
	switch parent := o.parents[n].(type) {
	case *ast.File, *ast.Package, *ast.Block, *ast.For:
		return true
	case *ast.Infix:
		return slices.Contains(sequencers, parent.Op.Name)
	case *ast.Apply:
		function := parent.Fun
		if typed, ok := function.(*ast.TypeApply); ok {
			function = typed.Fun
		}
		return slices.Contains(sequencers, asCall(function).Operator.Name)
	}
	return false
}

// Before returns the fibers that would go on to make a call on an object, the nearest first.
func (s *Stops[Fiber]) Before(o *Outline, call Call, object Object) (fibers []Fiber) {
	scope := o.scopeOf(object.declaration)
	o.climb(call.node, func(child, parent ast.Node) bool {
		for _, stop := range s.within[parent] {
			// A fiber that has yet to declare the name would make another object.
			if o.order[stop.step] < o.order[child] && (parent != scope || o.order[stop.step] > o.order[object.declaration]) {
				fibers = append(fibers, stop.fiber)
			}
		}
		return parent != scope
	})
	return fibers
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
