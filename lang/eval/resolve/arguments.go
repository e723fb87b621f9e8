package resolve

import (
	"slices"

	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// match pairs the written arguments of a call with the parameters of one method, by shape alone.
type match struct {
	method   *symbol
	sig      *signature
	args     [][]*argument  // for each parameter; none if it is left to its default or is implicit
	used     int            // how many of the written lists the method takes
	missing  *parameterList // the first list that was not written, which makes the call a function
	filled   int            // how many parameter lists come before missing
	tupled   bool           // several arguments stand for one tuple, or none for ()
	flexible bool           // it draws on a default or a repeated parameter
	supplied bool           // an empty list is taken as written
	problem  *source.Diagnostic
	rivals   []*symbol // overloads that a function made of this match must still choose among
}

func (r *Resolver) matchCall(method *symbol, c call) *match {
	sig := r.signatureOf(method)
	m := &match{method: method, sig: sig, args: make([][]*argument, len(sig.params)), filled: len(sig.lists)}
	for i := range sig.lists {
		list := &sig.lists[i]
		if list.implicit && m.used < len(c.lists) && len(c.lists[m.used].items) == 0 && m.used == 0 {
			m.used++ // `new A()` or `f()`, where all parameters are implicit
		}
		switch written := m.used < len(c.lists); {
		case list.implicit && (!written || (list.using || list.tags && !c.scope.library) && !c.lists[m.used].using):
			// The list is left to the search for implicits.
		case written:
			r.matchList(m, list, c.lists[m.used], c)
			m.used++
		case r.maySupply(method, list, c):
			m.supplied, m.flexible = true, m.flexible || len(list.params) > 0
		default:
			m.missing, m.filled = list, i
			return m
		}
		if m.problem != nil {
			return m
		}
	}
	// Evidence that the library leaves out, such as a Trace, may still be passed.
	for m.used < len(c.lists) && c.lists[m.used].using && method.entry != nil {
		m.used++
	}
	return m
}

// maySupply reports whether a list that is not written stands for (), and does not ask for a function.
func (r *Resolver) maySupply(method *symbol, list *parameterList, c call) bool {
	params, _, wantsFunction := r.functionParts(c.expected)
	if len(list.params) == 0 {
		return !c.eta && (!wantsFunction || len(params) > 0)
	}
	return !r.asksForFunction(method, c) && !wantsFunction &&
		!slices.ContainsFunc(list.params, func(p *parameter) bool { return r.defaulted(p) == nil })
}

// asksForFunction reports whether a method that could be called with no arguments is meant as a function.
// Where the parameter that it is passed to is unknown, println is one, but text.toUpperCase is a value.
func (r *Resolver) asksForFunction(method *symbol, c call) bool {
	return c.eta || c.isArgument && r.declaredType(method).scalar() == rt.KindUnit
}

func (r *Resolver) matchList(m *match, list *parameterList, written argumentList, c call) {
	params, items := list.params, written.items
	if len(params) == 1 && len(items) != 1 && r.mayTuple(params[0], items, c) {
		m.tupled, m.args[params[0].index] = true, []*argument{r.tupleArgument(written)}
		return
	}
	for position, arg := range items {
		at := min(position, len(params)-1)
		switch {
		case arg.name != "":
			if at = r.parameterNamed(m.method, list, arg.name); at < 0 {
				m.problem = r.noParameter(m.method, list, arg)
				return
			}
		case at < 0 || at < position && !params[at].repeated:
			m.problem = r.wrongCount(m.method, list, written, c)
			return
		}
		p := params[at]
		switch {
		case m.args[p.index] != nil && (!p.repeated || arg.name != "" || arg.spread):
			m.problem = source.Errorf(arg.span, "`%s` is given twice", p.name)
		case arg.spread && !p.repeated:
			m.problem = source.Errorf(arg.span, "`%s` is not a repeated parameter, so a sequence cannot be spread into it", p.name)
		}
		m.args[p.index] = append(m.args[p.index], arg)
	}
	for _, p := range params {
		omitted := m.args[p.index] == nil
		m.flexible = m.flexible || omitted || p.repeated
		if omitted && !p.repeated && !list.implicit && r.defaulted(p) == nil && m.problem == nil {
			m.problem = r.wrongCount(m.method, list, written, c)
		}
	}
}

// parameterNamed finds a parameter by its name, or by the one that an overridden method gives it.
func (r *Resolver) parameterNamed(method *symbol, list *parameterList, name string) int {
	for ; method != nil && method.isMethod(); method = r.overridden(method) {
		all := r.signatureOf(method).params
		if at := slices.IndexFunc(list.params, func(p *parameter) bool { return p.index < len(all) && all[p.index].name == name }); at >= 0 {
			return at
		}
	}
	return -1
}

func (r *Resolver) mayTuple(p *parameter, items []*argument, c call) bool {
	if p.repeated || slices.ContainsFunc(items, func(arg *argument) bool { return arg.name != "" || arg.spread }) {
		return false
	}
	takesAnything := r.classOf(p.typ) == nil && p.typ.arg(0) == nil
	if len(items) == 0 {
		return r.defaulted(p) == nil && (takesAnything || p.typ.scalar() == rt.KindUnit)
	}
	return takesAnything || c.infix || p.typ.class == r.known.tuple
}

func (r *Resolver) tupleArgument(written argumentList) *argument {
	return &argument{span: written.span, lower: func(expected *typ) typed { return r.tuple(written.items, expected) }}
}

// given returns the arguments of a match in the order in which they are written, each with its parameter.
func (m *match) given(c call) (args []*argument, params []*parameter) {
	for _, p := range m.sig.params {
		for _, arg := range m.args[p.index] {
			args, params = append(args, arg), append(params, p)
		}
	}
	if m.tupled || !slices.ContainsFunc(args, func(arg *argument) bool { return arg.name != "" }) {
		return args, params
	}
	var ordered []*argument
	var theirs []*parameter
	for _, list := range c.lists[:m.used] {
		for _, arg := range list.items {
			if at := slices.Index(args, arg); at >= 0 {
				ordered, theirs = append(ordered, arg), append(theirs, params[at])
			}
		}
	}
	return ordered, theirs
}

func (r *Resolver) wrongCount(method *symbol, list *parameterList, written argumentList, c call) *source.Diagnostic {
	required := len(filter(list.params, func(p *parameter) bool { return !p.repeated && r.defaulted(p) == nil }))
	takes := counted(len(list.params), "argument")
	switch {
	case required < len(list.params) && len(written.items) > len(list.params):
		takes = "at most " + takes
	case required < len(list.params):
		takes = "at least " + counted(required, "argument")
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

// parameterOf returns the parameter that a written argument fills, or nil.
func (m *match) parameterOf(arg *argument) *parameter {
	if at := slices.IndexFunc(m.args, func(args []*argument) bool { return slices.Contains(args, arg) }); at >= 0 {
		return m.sig.params[at]
	}
	return nil
}
