package session

import (
	"fmt"
	"maps"
	"slices"

	"zrepl/internal/explain"
	"zrepl/lang/check"
	"zrepl/lang/eval/vm"
	"zrepl/lang/types"
)

// LastResult names the latest result. Each result also has a name of its own: res1, res2, ...
const LastResult = "it"

// Definition is a name that was defined at the prompt.
type Definition struct {
	check.Summary
	HasValue bool
	symbol   *types.Symbol // nil for a result
	result   vm.Value
	typ      types.Type // of a result
	order    int
}

type definitions struct {
	byName  map[string]Definition
	count   int
	results int
	unnamed []Definition // the results of the entry in progress
}

func (d *definitions) add(definition Definition) {
	if d.byName == nil {
		d.byName = map[string]Definition{}
	}
	d.count++
	definition.order = d.count
	d.byName[definition.Name] = definition
}

func (s *Session) define(symbols []*types.Symbol) (defined []string) {
	for _, sym := range symbols {
		if summary, isWritten := s.program.Checker.Summarize(sym); isWritten {
			s.add(Definition{Summary: summary, HasValue: sym.IsStrict(), symbol: sym})
			defined = append(defined, sym.Name)
		}
	}
	return defined
}

// keep finds a name for a result. It takes none that the user has given.
func (s *Session) keep(result vm.Value, t types.Type) (name string) {
	for taken := true; taken; _, taken = s.byName[name] {
		s.results++
		name = fmt.Sprint("res", s.results)
	}
	definition := Definition{Summary: check.Summary{Keyword: "val", Name: name, Signature: ": " + s.format(t)}, HasValue: true, result: result, typ: t}
	s.add(definition)
	s.unnamed = append(s.unnamed, definition)
	return name
}

func (s *Session) nameResults() {
	_, lastIsTaken := s.byName[LastResult]
	store := func(name string, d Definition) {
		*s.thread.Global(s.program.Lowerer.Slot(s.program.Checker.Define(name, d.typ))) = d.result
	}
	for i, d := range s.unnamed {
		if store(d.Name, d); i == len(s.unnamed)-1 && !lastIsTaken {
			store(LastResult, d)
		}
	}
	s.unnamed = nil
}

// Defines reports whether a name has been defined at the prompt.
func (s *Session) Defines(name string) bool {
	_, ok := s.byName[name]
	return ok
}

// Definitions lists what is defined, oldest first.
func (s *Session) Definitions() []Definition {
	return slices.SortedFunc(maps.Values(s.byName), func(a, b Definition) int { return a.order - b.order })
}

func (s *Session) read(t *vm.Thread, sym *types.Symbol) vm.Value {
	return t.CallCode(s.program.Code(s.program.Lowerer.Reader(sym)))
}

// ShowDefinition returns the text of a definition that has a value.
func (s *Session) ShowDefinition(d Definition) string {
	return s.text(func(t *vm.Thread) string {
		if d.symbol == nil {
			return s.show(t, d.result)
		}
		return s.show(t, s.read(t, d.symbol))
	})
}

// Show returns the text of a value, as the prompt prints it.
func (s *Session) Show(value vm.Value) string {
	return s.text(func(t *vm.Thread) string { return s.show(t, value) })
}

// text allows for a toString being the user's code, which may do anything.
func (s *Session) text(toString func(*vm.Thread) string) string {
	text := "<its toString failed>"
	s.compute(func(t *vm.Thread) { text = toString(t) })
	return text
}

// show leaves shared state out of a script's echo, where looking at it would be a use that a search does not know of.
func (s *Session) show(t *vm.Thread, value vm.Value) string {
	if s.echo {
		return vm.Printable(t.Show(value))
	}
	return vm.Printable(explain.WithState(t, value))
}
