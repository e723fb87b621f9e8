package resolve

import (
	"cmp"
	"slices"

	"zrepl/lang/check/index"
	"zrepl/lang/parser/ast"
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
func (r *Resolver) Catalogue() (owners []Owner) {
	var visit func(c *class)
	visit = func(c *class) {
		for _, sym := range filter(r.declarations(c).symbols, isPublic) {
			for _, space := range [...]namespace{types, terms} {
				if meant := r.classMeant(sym, space); meant != nil {
					owners = append(owners, r.describeOwner(sym.path(), meant))
				}
			}
			if sym.class != nil {
				visit(sym.class)
			}
		}
	}
	visit(r.root)
	return owners
}

func isPublic(sym *symbol) bool { return isListed(sym) && !sym.has(ast.Private) }

// classMeant returns the class that a symbol defines or renames. An alias that fixes type arguments renames none.
func (r *Resolver) classMeant(sym *symbol, space namespace) *class {
	switch {
	case !sym.in(space):
		return nil
	case sym.kind == exportSymbol:
		if ref := r.libraryExport(sym, space); ref.found() {
			return ref.symbols[0].class
		}
	case sym.kind == aliasSymbol:
		if meaning := r.boundOf(sym); meaning != nil && len(meaning.args) == 0 && meaning.class != r.known.any {
			return meaning.class
		}
	}
	return sym.class
}

func (r *Resolver) describeOwner(path string, c *class) Owner {
	owner := Owner{Prefix: path + "#", IsPackage: c.isPackage()}
	if c.isModule() {
		owner.Prefix = path + "."
	}
	all := r.declarations(c).symbols
	if !c.isPackage() {
		all = r.allMembers(c)
	}
	for _, sym := range filter(all, isPublic) {
		if sym.owner == c || sym.owner != r.known.any && r.isInherited(c, sym) {
			owner.Members = append(owner.Members, r.declarationsOf(sym)...)
		}
	}
	slices.SortStableFunc(owner.Members, func(a, b Declaration) int { return cmp.Compare(a.Name, b.Name) })
	return owner
}

// isInherited reports whether c leaves an ancestor's member as it is. Only a name that recurs needs its signatures read.
func (r *Resolver) isInherited(c *class, sym *symbol) bool {
	space := sym.kind.namespace()
	return !slices.ContainsFunc(r.linearization(c), func(other *class) bool {
		return other != sym.owner && r.declarations(other).lookup(sym.name, space) != nil
	}) || slices.Contains(r.members(c, sym.name, space), sym)
}

// declarationsOf describes a symbol, unless nobody wrote it.
func (r *Resolver) declarationsOf(sym *symbol) []Declaration {
	d := Declaration{Name: sym.name, Path: sym.path(), Entry: sym.entry}
	switch {
	case sym.isParameter:
		d.Signature, d.Doc = "val "+sym.name+": "+r.show(r.typeOf(sym)), "The `"+sym.name+"` that it was made with."
	case sym.entry == nil || sym.class != nil && sym.class.synthetic:
		return nil
	case sym.class != nil:
		// Of the places that open a class, the one with the doc comment gives the whole header.
		d.Entry = slices.MaxFunc(sym.class.entries, func(a, b *index.Entry) int { return len(a.Doc()) - len(b.Doc()) })
		d.Signature, d.Doc = d.Entry.Signature(), d.Entry.Doc()
	default:
		d.Signature = sym.entry.Signature()
		for at := sym; at != nil && at.entry != nil; at = r.overridden(at) {
			if d.Doc = at.entry.Doc(); d.Doc != "" || at.owner.isPackage() {
				break
			}
		}
	}
	return []Declaration{d}
}

// noteReached tells Reached of a symbol, and of the members that it overrides.
func (r *Resolver) noteReached(sym *symbol) {
	if r.Reached == nil || sym.owner == nil {
		return
	}
	r.Reached(sym.path())
	if (sym.isValue() || sym.isMethod()) && !sym.owner.isPackage() {
		if parent := r.overridden(sym); parent != nil {
			r.noteReached(parent)
		}
	}
}
