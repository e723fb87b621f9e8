package check

import (
	"cmp"
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// Meaning is what a name stands for at one place.
type Meaning struct {
	// Overloads holds all that has the name, and Declarations those of them that the arguments have not ruled out.
	Overloads, Declarations []Declaration
	// Type is that of the value which the name gives there, with its arguments applied. It is empty if there is none.
	Type string
}

// cursor is the name that an editor asks about. Code may be checked several times, on trial, so the last answer counts.
type cursor struct {
	name source.Span
	// completes asks for the offers that start with prefix, in place of the name's meaning.
	completes bool
	prefix    string

	offers  []*types.Symbol
	symbols []*types.Symbol
	chosen  *types.Symbol
	value   types.Type
}

// Completions lists what could stand in place of a name in some files and starts with a prefix, sorted by name.
// After a dot those are the receiver's members, with the ones that it gets from implicits. It changes nothing.
func (c *Checker) Completions(files []*ast.File, options Options, name source.Span, prefix string) (offers []Declaration) {
	at := &cursor{name: name, completes: true, prefix: prefix}
	c.inspect(files, options, at, func() {
		slices.SortStableFunc(at.offers, func(a, b *types.Symbol) int { return cmp.Compare(a.Name, b.Name) })
		offers = slice.Map(slices.CompactFunc(at.offers, func(a, b *types.Symbol) bool { return a.Name == b.Name }), c.declaration)
	})
	return offers
}

// MeaningOf says what a name in some files stands for, even if they have mistakes. It changes nothing.
func (c *Checker) MeaningOf(files []*ast.File, options Options, name source.Span) (meaning Meaning) {
	at := &cursor{name: name}
	c.inspect(files, options, at, func() {
		meaning.Overloads = slice.Map(at.symbols, c.declaration)
		if meaning.Declarations = meaning.Overloads; slices.Contains(at.symbols, at.chosen) {
			meaning.Declarations = []Declaration{c.declaration(at.chosen)}
		}
		if at.value != nil && !c.IsInvalid(at.value) && !c.HasVars(at.value) {
			meaning.Type = c.Format(c.Widen(c.Solved(at.value), 1))
		}
	})
	return meaning
}

// inspect checks files as a unit, calls answer, and withdraws the unit.
func (c *Checker) inspect(files []*ast.File, options Options, at *cursor, answer func()) {
	latest, start := c.unit, c.next
	defer func() {
		c.withdraw(start)
		c.unit, c.cursor = latest, nil
		for _, file := range files {
			delete(c.scala3, file.Span.File)
		}
	}()
	c.cursor = at
	c.checkUnit(files, options)
	answer()
}

// isAt reports whether a call is of the name itself, and not one that the checker has put in its place.
func (at *cursor) isAt(call *call) bool {
	return at != nil && call.span == at.name && call.name == strings.Trim(at.name.Text(), "`")
}

func (at *cursor) offer(symbols []*types.Symbol) {
	if symbols = filter(symbols, at.admits); symbols != nil {
		at.offers = symbols
	}
}

func (at *cursor) admits(sym *types.Symbol) bool {
	return isListed(sym) && strings.HasPrefix(sym.Name, at.prefix) && sym.Span != at.name
}

// offerNames hears of each name that nothing qualifies.
func (c *Checker) offerNames(call *call) {
	if c.cursor.isAt(call) && c.cursor.completes {
		c.cursor.offer(filter(c.visible(call.scope), func(sym *types.Symbol) bool { return !sym.Has(types.Extension) }))
	}
}

// offerMembers hears of each selection.
func (c *Checker) offerMembers(receiver typed.Expr, call *call) {
	if !c.cursor.isAt(call) || !c.cursor.completes {
		return
	}
	t := c.decided(receiver.Type())
	if c.ClassOf(t) == nil {
		return
	}
	members := c.allMembers(t)
	if packageOf(receiver) == nil {
		members = append(members, c.addedMembers(receiver, *call)...)
	}
	c.cursor.offer(filter(members, func(sym *types.Symbol) bool { return c.isAccessible(sym, call) }))
}

// addedMembers returns the members that extensions and conversions give a receiver.
func (c *Checker) addedMembers(receiver typed.Expr, selection call) (added []*types.Symbol) {
	for level := range c.candidates(selection.scope, implicitKey{}, receiver.Type()) {
		for _, option := range level {
			trial := c.newCall(selection.scope, option.sym.Name, selection.span)
			trial.lists, trial.isConversion = []argumentList{listOf(receiver)}, true
			if !option.sym.Has(types.Extension) {
				c.mayConvert(option, receiver, &trial, func(result types.Type) bool {
					added = append(added, c.allMembers(result)...)
					return false
				})
			} else if c.cursor.admits(option.sym) && c.isApplicable(c.pair(option.sym, &trial), option.receiver, trial, false) {
				added = append(added, option.sym)
			}
		}
	}
	return added
}

// noteUse hears what a call has come to, and passes it on.
func (c *Checker) noteUse(symbols []*types.Symbol, call *call, result typed.Expr) typed.Expr {
	if !c.cursor.isAt(call) {
		return result
	}
	// Of `List(1)` the reader wants `apply`, which has been noted on the way, and not the object.
	if isApplied := symbols[0].Kind == types.Object && len(call.lists) > 0; !isApplied || c.cursor.symbols == nil {
		c.cursor.symbols = symbols
	}
	c.cursor.value = result.Type()
	if chosen, ok := result.(*typed.Call); ok {
		c.cursor.chosen = chosen.Method
	}
	return result
}

// noteDefinition hears of each symbol that is defined, and passes it on. What a class generates shares its place.
func (c *Checker) noteDefinition(sym *types.Symbol) *types.Symbol {
	if at := c.cursor; at != nil && sym.Span == at.name && (at.symbols == nil || at.symbols[0].Kind != types.Class) {
		at.symbols = []*types.Symbol{sym}
	}
	return sym
}

// noteType hears of each type that is named.
func (c *Checker) noteType(name *ast.NamedType, ref reference, s *scope) {
	at := c.cursor
	if at == nil || name.Span.File != at.name.File || name.Span.End != at.name.End {
		return
	}
	at.symbols = ref.symbols
	startsType := func(sym *types.Symbol) bool { return sym.In(types.Types) || sym.IsModule() }
	if last := len(name.Path) - 1; last == 0 {
		at.offer(filter(c.visible(s), startsType))
	} else if prefix := c.path(s, name.Path[:last]); prefix != nil {
		at.offer(filter(c.allMembers(prefix.Type()), startsType))
	}
}

// declaration describes any symbol, of the library or of the program.
func (c *Checker) declaration(sym *types.Symbol) Declaration {
	if sym.Has(types.Library) && !sym.Has(types.Parameter) && sym.Kind != types.Package {
		if written := c.declarationsOf(sym); written != nil {
			return written[0]
		}
	}
	summary := c.summarize(sym)
	return Declaration{Name: sym.Name, Path: sym.Path(), Signature: summary.Keyword + " " + summary.Name + summary.Signature}
}
