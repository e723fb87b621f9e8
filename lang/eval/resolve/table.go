package resolve

import "slices"

// table holds the symbols of one block, parameter list, class or package.
type table struct {
	symbols []*symbol
	// Both count symbols from 1, and are nil while a search of symbols is as quick.
	byName    map[string]int32 // the last symbol with each name
	namesakes []int32          // for each symbol, the one before it with its name

	stretches []*stretch // that list its names
}

const smallTable = 8

func (t *table) add(sym *symbol) {
	for _, st := range t.stretches {
		st.names = nil
	}
	t.symbols, t.stretches = append(t.symbols, sym), nil
	switch {
	case t.byName != nil:
		t.file(len(t.symbols) - 1)
	case len(t.symbols) > smallTable:
		t.byName = make(map[string]int32, cap(t.symbols))
		t.namesakes = make([]int32, 0, cap(t.symbols))
		for at := range t.symbols {
			t.file(at)
		}
	}
}

func (t *table) file(at int) {
	name := t.symbols[at].name
	t.namesakes = append(t.namesakes, t.byName[name])
	t.byName[name] = int32(at + 1)
}

// truncate keeps only the first size symbols.
func (t *table) truncate(size int) {
	for at := len(t.namesakes) - 1; at >= size; at-- {
		t.byName[t.symbols[at].name], t.namesakes = t.namesakes[at], t.namesakes[:at]
	}
	t.symbols = t.symbols[:size]
}

func (t *table) lookup(name string, space namespace) []*symbol {
	if t.byName == nil {
		return filter(t.symbols, func(sym *symbol) bool { return sym.name == name && sym.in(space) })
	}
	var found []*symbol
	for n := t.byName[name]; n > 0; n = t.namesakes[n-1] {
		if sym := t.symbols[n-1]; sym.in(space) {
			found = append(found, sym)
		}
	}
	slices.Reverse(found)
	return found
}
