package outline

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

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
		return !o.members[name] && runsArgument(name)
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
