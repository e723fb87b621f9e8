package check

import (
	"slices"

	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// pairing pairs the written arguments of a call with the parameters of one method, by shape alone.
type pairing struct {
	method   *types.Symbol
	lists    []pairedList
	used     int  // how many of the written lists the method takes
	missing  bool // the list after lists was not written, which makes the call a function
	flexible bool // it draws on a default, on tupling, or on an empty list that is not written
	problem  *source.Diagnostic
}

type pairedList struct {
	types.ParamList
	written bool
	args    []pairedArgument // in the order in which they are written
}

type pairedArgument struct {
	*argument
	param int // within its list
}

func (c *Checker) pair(method *types.Symbol, call *call) *pairing {
	p := &pairing{method: method}
	for _, list := range method.Lists() {
		paired := pairedList{ParamList: list}
		if list.Implicit && p.used == 0 && len(call.lists) > 0 && len(call.lists[0].items) == 0 && method.Has(types.Library) {
			p.used++ // `f()`, where all parameters are implicit
		}
		switch isWritten := p.used < len(call.lists); {
		case list.Implicit && (!isWritten || !call.lists[p.used].using && (list.Using || c.isSupplied(list, call))):
		case isWritten:
			paired.written = true
			c.pairList(p, &paired, call.lists[p.used], call)
			p.used++
		case c.maySupply(method, list, call):
			p.flexible = p.flexible || len(list.Params) > 0
		default:
			p.missing = true
			return p
		}
		if p.lists = append(p.lists, paired); p.problem != nil {
			break
		}
	}
	if given := max(len(call.writtenTypes), len(call.typeArgs)); p.problem == nil && given > 0 && method.TypeParams() != nil {
		if own := len(method.TypeParams()); given > own || given < own && !method.Has(types.Extension) && (!method.Has(types.Library) || method.Has(types.Synthetic)) {
			p.problem = source.Errorf(call.span, "`%s` takes %s, but is given %d", calleeName(method), counted(own, "type argument"), given)
		}
	}
	return p
}

// isSupplied reports whether a list holds only what the checker makes itself, so that a program's next list is
// meant for the result.
func (c *Checker) isSupplied(list types.ParamList, call *call) bool {
	return !call.scope.library && !slices.ContainsFunc(list.Params, func(param *types.Symbol) bool {
		return !param.Has(types.Library) || !param.Has(types.Erased) && c.SymbolOf(param.Type()) != c.class(tagClass)
	})
}

// maySupply reports whether a list that is not written stands for (), and does not ask for a function.
func (c *Checker) maySupply(method *types.Symbol, list types.ParamList, call *call) bool {
	wanted := c.expectedFunction(call.expected)
	if len(list.Params) == 0 {
		return !call.eta && (wanted == nil || len(wanted.Args) > 1)
	}
	// The library writes some overloads, such as println and println(x), as one method with defaults.
	return !call.eta && wanted == nil && method.Has(types.Library) &&
		!slices.ContainsFunc(list.Params, func(param *types.Symbol) bool { return !param.Has(types.HasDefault) })
}

func (c *Checker) pairList(p *pairing, list *pairedList, written argumentList, call *call) {
	params, items := list.Params, written.items
	if len(params) == 1 && len(items) != 1 && c.mayTuple(p.method, params[0], items, call) {
		tuple := &argument{span: written.span, check: func(s *scope, expected types.Type) typed.Expr {
			return c.tuple(items, written.span, s, c.hint(expected))
		}}
		p.flexible, list.args = true, []pairedArgument{{tuple, 0}}
		return
	}
	isGiven := make([]bool, len(params))
	for position, arg := range items {
		at := min(position, len(params)-1)
		switch {
		case arg.name != "":
			if at = c.parameterNamed(p.method, params, arg.name); at < 0 {
				p.problem = c.noParameter(p.method, params, arg)
				return
			}
		case at < 0 || at < position && !params[at].Has(types.Repeated):
			p.problem = c.wrongCount(p.method, params, written, call)
			return
		}
		switch param := params[at]; {
		case isGiven[at] && (!param.Has(types.Repeated) || arg.name != "" || arg.spread):
			p.problem = source.Errorf(arg.span, "`%s` is given twice", param.Name)
		case arg.spread && !param.Has(types.Repeated):
			p.problem = source.Errorf(arg.span, "`%s` is not a repeated parameter, so a sequence cannot be spread into it", param.Name)
		}
		isGiven[at], list.args = true, append(list.args, pairedArgument{arg, at})
	}
	for i, param := range params {
		if isGiven[i] || param.Has(types.Repeated) {
			continue
		}
		if p.flexible = true; !written.using && !c.hasDefault(p.method, param) && p.problem == nil {
			p.problem = c.wrongCount(p.method, params, written, call)
		}
	}
}

// parameterNamed finds a parameter by its name, or by the one that an overridden method gives it.
func (c *Checker) parameterNamed(method *types.Symbol, list []*types.Symbol, name string) int {
	own := method.Params()
	for ; method != nil; method = c.Overridden(method) {
		if at := slices.IndexFunc(method.Params(), func(param *types.Symbol) bool { return param.Name == name }); at >= 0 && at < len(own) {
			return slices.Index(list, own[at])
		}
	}
	return -1
}

func (c *Checker) mayTuple(method, param *types.Symbol, items []*argument, call *call) bool {
	if param.Has(types.Repeated) || slices.ContainsFunc(items, func(arg *argument) bool { return arg.name != "" || arg.spread }) {
		return false
	}
	class := c.ClassOf(param.Type())
	takesAnything := class == nil || class == c.Any.Sym
	if len(items) == 0 {
		return !c.hasDefault(method, param) && (takesAnything || class == c.known.unit.Sym)
	}
	return takesAnything || call.infix || class.Has(types.TupleClass)
}

func (c *Checker) hasDefault(method, param *types.Symbol) bool {
	_, origin := c.defaultOf(method, param)
	return origin != nil
}

// defaultOf returns the parameter whose default serves param, with its method: its own, or one that it overrides.
// They are nil if there is none.
func (c *Checker) defaultOf(method, param *types.Symbol) (owner, origin *types.Symbol) {
	at := slices.Index(method.Params(), param)
	for method != nil && at < len(method.Params()) {
		if origin := method.Params()[at]; origin.Has(types.HasDefault) {
			return method, origin
		}
		if from := definitionOf(method).defaultsFrom; from != nil {
			method = from
		} else {
			method = c.Overridden(method)
		}
	}
	return nil, nil
}
