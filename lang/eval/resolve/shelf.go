package resolve

import "slices"

// wish says what a search for implicits is after: a member for some receiver, or a value of some class.
// The zero wish is for anything.
type wish struct {
	member string
	value  *class
}

// shelf holds the implicits of a class or of the top level. When they are many it files them by the wishes that
// they can grant, so that a search does not take longer the more of them a program has.
type shelf struct {
	symbols []*symbol
	filed   int
	byWish  map[wish][]int // indexes of symbols; those under the zero wish may grant any
}

const smallShelf = 32

func (sh *shelf) truncate(size int) {
	if sh.symbols = sh.symbols[:size]; sh.filed > size {
		sh.filed, sh.byWish = 0, nil
	}
}

// granting returns the symbols of a shelf that may grant a wish, in order.
func (r *Resolver) granting(sh *shelf, w wish) []*symbol {
	if w == (wish{}) || len(sh.symbols) <= smallShelf {
		return sh.symbols
	}
	if sh.byWish == nil {
		sh.byWish = map[wish][]int{}
	}
	for sh.filed < len(sh.symbols) {
		at := sh.filed
		sh.filed++
		for _, granted := range r.wishesGrantedBy(sh.symbols[at]) {
			sh.byWish[granted] = append(sh.byWish[granted], at)
		}
	}
	found := slices.Concat(sh.byWish[w], sh.byWish[wish{}])
	slices.Sort(found)
	return mapped(slices.Compact(found), func(at int) *symbol { return sh.symbols[at] })
}

func (r *Resolver) wishesGrantedBy(sym *symbol) []wish {
	if sym.isExtension {
		return []wish{{member: sym.name}}
	}
	offered := r.declaredType(sym).classOrNil()
	if offered == nil || !sym.isWritten || r.extends(offered, r.known.function) {
		return []wish{{}}
	}
	converts := sym.kind == classSymbol || r.explicitParameters(sym) != nil
	wishes := mapped(r.linearization(offered), func(ancestor *class) wish { return wish{value: ancestor} })
	for _, member := range r.allMembers(offered) {
		if converts || member.isExtension {
			wishes = append(wishes, wish{member: member.name})
		}
	}
	return wishes
}
