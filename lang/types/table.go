package types

// Table holds symbols by name, in the order of their addition. The zero Table is empty.
type Table struct {
	Symbols []*Symbol
	byName  map[string][]*Symbol // holds Symbols[:indexed]
	indexed int
}

// smallTable is the size up to which a search is quicker than a map.
const smallTable = 12

// Add appends a symbol.
func (t *Table) Add(sym *Symbol) { t.Symbols = append(t.Symbols, sym) }

// Truncate forgets all but the first symbols.
func (t *Table) Truncate(size int) {
	if t.Symbols = t.Symbols[:size]; t.indexed > size {
		t.byName, t.indexed = nil, 0
	}
}

// Lookup returns the symbols of a name. The caller must not change the slice.
func (t *Table) Lookup(name string, space Namespace) []*Symbol {
	candidates := t.Symbols
	if len(candidates) > smallTable {
		t.index()
		candidates = t.byName[name]
	}
	var found []*Symbol
	for i, sym := range candidates {
		switch {
		case sym.Name != name || !sym.In(space):
		case found == nil:
			found = candidates[i : i+1 : i+1]
		default:
			found = append(found, sym)
		}
	}
	return found
}

func (t *Table) index() {
	if t.byName == nil {
		t.byName = make(map[string][]*Symbol, len(t.Symbols))
	}
	for ; t.indexed < len(t.Symbols); t.indexed++ {
		at, sym := t.indexed, t.Symbols[t.indexed]
		t.byName[sym.Name] = append(t.byName[sym.Name], t.Symbols[at])
	}
}
