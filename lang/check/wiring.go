package check

import (
	"slices"
	"strings"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// layer is an argument of `provide` or its kin, or a service that is passed through from the remainder.
type layer struct {
	value        typed.Expr
	needs, gives []types.Type
	isEffect     bool // it gives Unit or Nothing, so it is built whether or not anything needs it
	isRemainder  bool

	held     typed.Expr // reads value, once it is used
	tree     typed.Expr // the layer with its suppliers
	size     int        // counts the layers in tree
	visiting bool
}

// wiring joins layers into the one that ZIO's macros would make of them.
type wiring struct {
	*Checker
	call   call
	layers []*layer // in the order in which a supplier is looked for
	lets   sequence
	path   []*layer // those whose trees are being made

	takesRest bool         // what no layer gives joins the remainder
	remainder []types.Type // what the result needs
	missing   []need
	problem   *source.Diagnostic
}

// need is a service that a layer asks for, or if that is nil, the target.
type need struct {
	service types.Type
	by      *layer
}

func (c *Checker) layerType(input, failure, output types.Type) types.Type {
	return c.applied("zio.ZLayer", input, failure, output)
}

// wire returns a layer that gives the target from the remainder, made of the call's first list of arguments.
// A nil remainder stands for whatever turns out to be needed.
func (c *Checker) wire(target, remainder types.Type, call call) typed.Expr {
	w := &wiring{Checker: c, call: call, takesRest: remainder == nil}
	failure, isValid := w.readLayers(call.lists[0].items)
	if remainder != nil {
		for _, service := range c.Parts(remainder) {
			w.passThrough(service)
		}
	}
	if !isValid || c.IsInvalid(target) || c.IsInvalid(remainder) {
		return invalid(call.whole)
	}
	wanted := c.Parts(c.Solved(target))
	if w.checkAmbiguity(wanted); w.problem != nil {
		return call.scope.refuse(w.problem)
	}
	var effects typed.Expr
	for _, l := range filter(w.layers, func(l *layer) bool { return l.isEffect }) {
		effects = w.join(effects, w.treeOf(l))
	}
	services, _ := w.supply(wanted, nil)
	whole := w.join(effects, services)
	if w.problem == nil && w.missing != nil {
		w.problem = w.explainMissing()
	}
	if w.problem != nil {
		return call.scope.refuse(w.problem)
	}
	for _, l := range filter(w.layers, func(l *layer) bool { return l.held == nil && !l.isRemainder }) {
		call.scope.warn(source.Errorf(l.value.Pos(), "nothing needs this layer, so it is not built").WithHint("remove it"))
	}
	if whole == nil {
		whole = c.callStatic("zio.ZLayer.unit", call.scope, call.span)
	}
	return c.ascribe(w.lets.then(whole), c.layerType(c.Meet(w.remainder...), failure, target))
}

// readLayers checks the arguments, and returns the join of what they can fail with.
func (w *wiring) readLayers(args []*argument) (failure types.Type, isValid bool) {
	s, failures := w.call.scope, []types.Type{}
	isValid = true
	for _, arg := range args {
		if arg.spread {
			s.report(source.Errorf(arg.span, "the layers of `%s` must be written out, since they are wired before the program runs", w.call.name))
			return nil, false
		}
		anyLayer := w.layerType(w.Nothing, w.Any, w.Any)
		value := w.definitionCode(s, func() typed.Expr { return w.adapt(w.argumentValue(arg, s, nil), anyLayer, s) })
		t := w.BaseType(w.Solved(value.Type()), w.class("zio.ZLayer"))
		if t == nil || w.IsInvalid(t) {
			isValid = false
			continue
		}
		if ref, ok := value.(*typed.Ref); ok && strings.HasPrefix(ref.Sym.Path(), "zio.ZLayer.Debug.") {
			continue
		}
		l := &layer{value: value, needs: w.Parts(t.Args[0]), gives: w.Parts(t.Args[2])}
		l.isEffect = slices.ContainsFunc(l.gives, func(service types.Type) bool { return w.IsSubtype(service, w.known.unit) })
		w.layers, failures = append(w.layers, l), append(failures, t.Args[1])
	}
	return w.Widen(w.Union(true, failures...), 1), isValid
}

func (w *wiring) passThrough(service types.Type) *layer {
	call := w.newCall(w.call.scope, "", w.call.span)
	call.typeArgs = []types.Type{service}
	l := &layer{value: w.callPath("zio.ZLayer.environment", call), gives: []types.Type{service}, isRemainder: true}
	w.layers, w.remainder = append(w.layers, l), append(w.remainder, service)
	return l
}

func (l *layer) isService() bool { return !l.isEffect && !l.isRemainder }

// suppliers returns the layers that give a service, best first.
func (w *wiring) suppliers(service types.Type) []*layer {
	able := filter(w.layers, func(l *layer) bool {
		return slices.ContainsFunc(l.gives, func(given types.Type) bool { return w.IsSubtype(given, service) })
	})
	return slices.Concat(filter(able, func(l *layer) bool { return !l.isEffect }), filter(able, func(l *layer) bool { return l.isEffect }))
}

func (w *wiring) checkAmbiguity(wanted []types.Type) {
	services := filter(w.layers, (*layer).isService)
	report := func(service types.Type, rivals []*layer) {
		if len(rivals) > 1 && w.problem == nil {
			w.problem = source.Errorf(rivals[1].value.Pos(), "two layers give %s", w.describe(service)).
				WithNote(rivals[0].value.Pos(), "this is the other").WithHint("keep one of them")
		}
	}
	for _, l := range services {
		wanted = slices.Concat(wanted, l.needs)
		for _, given := range l.gives {
			report(given, filter(services, func(other *layer) bool {
				return slices.ContainsFunc(other.gives, func(t types.Type) bool { return w.ClassOf(t) == w.ClassOf(given) && w.IsSame(t, given) })
			}))
		}
	}
	for _, service := range wanted {
		report(service, filter(w.suppliers(service), (*layer).isService))
	}
}

// supply joins the trees that give some services to a layer, or to the target if that is nil.
func (w *wiring) supply(services []types.Type, to *layer) (joined typed.Expr, size int) {
	var used []*layer
	for _, service := range services {
		found := w.suppliers(service)
		switch {
		case len(found) == 0 && w.takesRest:
			found = []*layer{w.passThrough(service)}
		case len(found) == 0:
			w.missing = append(w.missing, need{service, to})
			continue
		}
		if supplier := found[0]; !slices.Contains(used, supplier) {
			used, joined = append(used, supplier), w.join(joined, w.treeOf(supplier))
			size += supplier.size
		}
	}
	return joined, size
}

// maxRepeated is the size of the largest tree that is spelled out at each use, as ZIO does with all. A larger one
// is shared, since diamonds of layers double it.
const maxRepeated = 64

func (w *wiring) treeOf(l *layer) typed.Expr {
	if l.visiting && w.problem == nil {
		w.problem = w.explainCircle(w.path[slices.Index(w.path, l):])
	}
	if l.visiting || l.tree != nil {
		return l.tree
	}
	l.visiting, w.path = true, append(w.path, l)
	inputs, size := w.supply(l.needs, l)
	l.visiting, w.path = false, w.path[:len(w.path)-1]
	l.held = w.hold(&w.lets, l.value, w.call.scope)
	if l.tree, l.size = l.held, size+1; inputs != nil && w.missing == nil && w.problem == nil {
		l.tree = w.send(inputs, w.call.scope, l.value.Pos(), "to", l.held)
	}
	if l.size > maxRepeated {
		l.tree, l.size = w.hold(&w.lets, l.tree, w.call.scope), 1
	}
	return l.tree
}

// join builds two layers side by side. Either may be nil.
func (w *wiring) join(left, right typed.Expr) typed.Expr {
	switch {
	case left == nil:
		return right
	case right == nil:
		return left
	}
	return w.send(left, w.call.scope, w.call.span, "+!+", right)
}

func (w *wiring) explainCircle(circle []*layer) *source.Diagnostic {
	names := slice.Map(append(slices.Clip(circle), circle[0]), func(l *layer) string { return "`" + firstLine(l.value.Pos()) + "`" })
	return source.Errorf(w.call.span, "these layers need each other in a circle: %s", strings.Join(names, " needs "))
}

func (w *wiring) explainMissing() *source.Diagnostic {
	var names []string
	problem := source.Errorf(w.call.span, "")
	for _, missing := range w.missing {
		name := "`" + w.Format(missing.service) + "`"
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		if missing.by != nil {
			problem = problem.WithNote(missing.by.value.Pos(), "this layer needs %s", name)
		}
	}
	problem.Message = "no layer gives " + strings.Join(names, " or ")
	if slices.Contains(names, "`Scope`") {
		return problem.WithHint("wrap the effect in `ZIO.scoped`, make the layer with `ZLayer.scoped`, or add `Scope.default`")
	}
	return problem.WithHint("add one to `%s`, or pass the need on with `provideSome[%s]`", w.call.name, w.Format(w.missing[0].service))
}

func firstLine(at source.Span) string {
	if line, _, hasMore := strings.Cut(at.Text(), "\n"); hasMore {
		return line + " ..."
	}
	return at.Text()
}
