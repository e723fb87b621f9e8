package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/check/advice"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

func (r *Resolver) unknownName(name string, at source.Span, s *scope) *source.Diagnostic {
	if problem := r.unsupported(name, at, s); problem != nil {
		return problem
	}
	if ref := r.lookup(s, name, types); ref.found() {
		problem := source.Errorf(at, "`%s` is %s, not a value", name, article(ref.symbols[0].keyword()))
		if hint, ok := advice.ForName(name); ok {
			problem = problem.WithHint("%s", hint)
		} else if c := ref.symbols[0].class; c != nil && !c.isAbstract() {
			problem = problem.WithHint("make an instance with `new %s(...)`", name)
		}
		return problem
	}
	return r.advise(source.Errorf(at, "`%s` is not defined", name), name, s, terms)
}

func (r *Resolver) unknownType(name *ast.NamedType, s *scope) *source.Diagnostic {
	last := len(name.Path) - 1
	if problem := r.unsupported(name.Path[0], name.Span, s); problem != nil && !r.lookup(s, name.Path[0], terms).found() {
		return problem
	}
	if problem := leftOut(name.Name(), name.Span); problem != nil {
		return problem
	}
	problem := source.Errorf(name.Span, "the type `%s` is not defined", strings.Join(name.Path, "."))
	if last == 0 {
		if ref := r.lookup(s, name.Name(), terms); ref.found() && ref.symbols[0].kind == objectSymbol {
			return problem.WithHint("`%s` is an object; its type is written `%[1]s.type`", name.Name())
		}
		return r.advise(problem, name.Name(), s, types)
	}
	if h, ok := r.pathHolder(s, name.Path[:last]); ok && h.class != nil {
		return suggest(problem, name.Name(), r.memberNames(h.class, types))
	}
	return problem
}

// unsupported explains a name that Scala or ZIO has and zrepl lacks, or returns nil.
func (r *Resolver) unsupported(name string, at source.Span, s *scope) *source.Diagnostic {
	if problem := leftOut(name, at); problem != nil {
		return problem
	}
	for outer := s; outer != nil; outer = outer.parent {
		if clause := outer.imports; clause != nil && clause.selector(name) != nil {
			original := clause.selector(name).Name.Name
			if h, ok := r.importedFrom(clause); ok && h.class != nil && !h.class.library {
				return r.noMember(h.class, original, at, s)
			}
			return source.Errorf(at, "zrepl does not have `%s`", strings.Join(append(slices.Clip(clause.path), original), "."))
		}
	}
	return nil
}

// leftOut explains a name from a part of Scala or ZIO that is out of scope, or returns nil.
func leftOut(name string, at source.Span) *source.Diagnostic {
	if what, ok := advice.Unsupported(name); ok {
		return source.Errorf(at, "zrepl does not support `%s` (%s)", name, what)
	}
	return nil
}

// advise adds the best hint for a name that is not in scope.
func (r *Resolver) advise(problem *source.Diagnostic, name string, s *scope, space namespace) *source.Diagnostic {
	if hint, ok := advice.ForName(name); ok {
		return problem.WithHint("%s", hint)
	}
	if r.pass == nil || len(r.pass.diagnostics) > maxAdvised {
		return problem
	}
	for _, pkg := range r.library.Packages() {
		if ref := r.lookupPath(r.rootScope, append(strings.Split(pkg, "."), name), space); ref.found() && !isHidden(ref.symbols[0]) && !strings.Contains(pkg, "runtime") {
			return problem.WithHint("add `import %s.%s`", pkg, name)
		}
	}
	if path := r.missingImport(s); path != "" {
		return problem.WithHint("it may come from `%s`, which zrepl does not have", path)
	}
	if console := r.class("zio.Console$"); space == terms && r.visibleMembers(console, s, name, terms) != nil {
		return problem.WithHint("did you mean `Console.%s`?", name)
	}
	return suggest(problem, name, mapped(filter(r.visible(s), func(sym *symbol) bool { return sym.in(space) }), nameOfSymbol))
}

// maxAdvised is how many mistakes of a unit get a suggestion, each of which costs a look at every name.
const maxAdvised = 20

func nameOfSymbol(sym *symbol) string { return sym.name }

func suggest(problem *source.Diagnostic, name string, known []string) *source.Diagnostic {
	if nearest, ok := advice.Nearest(name, known); ok {
		problem = problem.WithHint("did you mean `%s`?", nearest)
	}
	return problem
}

func (r *Resolver) memberNames(c *class, space namespace) []string {
	return mapped(filter(r.allMembers(c), func(sym *symbol) bool { return sym.in(space) && isListed(sym) }), nameOfSymbol)
}

func (r *Resolver) noMember(c *class, name string, at source.Span, s *scope) *source.Diagnostic {
	if problem := leftOut(name, at); problem != nil && c.library {
		return problem
	}
	if name == "apply" {
		return source.Errorf(at, "%s is not a function, so it takes no arguments", r.describe(c))
	}
	problem := source.Errorf(at, "%s has no member `%s`", r.describe(c), name)
	if c.isPackage() && c.library {
		problem = source.Errorf(at, "zrepl does not have `%s.%s`", c.path, name)
	}
	isEffect := r.extends(c, r.known.effect)
	if hint, ok := advice.ForMember(name); ok && (isEffect || c.library && strings.HasPrefix(c.path, "zio")) {
		return problem.WithHint("%s", hint)
	}
	known := r.memberNames(c, terms)
	if isNumeric(c.scalar) { // the units of time are extensions
		if unit, ok := advice.Unit(name); ok {
			return problem.WithHint("did you mean `%s`?", unit)
		}
		known = append(known, mapped(filter(r.visible(s), func(sym *symbol) bool { return sym.isExtension }), nameOfSymbol)...)
	}
	if problem = suggest(problem, name, known); problem.Hint != "" && len(name) > 3 {
		return problem
	}
	switch {
	case c.companion != nil && r.visibleMembers(c.companion, s, name, terms) != nil && c.IsObject:
		problem = problem.WithHint("`%s` is a method of each %s, not of the object", name, c.SimpleName)
	case c.companion != nil && r.visibleMembers(c.companion, s, name, terms) != nil:
		problem = problem.WithHint("did you mean `%s.%s`?", c.SimpleName, name)
	case isEffect && name == "withFilter":
		problem.Message = "a `for` over effects cannot filter, so it takes no `if` guard and no pattern that may not match"
		problem.Hint = "use `ZIO.when(condition)(effect)`, or `filterOrFail`, or match on the value in the next line"
	case isEffect:
		problem.Hint = describesHint
	case c == r.known.function:
		problem.Hint = "are its arguments missing?"
	case !c.isModule() && r.visibleMembers(r.known.effect, s, name, terms) != nil:
		problem = problem.WithHint("`%s` is a method of effects; wrap a plain value in `ZIO.succeed(...)`, or bind it with `=` in place of `<-`", name)
	}
	return problem
}
