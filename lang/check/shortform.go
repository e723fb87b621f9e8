package check

import (
	"maps"
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// maxInstances bounds the instances of one def, which could call itself with ever larger types.
const maxInstances = 64

// A mistake in an instance is shown with the nearest calls that led to it, as far as they are readable.
const maxCallNotes, maxSignatureLength = 3, 200

// applyShortForm checks a call of a def whose parameters lack types, as a call of its instance for the types of the
// arguments.
func (c *Checker) applyShortForm(p *pairing, receiver typed.Expr, call call) typed.Expr {
	paramTypes, checked := map[*ast.Param]types.Type{}, map[*argument]typed.Expr{}
	for _, list := range p.lists {
		for i, param := range list.Params {
			node := definitionOf(param).node.(*ast.Param)
			at := slices.IndexFunc(list.args, func(arg pairedArgument) bool { return arg.param == i })
			if node.Type != nil {
				continue
			}
			value := invalid(call.span)
			if at >= 0 {
				value = c.definitionCode(call.scope, func() typed.Expr { return c.argumentValue(list.args[at].argument, call.scope, nil) })
				checked[list.args[at].argument] = value
			} else if param.Has(types.HasDefault) {
				value = c.Default(param)
			}
			if paramTypes[node] = c.Solved(c.checkSize(c.Widen(value.Type(), 1), call.span, call.scope)); c.IsInvalid(paramTypes[node]) {
				return invalid(call.whole)
			}
		}
	}
	instance := c.instanceFor(p.method, paramTypes, call)
	if instance == nil {
		return invalid(call.whole)
	}
	call.lists = slice.Map(call.lists, func(list argumentList) argumentList {
		list.items = slice.Map(list.items, func(arg *argument) *argument {
			copied := *arg
			if value := checked[arg]; value != nil {
				copied.value = value
			}
			return &copied
		})
		return list
	})
	return c.callMethod([]*types.Symbol{instance}, receiver, call)
}

// instanceFor returns a def in short form with types for its parameters, or nil if it has a mistake with those.
func (c *Checker) instanceFor(generic *types.Symbol, paramTypes map[*ast.Param]types.Type, call call) *types.Symbol {
	def := definitionOf(generic)
	for _, instance := range def.instances {
		if maps.EqualFunc(definitionOf(instance).paramTypes, paramTypes, c.IsSame) {
			return instance
		}
	}
	if len(def.instances) == maxInstances {
		call.scope.report(source.Errorf(call.span, "`%s` is called with more than %d kinds of argument", generic.Name, maxInstances).
			WithHint("write the types of its parameters"))
		return nil
	}
	s := def.scope.derive()
	s.problems = &problems{}
	instance := &types.Symbol{
		Name: generic.Name, Kind: types.Method, Flags: generic.Flags&^types.UntypedParams | types.Final, Span: generic.Span, Owner: generic.Owner,
		Completer: c, Definition: &definition{scope: s, node: def.node, extension: def.extension, paramTypes: paramTypes},
	}
	def.instances = append(def.instances, instance)
	if c.Body(instance); s.problems.errors == 0 {
		return instance
	}
	def.instances = slices.DeleteFunc(def.instances, func(other *types.Symbol) bool { return other == instance })
	for _, problem := range s.problems.list {
		if signature := c.showSignature(instance); len(problem.Notes) < maxCallNotes && len(signature) < maxSignatureLength {
			problem = problem.WithNote(call.span, "in this call, as `%s`", signature)
		}
		call.scope.report(problem)
	}
	return nil
}
