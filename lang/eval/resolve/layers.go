package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
)

// dropUnusedLayers leaves out of a `provide` the layers whose services nothing needs, as ZIO's macro does. It keeps
// them all unless it is sure of what each takes and gives.
func (r *Resolver) dropUnusedLayers(m *match, h holder, c call) {
	if m.method.name != "provide" && m.method.name != "provideSome" || m.method.owner != r.known.effect || c.scope.library {
		return
	}
	layers := m.args[0]
	needed := r.baseType(h.typ, r.known.effect).arg(0)
	if !r.isServices(needed) || slices.ContainsFunc(layers, func(layer *argument) bool { return !r.isDeclaredLayer(layer, c.scope) }) {
		return
	}
	unused := slices.Clone(layers)
	for wanted := needed.parts(); len(wanted) > 0; wanted = wanted[1:] {
		unused = filter(unused, func(layer *argument) bool {
			isUsed := slices.ContainsFunc(layer.typ.arg(2).parts(), func(made *typ) bool {
				return made.class.library || r.extends(made.class, wanted[0].class) && !wanted[0].is(r.known.any)
			})
			if isUsed {
				wanted = append(wanted, layer.typ.arg(0).parts()...)
			}
			return !isUsed
		})
	}
	m.args[0] = filter(layers, func(layer *argument) bool { return !slices.Contains(unused, layer) })
}

// isServices reports whether the class of each part of an environment's type is known.
func (r *Resolver) isServices(t *typ) bool {
	return t != nil && !slices.ContainsFunc(t.parts(), func(part *typ) bool { return part.classOrNil() == nil || part.is(r.known.nothing) })
}

// isDeclaredLayer reports whether an argument is a layer whose type the user wrote, or one made on the spot.
func (r *Resolver) isDeclaredLayer(layer *argument, s *scope) bool {
	node := layer.node
	if apply, ok := node.(*ast.Apply); ok {
		node = apply.Fun
	}
	path := pathOf(node)
	if path == nil || layer.spread || !r.isServices(layer.typ.arg(0)) || !r.isServices(layer.typ.arg(2)) {
		return false
	}
	found := r.lookupPath(s, path, terms).symbols
	return len(found) == 1 && found[0].isWritten && (found[0].entry == nil || strings.HasPrefix(found[0].path(), "zio.ZLayer."))
}
