package check

import (
	"slices"
	"strconv"
	"strings"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/types"
)

// checkExhaustive warns of a match that misses a case of a sealed type. It waits for the end of the unit, when all
// subclasses are known.
func (c *Checker) checkExhaustive(subject types.Type, covered []space, at source.Span, s *scope) {
	if s.library || slices.ContainsFunc(covered, isTotal) {
		return
	}
	c.unit.finally = append(c.unit.finally, func() {
		search := &coverage{Checker: c, budget: coverageBudget}
		if missed := search.missed([]types.Type{c.Solved(subject)}, slice.Map(covered, func(s space) []space { return []space{s} })); missed != nil && missed[0] != "_" {
			problem := source.Errorf(at, "this match has no case for `%s`", missed[0]).WithHint("add one, or it throws a MatchError when that value comes")
			problem.Severity = source.Warning
			c.problems.add(problem)
		}
	})
}

// coverageBudget bounds the work on one match, which can be exponential. Past it, nothing is said.
const coverageBudget = 2_000_000

// coverage looks for a value that no row of patterns matches, by Maranget's method.
type coverage struct {
	*Checker
	budget int
}

// variant is one of the forms that a value of a sealed type has.
type variant struct {
	class    *types.Symbol
	constant any
	fields   []types.Type
}

// missed returns patterns for values of some types that no row matches, or nil if there are none.
func (c *coverage) missed(columns []types.Type, rows [][]space) []string {
	if c.budget -= len(rows); len(rows) == 0 {
		return append(slices.Repeat([]string{"_"}, len(columns)), "")
	}
	if len(columns) == 0 || c.budget < 0 {
		return nil
	}
	rows = withoutUnions(rows)
	variants := c.variantsOf(columns[0])
	if variants == nil || !slices.ContainsFunc(rows, func(row []space) bool { return !row[0].isTotal }) {
		// Nothing is claimed of the values of an open type, such as which numbers are left.
		if rest := c.missed(columns[1:], slice.Map(rows, func(row []space) []space { return row[1:] })); rest != nil {
			return slices.Insert(rest, 0, "_")
		}
		return nil
	}
	for _, v := range variants {
		if c.budget -= len(rows); c.budget < 0 {
			return nil
		}
		var specialised [][]space
		for _, row := range rows {
			if parts, matches := v.within(row[0]); matches {
				specialised = append(specialised, slices.Concat(parts, row[1:]))
			}
		}
		if rest := c.missed(slices.Concat(v.fields, columns[1:]), specialised); rest != nil {
			return slices.Insert(rest[len(v.fields):], 0, v.pattern(rest[:len(v.fields)]))
		}
	}
	return nil
}

func withoutUnions(rows [][]space) (expanded [][]space) {
	for _, row := range rows {
		if row[0].union == nil || row[0].isTotal {
			expanded = append(expanded, row)
			continue
		}
		expanded = append(expanded, withoutUnions(slice.Map(row[0].union, func(part space) []space { return slices.Concat([]space{part}, row[1:]) }))...)
	}
	return expanded
}

// within returns what a pattern asks of a variant's fields, and false if it matches none of its values.
// An extractor with code of its own is given the benefit of the doubt.
func (v variant) within(pattern space) (parts []space, matches bool) {
	switch {
	case pattern.isTotal || pattern.class == nil && pattern.constant == nil && !pattern.isNull:
	case pattern.class == nil || v.class == nil:
		return nil, pattern.constant == v.constant && v.class == nil || pattern.class != nil && pattern.class.Name == "Boolean"
	case !v.class.Extends(pattern.class):
		return nil, false
	case pattern.class == v.class && len(pattern.parts) == len(v.fields):
		return pattern.parts, true
	}
	return slices.Repeat([]space{everything}, len(v.fields)), true
}

func (v variant) pattern(fields []string) string {
	switch list := strings.Join(fields, ", "); {
	case v.class == nil:
		return strconv.FormatBool(v.constant == true)
	case v.class.Kind == types.Object:
		return v.class.Name
	case v.class.Has(types.TupleClass):
		return "(" + list + ")"
	case v.class.Name == "::":
		return strings.Join(fields, " :: ")
	case v.class.Has(types.Case):
		return v.class.Name + "(" + list + ")"
	}
	return "_: " + v.class.Name
}

// variantsOf returns the forms of a type's values, or nil if they cannot be listed.
func (c *coverage) variantsOf(t types.Type) (variants []variant) {
	class := c.SymbolOf(c.Widen(t, 1))
	switch {
	case class == nil || !class.IsTemplate():
		return nil
	case class == c.known.boolean.Sym:
		return []variant{{constant: true}, {constant: false}}
	case class.Has(types.TupleClass):
		return []variant{{class: class, fields: c.BaseType(t, class).Args}}
	case !class.Has(types.Case) && (!class.Has(types.Sealed) || !class.Has(types.Abstract)):
		return nil
	}
	if own := c.SymbolOf(t); own != nil && own.Has(types.EnumCase) {
		class = own
	}
	for _, leaf := range c.leavesOf(class) {
		if c.isPossible(leaf, t) {
			variants = append(variants, c.variantFor(leaf, t))
		}
	}
	return variants
}

func (c *coverage) variantFor(class *types.Symbol, t types.Type) variant {
	v := variant{class: class}
	if class.Has(types.Case) && class.Kind == types.Class {
		instance := (&matcher{Checker: c.Checker}).instanceIn(class, t)
		v.fields = slice.Map(class.Fields(), func(field *types.Symbol) types.Type { return c.SeenFrom(field.Type(), instance, class) })
	}
	return v
}

// isPossible reports whether an instance of a class can be of a type, as an IntLiteral cannot be an Expr[String].
func (c *coverage) isPossible(class *types.Symbol, t types.Type) bool {
	defer c.Undo(c.Mark())
	isOpen := c.Contains(t, func(part types.Type) bool { return c.SymbolOf(part) != nil && !c.SymbolOf(part).IsTemplate() })
	_, in := c.Instantiate(class.TypeParams(), types.Substitution{})
	return isOpen || c.IsSubtype(c.Substitute(class.OwnType(), in), t)
}

// leavesOf returns the classes that all instances of a class belong to, or none if the library keeps some to itself.
func (c *coverage) leavesOf(class *types.Symbol) (leaves []*types.Symbol) {
	if !class.Has(types.Sealed) || !class.Has(types.Abstract) {
		return []*types.Symbol{class}
	}
	if class.Has(types.Library) {
		if !slices.Contains([]string{"Option", "Either", "Try", "List", "Exit"}, class.Name) {
			return nil
		}
		for _, sibling := range slices.Concat(class.Owner.Declared().Symbols, class.Companion.Declared().Symbols) {
			if sibling.Has(types.Case) && sibling.IsTemplate() && sibling.Extends(class) {
				leaves = append(leaves, sibling)
			}
		}
		return leaves
	}
	for _, child := range definitionOf(class).children {
		if !child.Has(types.Anonymous) {
			leaves = append(leaves, c.leavesOf(child)...)
		}
	}
	slices.SortStableFunc(leaves, func(a, b *types.Symbol) int { return compareSpans(a.Span, b.Span) })
	return leaves
}
