package resolve

import "slices"

// wish says what a search for implicits is after: a member for some receiver, or a value of some class.
// The zero wish is for anything.
type wish struct {
	member string
	value  *class
	// argument narrows a wish for a value to those whose first type argument is related to a class of the user's.
	argument *class
}

func wishFor(wanted *typ) wish { return wish{value: wanted.class, argument: usersClass(wanted.arg(0))} }

func usersClass(t *typ) *class {
	if c := t.classOrNil(); c != nil && !c.library {
		return c
	}
	return nil
}

// label is what a shelf files a symbol under.
type label struct {
	wish
	relation relation
}

// relation says how the first type argument of an implicit value stands to the argument in a label.
type relation uint8

const (
	whichever relation = iota
	notUsers           // it is no class of the user's
	same
	below
)

// shelf holds the implicits of a class or of the top level. When they are many it files them by the wishes that
// they can grant, so that a search does not take longer the more of them a program has.
type shelf struct {
	symbols []*symbol
	filed   int
	byLabel map[label][]int // indexes of symbols; those under the zero label may grant any wish
}

const smallShelf = 32

func (sh *shelf) truncate(size int) {
	if sh.symbols = sh.symbols[:size]; sh.filed > size {
		sh.filed, sh.byLabel = 0, nil
	}
}

// granting returns the symbols of a shelf that may grant a wish, in order.
func (r *Resolver) granting(sh *shelf, w wish) []*symbol {
	if w == (wish{}) || len(sh.symbols) <= smallShelf {
		return sh.symbols
	}
	if sh.byLabel == nil {
		sh.byLabel = map[label][]int{}
	}
	for sh.filed < len(sh.symbols) {
		at := sh.filed
		sh.filed++
		for _, l := range r.labelsOf(sh.symbols[at]) {
			sh.byLabel[l] = append(sh.byLabel[l], at)
		}
	}
	found := slices.Concat(mapped(r.labelsFor(w), func(l label) []int { return sh.byLabel[l] })...)
	slices.Sort(found)
	return mapped(slices.Compact(found), func(at int) *symbol { return sh.symbols[at] })
}

// labelsFor returns the labels of the symbols that may grant a wish.
func (r *Resolver) labelsFor(w wish) []label {
	if w.argument == nil {
		return []label{{}, {wish: w}}
	}
	labels := []label{{}, {wish{value: w.value}, notUsers}, {w, below}}
	for _, above := range r.linearization(w.argument) {
		labels = append(labels, label{wish{value: w.value, argument: above}, same})
	}
	return labels
}

func (r *Resolver) labelsOf(sym *symbol) (labels []label) {
	if sym.isExtension {
		return []label{{wish: wish{member: sym.name}}}
	}
	declared := r.declaredType(sym)
	offered := declared.classOrNil()
	if offered == nil || !sym.isWritten || r.extends(offered, r.known.function) {
		return []label{{}}
	}
	for _, ancestor := range r.linearization(offered) {
		labels = append(labels, r.valueLabels(ancestor, usersClass(r.baseType(declared, ancestor).arg(0)))...)
	}
	converts := sym.kind == classSymbol || r.explicitParameters(sym) != nil
	for _, member := range r.allMembers(offered) {
		if converts || member.isExtension {
			labels = append(labels, label{wish: wish{member: member.name}})
		}
	}
	return labels
}

func (r *Resolver) valueLabels(value, argument *class) []label {
	labels := []label{{wish: wish{value: value}}}
	if argument == nil {
		return append(labels, label{wish{value: value}, notUsers})
	}
	for _, above := range r.linearization(argument) {
		labels = append(labels, label{wish{value: value, argument: above}, below})
	}
	return append(labels, label{wish{value: value, argument: argument}, same})
}
