package check

import (
	"slices"
	"strings"

	"zrepl/lang/check/advice"
	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

func (c *Checker) unknownName(name string, at source.Span, s *scope) *source.Diagnostic {
	if problem := c.unsupported(name, at, s); problem != nil {
		return problem
	}
	for class := s.enclosing; class != nil; class = class.Enclosing {
		if definitionOf(class).hasUnknownParent {
			return nil
		}
	}
	if ref := c.lookup(s, name, types.Types); ref.found() {
		problem := source.Errorf(at, "`%s` is %s, not a value", name, article(keyword(ref.symbols[0])))
		if hint, ok := advice.ForName(name); ok {
			problem = problem.WithHint("%s", hint)
		} else if class := ref.symbols[0]; class.Kind == types.Class && !class.Has(types.Abstract) {
			problem = problem.WithHint("make an instance with `new %s(...)`", name)
		}
		return problem
	}
	return c.advise(source.Errorf(at, "`%s` is not defined", name), name, s, types.Terms)
}

func (c *Checker) unknownType(name *ast.NamedType, s *scope) *source.Diagnostic {
	last := len(name.Path) - 1
	if problem := c.unsupported(name.Path[0], name.Span, s); problem != nil && !c.lookup(s, name.Path[0], types.Terms).found() {
		return problem
	}
	if problem := leftOut(name.Name(), name.Span); problem != nil {
		return problem
	}
	problem := source.Errorf(name.Span, "the type `%s` is not defined", strings.Join(name.Path, "."))
	if last == 0 {
		if ref := c.lookup(s, name.Name(), types.Terms); ref.found() && ref.symbols[0].Kind == types.Object {
			return problem.WithHint("`%s` is an object; its type is written `%[1]s.type`", name.Name())
		}
		return c.advise(problem, name.Name(), s, types.Types)
	}
	if prefix := c.path(s, name.Path[:last]); prefix != nil {
		if c.IsInvalid(prefix.Type()) {
			return nil
		}
		return suggest(problem, name.Name(), c.memberNames(prefix.Type(), types.Types))
	}
	return problem
}

// unsupported explains a name that Scala or ZIO has and zrepl lacks, or returns nil.
func (c *Checker) unsupported(name string, at source.Span, s *scope) *source.Diagnostic {
	if problem := leftOut(name, at); problem != nil {
		return problem
	}
	for outer := s; outer != nil; outer = outer.parent {
		if clause := outer.imports; clause != nil && clause.selector(name) != nil {
			original := clause.selector(name).Name.Name
			if from := c.importedFrom(clause); from != nil && (c.ClassOf(from.Type()) == nil || !c.ClassOf(from.Type()).Has(types.Library)) {
				return c.noMember(from, original, at, s)
			}
			return lacking(at, "zrepl does not have `%s`", strings.Join(append(slices.Clip(clause.path), original), "."))
		}
	}
	return nil
}

// leftOut explains a name from a part of Scala or ZIO that is out of scope, or returns nil.
func leftOut(name string, at source.Span) *source.Diagnostic {
	if what, ok := advice.Unsupported(name); ok {
		return lacking(at, "zrepl does not support `%s` (%s)", name, what)
	}
	return nil
}

// advise adds the best hint for a name that is not in scope.
func (c *Checker) advise(problem *source.Diagnostic, name string, s *scope, space types.Namespace) *source.Diagnostic {
	if hint, ok := advice.ForName(name); ok {
		return problem.WithHint("%s", hint)
	}
	if s.library || c.problems.errors > maxAdvised {
		return problem
	}
	for _, pkg := range c.library.Packages() {
		if ref := c.lookupPath(c.rootScope, append(strings.Split(pkg, "."), name), space); ref.found() && !isHidden(ref.symbols[0]) && !strings.Contains(pkg, "runtime") {
			return problem.WithHint("add `import %s.%s`", pkg, name)
		}
	}
	if path := c.missingImport(s); path != "" {
		return problem.WithHint("it may come from `%s`, which zrepl does not have", path)
	}
	if console := c.Lookup("zio.Console", types.Terms)[0].OwnType(); space == types.Terms && c.visibleMembers(console, s, name, types.Terms) != nil {
		return problem.WithHint("did you mean `Console.%s`?", name)
	}
	return suggest(problem, name, slice.Map(filter(c.visible(s), func(sym *types.Symbol) bool { return sym.In(space) }), nameOfSymbol))
}

// maxAdvised is how many mistakes of a unit get a suggestion, each of which costs a look at every name.
const maxAdvised = 20

func suggest(problem *source.Diagnostic, name string, known []string) *source.Diagnostic {
	if nearest, ok := advice.Nearest(name, known); ok {
		problem = problem.WithHint("did you mean `%s`?", nearest)
	}
	return problem
}

// missingImport returns the path of the nearest wildcard import that means nothing, or "".
func (c *Checker) missingImport(s *scope) string {
	for ; s != nil; s = s.parent {
		if clause := s.imports; clause != nil && clause.wildcard {
			if path := strings.Join(clause.path, "."); c.importedFrom(clause) == nil && !advice.OnlyForCompiler(path) {
				return path
			}
		}
	}
	return ""
}

// allMembers lists the members of a type, each ancestor's in turn, overridden ones included.
func (c *Checker) allMembers(t types.Type) (all []*types.Symbol) {
	parts := c.Parts(t)
	if parts == nil {
		parts = []types.Type{t}
	}
	for _, part := range parts {
		if class := c.ClassOf(part); class != nil {
			for _, ancestor := range class.Linearization() {
				all = append(all, ancestor.Declared().Symbols...)
			}
		}
	}
	return filter(all, isListed)
}

// visible returns the symbols that a scope sees, nearest first.
func (c *Checker) visible(s *scope) (all []*types.Symbol) {
	for at := s; at != nil; at = at.parent {
		switch {
		case at.names != nil:
			all = append(all, at.names.Symbols...)
		case at.class != nil:
			all = append(all, c.allMembers(at.class.OwnType())...)
		case at.top:
			for _, sym := range slices.Backward(c.top.symbols) {
				all = append(all, sym)
			}
		case at.imports != nil && c.importedFrom(at.imports) != nil:
			all = append(all, filter(c.allMembers(at.imports.from.Type()), func(sym *types.Symbol) bool {
				original, ok := at.imports.original(sym.Name)
				return ok && original == sym.Name && sym.Owner != c.Any.Sym
			})...)
		}
	}
	return filter(all, isListed)
}

func (c *Checker) memberNames(t types.Type, space types.Namespace) []string {
	return slice.Map(filter(c.allMembers(t), func(sym *types.Symbol) bool { return sym.In(space) }), nameOfSymbol)
}

func (c *Checker) noMember(receiver typed.Expr, name string, at source.Span, s *scope) *source.Diagnostic {
	t := receiver.Type()
	class := c.ClassOf(t)
	if class == nil || slices.ContainsFunc(class.Linearization(), func(a *types.Symbol) bool { return definitionOf(a).hasUnknownParent }) {
		return nil
	}
	isLibrary := class.Has(types.Library)
	if problem := leftOut(name, at); problem != nil && isLibrary {
		return problem
	}
	if name == "apply" {
		return source.Errorf(at, "%s is not a function, so it takes no arguments", c.describe(t))
	}
	problem := source.Errorf(at, "%s has no member `%s`", c.describe(t), name)
	if class.Kind == types.Package && isLibrary {
		problem = lacking(at, "zrepl does not have `%s.%s`", class.Path(), name)
	}
	if hint, ok := advice.ForMember(name); ok && isLibrary && strings.HasPrefix(class.Path(), "zio") {
		return problem.WithHint("%s", hint)
	}
	if s.library || c.problems.errors > maxAdvised {
		return problem
	}
	known := c.memberNames(t, types.Terms)
	if c.rank(t) != noNumber { // the units of time are extensions
		if unit, ok := advice.Unit(name); ok {
			return problem.WithHint("did you mean `%s`?", unit)
		}
		known = append(known, slice.Map(filter(c.visible(s), func(sym *types.Symbol) bool { return sym.Has(types.Extension) }), nameOfSymbol)...)
	}
	if problem = suggest(problem, name, known); problem.Hint != "" && len(name) > 3 {
		return problem
	}
	has := func(owner *types.Symbol) bool {
		return owner != nil && c.visibleMembers(owner.OwnType(), s, name, types.Terms) != nil
	}
	switch isEffect := class.Extends(c.known.effect); {
	case has(class.Companion) && class.Kind == types.Object:
		problem = problem.WithHint("`%s` is a method of each %s, not of the object", name, class.Name)
	case has(class.Companion) && !isEffect:
		problem = problem.WithHint("did you mean `%s.%s`?", class.Name, name)
	case isEffect && name == "withFilter":
		problem.Message = "a `for` over effects cannot filter, so it takes no `if` guard and no pattern that may not match"
		problem.Hint = "use `ZIO.when(condition)(effect)`, or `filterOrFail`, or match on the value in the next line"
	case isEffect && has(class.Companion):
		problem = problem.WithHint("did you mean `ZIO.%s`?", name)
	case isEffect:
		problem.Hint = describesHint
	case class.Has(types.FunctionClass):
		problem.Hint = "are its arguments missing?"
	case !class.IsModule() && has(c.known.effect):
		problem = problem.WithHint("`%s` is a method of effects; wrap a plain value in `ZIO.succeed(...)`, or bind it with `=` in place of `<-`", name)
	}
	return problem
}
