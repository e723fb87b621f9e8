package check

import (
	"cmp"
	"slices"
	"strings"

	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

const (
	rootName = "_root_"
	// hiddenPrefix starts the names that the checker makes up. No program can write one.
	hiddenPrefix = "`"
)

// reference is the meaning of a name: several symbols if it is overloaded, and none if it is unknown.
type reference struct {
	symbols  []*types.Symbol
	receiver typed.Expr // nil for a local or top-level name, and for a member of a package
	via      *importClause
}

func (ref reference) found() bool { return len(ref.symbols) > 0 }

// rememberEvery is how far apart the scopes are that remember lookups, since a long `for` nests thousands.
const rememberEvery = 64

// lookup finds the nearest meaning of a name.
func (c *Checker) lookup(s *scope, name string, space types.Namespace) (ref reference) {
	key := nameKey{name, space}
	var remembering []*scope
	for at := s; at != nil && !ref.found(); at = at.parent {
		if at.depth >= rememberEvery && at.depth%rememberEvery == 0 && at.position == s.position {
			var known bool
			if ref, known = at.found[key]; known {
				break
			}
			if len(remembering) < 2 {
				remembering = append(remembering, at)
			}
		}
		ref = c.lookupIn(at, s, key)
	}
	for _, at := range remembering {
		if at.found == nil {
			at.found = map[nameKey]reference{}
		}
		at.found[key] = ref
	}
	return ref
}

// lookupIn looks for a name among those that one scope adds, on behalf of the scope from.
func (c *Checker) lookupIn(at, from *scope, key nameKey) reference {
	switch {
	case at.names != nil:
		return reference{symbols: at.names.Lookup(key.name, key.space)}
	case at.top:
		return reference{symbols: c.top.lookup(key, from)}
	case at.class != nil:
		return c.memberOf(c.thisOf(at.class, source.Span{}), from, key.name, key.space)
	case at.imports != nil:
		if ref := c.imported(at.imports, from, key); ref.found() && !c.outranked(at, from, key) {
			return ref
		}
	}
	return reference{}
}

// outranked reports whether a definition that stands beside the import at wins over it, or, over a wildcard,
// an earlier import of that very name.
func (c *Checker) outranked(at, from *scope, key nameKey) bool {
	if at.imports.isPredefined {
		return false
	}
	home, isNamed := at.home(), at.imports.selector(key.name) != nil
	for earlier := at; earlier != home && !isNamed; earlier = earlier.parent {
		if clause := earlier.imports; clause != nil && clause.selector(key.name) != nil && c.imported(clause, from, key).found() {
			return true
		}
	}
	switch {
	case home.top:
		return c.top.outranks(key, from, at)
	case isNamed:
		return false
	case home.class != nil:
		return home.class.Declared().Lookup(key.name, key.space) != nil
	}
	return home.names.Lookup(key.name, key.space) != nil
}

// thisOf returns what stands for a template or package within it.
func (c *Checker) thisOf(class *types.Symbol, at source.Span) typed.Expr {
	def := definitionOf(class)
	if def.this != nil && at.File == nil {
		return def.this
	}
	var this typed.Expr = &typed.This{Node: typed.Node{Span: at, Typ: &types.Singleton{Sym: class}}, Class: class}
	if class.IsModule() && class.Has(types.Static) {
		this = &typed.Ref{Node: typed.Node{Span: at, Typ: class.OwnType()}, Sym: class}
	}
	if at.File == nil {
		def.this = this
	}
	return this
}

// packageOf returns the package that an expression names, or nil.
func packageOf(e typed.Expr) *types.Symbol {
	if ref, ok := e.(*typed.Ref); ok && ref.Sym.Kind == types.Package {
		return ref.Sym
	}
	return nil
}

// memberOf looks a name up in a value or package.
func (c *Checker) memberOf(receiver typed.Expr, from *scope, name string, space types.Namespace) reference {
	ref := reference{symbols: c.visibleMembers(receiver.Type(), from, name, space), receiver: receiver}
	if packageOf(receiver) != nil {
		ref.receiver = nil
	}
	if !ref.found() {
		return c.exported(receiver, from, nameKey{name, space})
	}
	sym := ref.symbols[0]
	if !from.library && (sym.IsTemplate() || sym.In(types.Types)) {
		c.noteReached(sym)
	}
	if sym.Kind == types.Export {
		return c.libraryExport(sym, space)
	}
	return ref
}

// visibleMembers is Members without those that the library keeps to itself.
func (c *Checker) visibleMembers(t types.Type, from *scope, name string, space types.Namespace) []*types.Symbol {
	found := c.Members(t, name, space)
	if len(found) == 1 && found[0].Has(types.Parameter) && found[0].Has(types.Private) && !from.isInside(found[0].Owner) {
		// A plain parameter does not hide the member of a parent that it shares its name with.
		if owner := found[0].Owner; c.Overridden(found[0]) != nil {
			found = c.MembersAmong(owner.Linearization()[1:], owner, name, space)
		}
	}
	if from.library || !slices.ContainsFunc(found, isHidden) {
		return found
	}
	return filter(found, func(sym *types.Symbol) bool { return !isHidden(sym) || isSharedWith(sym, from) })
}

// isSharedWith reports whether a symbol that the library keeps to package zio is seen from a program in that package.
func isSharedWith(sym *types.Symbol, from *scope) bool {
	if !sym.Has(types.Qualified) || !strings.HasPrefix(sym.Path(), "zio.") {
		return false
	}
	for at := from.enclosing; at != nil; at = at.Enclosing {
		if at.Kind == types.Package && strings.HasPrefix(at.Path()+".", "zio.") {
			return true
		}
	}
	return false
}

// isHidden reports whether the library keeps a symbol from programs.
func isHidden(sym *types.Symbol) bool { return sym.Has(types.Private) && sym.Has(types.Library) }

// isListed reports whether a symbol is one that a user could write.
func isListed(sym *types.Symbol) bool {
	return !isHidden(sym) && !strings.HasPrefix(sym.Name, hiddenPrefix) && !strings.HasSuffix(sym.Name, setterSuffix)
}

// lookupPath finds the meaning of a dotted name, of which all but the last part are terms.
func (c *Checker) lookupPath(s *scope, path []string, space types.Namespace) reference {
	last := len(path) - 1
	if last == 0 {
		return c.lookup(s, path[0], space)
	}
	if prefix := c.path(s, path[:last]); prefix != nil {
		return c.memberOf(prefix, s, path[last], space)
	}
	return reference{}
}

// path returns the package, object or value that a dotted name stands for, or nil.
func (c *Checker) path(s *scope, path []string) typed.Expr {
	switch name := path[len(path)-1]; name {
	case rootName:
		return c.thisOf(c.root, source.Span{})
	case "this", "super":
		qualifier := ""
		if len(path) > 1 {
			qualifier = path[0]
		}
		if class := s.enclosingClass(qualifier); class != nil {
			return c.thisOf(class, source.Span{})
		}
		return nil
	}
	ref := c.lookupPath(s, path, types.Terms)
	ref.symbols = filter(ref.symbols, func(sym *types.Symbol) bool { return !sym.IsMethod() || sym.ExplicitParams() == nil })
	switch {
	case !ref.found():
		return nil
	case ref.symbols[0].IsModule() && ref.symbols[0].Has(types.Static):
		return c.thisOf(ref.symbols[0], source.Span{})
	}
	return c.definitionCode(s, func() typed.Expr { return c.use(ref, c.newCall(s, ref.symbols[0].Name, source.Span{})) })
}

// isAccessible reports whether code may use a member, which it cannot if that is private to another class.
func (c *Checker) isAccessible(sym *types.Symbol, call *call) bool {
	owner := sym.Owner
	if !sym.Has(types.Private|types.Protected) || sym.Has(types.Library|types.Qualified) || owner == nil || owner.Kind == types.Package {
		return true
	}
	for class := cmp.Or(call.heir, call.scope).enclosing; class != nil; class = class.Enclosing {
		for _, insider := range []*types.Symbol{class, class.Companion} {
			if insider != nil && (insider == owner || sym.Has(types.Protected) && c.BaseType(insider.SelfType(), owner) != nil) {
				return true
			}
		}
	}
	return false
}

func (c *Checker) checkAccess(sym *types.Symbol, call call) {
	if c.isAccessible(sym, &call) {
		return
	}
	subject, word := "`"+sym.Name+"`", "private to"
	if sym.Kind == types.Constructor {
		subject = "this constructor"
	}
	if sym.Has(types.Protected) {
		word = "protected in"
	}
	problem := source.Errorf(call.span, "%s is %s `%s`", subject, word, sym.Owner.Name)
	if definitionOf(sym).isPlainParameter() {
		problem.Hint = "write `val` before the parameter, or make the class a `case class`"
	}
	call.scope.report(problem)
}
