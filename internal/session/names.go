package session

import (
	"fmt"
	"maps"
	"slices"

	"zrepl/lang/eval/resolve"
	"zrepl/lang/eval/vm"
)

// LastResult names the latest result. Each result also has a name of its own: res1, res2, ...
const LastResult = "it"

// Definition is a name that was defined at the prompt.
type Definition struct {
	resolve.Name
	HasValue bool
	result   vm.Value // if it names one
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
	d.byName[definition.Name.Name] = definition
}

func (d *definitions) define(names []resolve.Name) (defined []string) {
	for _, name := range names {
		d.add(Definition{Name: name, HasValue: name.Read != nil})
		defined = append(defined, name.Name)
	}
	return defined
}

// keep finds a name for a result. It takes none that the user has given.
func (d *definitions) keep(result vm.Value) (name string) {
	for taken := true; taken; _, taken = d.byName[name] {
		d.results++
		name = fmt.Sprint("res", d.results)
	}
	definition := Definition{Name: resolve.Name{Name: name, Kind: "val"}, HasValue: true, result: result}
	d.add(definition)
	d.unnamed = append(d.unnamed, definition)
	return name
}

func (s *Session) nameResults() {
	_, lastIsTaken := s.byName[LastResult]
	for i, d := range s.unnamed {
		*s.thread.Global(s.program.Resolver.Define(d.Name.Name)) = d.result
		if i == len(s.unnamed)-1 && !lastIsTaken {
			*s.thread.Global(s.program.Resolver.Define(LastResult)) = d.result
		}
	}
	s.unnamed = nil
}

// Definitions lists what is defined, oldest first.
func (s *Session) Definitions() []Definition {
	return slices.SortedFunc(maps.Values(s.byName), func(a, b Definition) int { return a.order - b.order })
}

func (s *Session) read(t *vm.Thread, name resolve.Name) vm.Value {
	return t.CallCode(s.program.Code(name.Read))
}

// ShowDefinition returns the text of a definition that has a value.
func (s *Session) ShowDefinition(d Definition) string {
	return s.text(func(t *vm.Thread) string {
		if d.Read == nil {
			return show(t, d.result)
		}
		return show(t, s.read(t, d.Name))
	})
}

// Show returns the text of a value, as the prompt prints it.
func (s *Session) Show(value vm.Value) string {
	return s.text(func(t *vm.Thread) string { return show(t, value) })
}

// text allows for a toString being the user's code, which may do anything.
func (s *Session) text(toString func(*vm.Thread) string) string {
	text := "<its toString failed>"
	s.compute(func(t *vm.Thread) { text = toString(t) })
	return text
}

func show(t *vm.Thread, value vm.Value) string { return vm.Printable(t.Show(value)) }
