package check

import (
	"cmp"
	"slices"

	"zrepl/lang/check/index"
	"zrepl/lang/types"
)

// Declaration is one public definition of the library.
type Declaration struct {
	Name string
	// Path is where it is defined, such as zio.ZIO#timeout.
	Path      string
	Signature string
	// Doc is its doc comment, or else that of the member which it overrides.
	Doc string
	// Entry is nil for a parameter of a class.
	Entry *index.Entry
}

// Owner is a public class, object or package of the library, or an alias of one.
type Owner struct {
	// Prefix is its path with the sign that goes before a member's name, such as zio.ZIO# or zio.ZIO.
	Prefix    string
	IsPackage bool
	// Members is sorted by name. It holds each overload, and what is inherited from any class but scala.Any.
	Members []Declaration
}

// Catalogue lists what users can see of the library.
func (c *Checker) Catalogue() (owners []Owner) {
	var visit func(template *types.Symbol)
	visit = func(template *types.Symbol) {
		for _, sym := range filter(template.Declared().Symbols, isPublic) {
			for _, space := range [...]types.Namespace{types.Types, types.Terms} {
				if meant := c.templateMeant(sym, space); meant != nil {
					owners = append(owners, c.describeOwner(sym.Path(), meant))
				}
			}
			if sym.IsTemplate() {
				visit(sym)
			}
		}
	}
	visit(c.root)
	return owners
}

// templateMeant returns the template that a symbol defines or renames. An alias that fixes type arguments renames none.
func (c *Checker) templateMeant(sym *types.Symbol, space types.Namespace) *types.Symbol {
	switch {
	case !sym.In(space):
		return nil
	case sym.IsTemplate():
		return sym
	case sym.Kind == types.Export:
		if ref := c.libraryExport(sym, space); ref.found() && ref.symbols[0].IsTemplate() {
			return ref.symbols[0]
		}
	case sym.Kind == types.Alias:
		if meaning, ok := sym.Type().(*types.Named); ok && meaning.Args == nil && meaning.Sym.IsTemplate() && !c.isUniversal(meaning.Sym) {
			return meaning.Sym
		}
	}
	return nil
}

// isUniversal reports whether a class is so general that its members say nothing of any other.
func (c *Checker) isUniversal(class *types.Symbol) bool {
	return class == c.Any.Sym || class == c.AnyRef.Sym || class == c.AnyVal.Sym
}

func (c *Checker) describeOwner(path string, template *types.Symbol) Owner {
	owner := Owner{Prefix: path + "#", IsPackage: template.Kind == types.Package}
	if template.IsModule() {
		owner.Prefix = path + "."
	}
	for _, sym := range filter(c.allMembers(template.OwnType()), isPublic) {
		if sym.Owner == template || !c.isUniversal(sym.Owner) && c.isInherited(template, sym) {
			owner.Members = append(owner.Members, c.declarationsOf(sym)...)
		}
	}
	slices.SortStableFunc(owner.Members, func(a, b Declaration) int { return cmp.Compare(a.Name, b.Name) })
	return owner
}

// isInherited reports whether a class leaves an ancestor's member as it is. Only a name that recurs needs its signatures read.
func (c *Checker) isInherited(class, member *types.Symbol) bool {
	return !slices.ContainsFunc(class.Linearization(), func(other *types.Symbol) bool {
		return other != member.Owner && other.Declared().Lookup(member.Name, member.Namespace()) != nil
	}) || slices.Contains(c.ClassMembers(class, member.Name, member.Namespace()), member)
}

// declarationsOf describes a symbol, unless nobody wrote it.
func (c *Checker) declarationsOf(sym *types.Symbol) []Declaration {
	def := definitionOf(sym)
	d := Declaration{Name: sym.Name, Path: sym.Path(), Entry: def.entry}
	switch {
	case sym.Has(types.Parameter):
		d.Signature, d.Doc = "val "+sym.Name+": "+c.Format(sym.Type()), "The `"+sym.Name+"` that it was made with."
	case def.entry == nil || sym.Has(types.Synthetic):
		return nil
	case sym.IsTemplate():
		// Of the places that open a class, the one with the doc comment gives the whole header.
		d.Entry = slices.MaxFunc(def.entries, func(a, b *index.Entry) int { return len(a.Doc()) - len(b.Doc()) })
		d.Signature, d.Doc = d.Entry.Signature(), d.Entry.Doc()
	default:
		d.Signature = def.entry.Signature()
		for at := sym; at != nil && definitionOf(at).entry != nil; at = c.Overridden(at) {
			if d.Doc = definitionOf(at).entry.Doc(); d.Doc != "" {
				break
			}
		}
	}
	return []Declaration{d}
}
