package resolve

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"zrepl/lang/eval/advice"
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// report records an error, if a unit is being resolved.
func (r *Resolver) report(problem *source.Diagnostic) {
	if r.pass != nil {
		r.pass.diagnostics = append(r.pass.diagnostics, problem)
	}
}

func (r *Resolver) warns(s *scope) bool { return r.pass != nil && r.pass.Warnings && !s.library }

func (r *Resolver) warn(s *scope, problem *source.Diagnostic) {
	if r.warns(s) {
		problem.Severity = source.Warning
		r.report(problem)
	}
}

// refuse reports an error, and returns code that reports it too: the library is resolved while a program runs.
func (r *Resolver) refuse(s *scope, problem *source.Diagnostic) typed {
	return r.reject(call{scope: s}, problem)
}

// reject is refuse for a call, which may be only a trial.
func (r *Resolver) reject(c call, problem *source.Diagnostic) typed {
	if c.trial != nil {
		c.trial.problem = cmp.Or(c.trial.problem, problem)
	} else {
		r.report(problem)
		c.resolveAll()
	}
	return typed{expr: r.mistake(c, problem)}
}

func (r *Resolver) mistake(c call, problem *source.Diagnostic) ir.Expr {
	mistake := &ir.Mistake{Site: c.site, Message: problem.Message, Hint: problem.Hint}
	if c.scope.library && !c.linking && problem.Span.File != nil {
		mistake.Hint = "this is a fault in zrepl's library, at " + problem.Span.String()
	}
	return mistake
}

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
	if _, leftOut := advice.Unsupported(name.Name()); leftOut {
		return r.unsupported(name.Name(), name.Span, s)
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
	if what, ok := advice.Unsupported(name); ok {
		return source.Errorf(at, "zrepl does not support `%s` (%s)", name, what)
	}
	for outer := s; outer != nil; outer = outer.parent {
		if clause := outer.imports; clause != nil && clause.selector(name) != nil {
			original := clause.selector(name).Name.Name
			if h, ok := r.source(clause); ok && h.class != nil && !h.class.library {
				return r.noMember(h.class, original, at, s)
			}
			return source.Errorf(at, "zrepl does not have `%s`", strings.Join(append(slices.Clip(clause.path), original), "."))
		}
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
	for _, pkg := range r.Library.Packages() {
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
	if what, ok := advice.Unsupported(name); ok && c.library {
		return source.Errorf(at, "zrepl does not support `%s` (%s)", name, what)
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
		problem.Hint = "an effect only describes its value; get at that with `<-` in a `for`, or with `map`"
	case c == r.known.function:
		problem.Hint = "are its arguments missing?"
	case !c.isModule() && r.visibleMembers(r.known.effect, s, name, terms) != nil:
		problem = problem.WithHint("`%s` is a method of effects; wrap a plain value in `ZIO.succeed(...)`, or bind it with `=` in place of `<-`", name)
	}
	return problem
}

// describe names a class, object or package for a message.
func (r *Resolver) describe(c *class) string {
	switch {
	case c.isPackage():
		return "the package `" + c.path + "`"
	case c.IsObject:
		return "`" + c.SimpleName + "`"
	case c == r.known.effect:
		return "an effect"
	case c == r.known.function:
		return "a function"
	case c == r.known.tuple:
		return "a tuple"
	case c == r.known.any:
		return "an Object"
	case c.anonymous && len(c.parents) > 0:
		return r.describe(c.parents[0].class)
	case c.library && r.extends(c, r.class("zio.Fiber")):
		return "a Fiber"
	case c.SimpleName == "::":
		return "a List"
	case c.SimpleName == "Unit":
		return "Unit"
	}
	return article(c.SimpleName)
}

func article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeioAEIO") {
		return "an " + noun
	}
	return "a " + noun
}

func count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

func calleeName(method *symbol) string {
	if method.kind == constructorSymbol || method.name == "apply" && method.owner != nil {
		return method.owner.SimpleName
	}
	return method.name
}

// Signature returns the name and parameters of the method that the user's code calls at a place, or nothing.
func (r *Resolver) Signature(at source.Span) string {
	if method := r.callees[at]; method != nil {
		return r.showSignature(method)
	}
	return ""
}

// showSignature returns the name and parameters of a method, as they are written.
func (r *Resolver) showSignature(method *symbol) string {
	var out strings.Builder
	out.WriteString(calleeName(method))
	for _, list := range r.signatureOf(method).lists {
		if !list.implicit {
			out.WriteString("(" + strings.Join(mapped(list.params, r.showParameter), ", ") + ")")
		}
	}
	return out.String()
}

func (r *Resolver) showParameter(p *parameter) string {
	if node, ok := p.node.(*ast.Param); ok && node.Type != nil {
		return p.name + ": " + node.Type.Pos().Text()
	}
	return p.name + ": " + r.show(p.typ)
}

func (r *Resolver) wrongCount(method *symbol, list *parameterList, written argumentList, c call) *source.Diagnostic {
	required := len(filter(list.params, func(p *parameter) bool { return !p.repeated && r.defaulted(p) == nil }))
	takes := count(len(list.params), "argument")
	switch {
	case required < len(list.params) && len(written.items) > len(list.params):
		takes = "at most " + takes
	case required < len(list.params):
		takes = "at least " + count(required, "argument")
	}
	problem := source.Errorf(c.span, "`%s` takes %s, but is given %d", calleeName(method), takes, len(written.items))
	if len(written.items) >= required && len(written.items) <= len(list.params) {
		problem.Message = "`" + calleeName(method) + "` is missing an argument that has no default"
	}
	return problem.WithHint("it is defined as `%s`", r.showSignature(method))
}

func (r *Resolver) noParameter(method *symbol, list *parameterList, arg *argument) *source.Diagnostic {
	problem := source.Errorf(arg.span, "`%s` has no parameter `%s`", calleeName(method), arg.name).WithHint("it is defined as `%s`", r.showSignature(method))
	return suggest(problem, arg.name, mapped(list.params, func(p *parameter) string { return p.name }))
}
