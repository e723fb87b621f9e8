package check

import (
	"slices"

	"zrepl/lang/slice"
	"zrepl/lang/types"
)

// implicitSet holds the implicits of a template or of the top level. When they are many it indexes them, so that a
// search takes no longer the more of them a program has.
type implicitSet struct {
	symbols []*types.Symbol
	indexed int
	byKey   map[implicitKey][]int // those under the zero key may answer any query
}

// implicitKey is a query for implicits, and what they are indexed by. The zero query is for all.
type implicitKey struct {
	member string        // that an extension or a conversion adds
	class  *types.Symbol // of a value, or of what a conversion gives
	// argument narrows class by its first type argument, if it is invariant in that. Any stands for one that is open.
	argument *types.Symbol
}

// smallImplicitSet is the size up to which trying each is quicker than reading all their signatures.
const smallImplicitSet = 48

func (set *implicitSet) truncate(size int) {
	if set.symbols = set.symbols[:size]; set.indexed > size {
		set.indexed, set.byKey = 0, nil
	}
}

// queryFor returns the query for values of a type.
func (c *Checker) queryFor(wanted types.Type) implicitKey {
	named, ok := c.Resolve(wanted).(*types.Named)
	if !ok || !named.Sym.IsTemplate() || named.Sym.Has(types.FunctionClass) || named.Sym == c.AnyRef.Sym || named.Sym == c.AnyVal.Sym {
		return implicitKey{}
	}
	return implicitKey{class: named.Sym, argument: c.invariantArgument(named)}
}

func (c *Checker) invariantArgument(t *types.Named) *types.Symbol {
	if len(t.Args) == 0 || t.Sym.TypeParams()[0].Variance() != 0 {
		return nil
	}
	if class := c.SymbolOf(t.Args[0]); class != nil && class.IsTemplate() && class != c.Any.Sym {
		return class
	}
	return nil
}

// answering returns the symbols of a set that may answer a query, in order.
func (c *Checker) answering(set *implicitSet, query implicitKey) []*types.Symbol {
	if query == (implicitKey{}) || len(set.symbols) <= smallImplicitSet {
		return set.symbols
	}
	if set.byKey == nil {
		set.byKey = map[implicitKey][]int{}
	}
	for set.indexed < len(set.symbols) {
		at := set.indexed
		set.indexed++
		for _, key := range c.keysOf(set.symbols[at]) {
			set.byKey[key] = append(set.byKey[key], at)
		}
	}
	found := slices.Concat(set.byKey[implicitKey{}], set.byKey[query])
	if query.argument != nil {
		found = append(found, set.byKey[implicitKey{class: query.class, argument: c.Any.Sym}]...)
	}
	slices.Sort(found)
	return slice.Map(slices.Compact(found), func(at int) *types.Symbol { return set.symbols[at] })
}

func (c *Checker) keysOf(sym *types.Symbol) (keys []implicitKey) {
	if sym.Has(types.Extension) {
		return []implicitKey{{member: sym.Name}}
	}
	offered, ok := sym.WrittenType().(*types.Named)
	if !ok || !offered.Sym.IsTemplate() || c.baseWith(offered, types.FunctionClass) != nil {
		return []implicitKey{{}}
	}
	for _, ancestor := range offered.Sym.Linearization() {
		argument := c.Any.Sym
		if base := c.BaseType(offered, ancestor); base != nil && c.invariantArgument(base) != nil {
			argument = c.invariantArgument(base)
		}
		keys = append(keys, implicitKey{class: ancestor}, implicitKey{class: ancestor, argument: argument})
		for _, member := range ancestor.Declared().Symbols {
			if member.Has(types.Extension) || sym.ExplicitParams() != nil {
				keys = append(keys, implicitKey{member: member.Name})
			}
		}
	}
	return keys
}
