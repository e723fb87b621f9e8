// Package eval ties together the stages from syntax tree to running effects: package resolve lowers the tree to
// package ir, package compile turns that into the instructions of package vm, and package library supplies the names.
package eval

import (
	"zrepl/lang/eval/compile"
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/resolve"
	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	rt "zrepl/runtime"
)

// Program is source code that has been resolved, and compiled as far as it has run. It can be run any number of
// times, each on a new Thread, but by only one goroutine at a time.
type Program struct {
	Resolver *resolve.Resolver
	*compile.Compiler
}

// New returns a program that holds only the library. The cache may be nil, or one that earlier programs have filled.
func New(modules []vm.Module, cache *resolve.Cache) *Program {
	var types []vm.Type
	for _, module := range modules {
		types = append(types, module.Types...)
	}
	resolver := resolve.New(modules, cache)
	return &Program{resolver, compile.New(resolver, types)}
}

// NewThread returns the state for one run. It is the rt.Host of that run's scheduler.
func (p *Program) NewThread(outside *world.World) *vm.Thread {
	return vm.NewThread(p.Compiler, p.Resolver.Sites, outside)
}

// Evaluate returns the effect that calls a function as plain code and succeeds with its result.
func (p *Program) Evaluate(fn *ir.Function, args ...vm.Value) *rt.Effect {
	call := &rt.Op{Perform: func(f *rt.Fiber, _, _ vm.Value) rt.Next {
		return rt.Return(vm.ThreadOf(f).CallCode(p.Code(fn), args...))
	}}
	return call.Of(vm.Value{}, vm.Value{})
}
