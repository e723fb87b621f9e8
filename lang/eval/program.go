// Package eval ties together the stages from syntax tree to running effects: package check makes a typed tree,
// package lower turns that into package ir, package compile turns that into the instructions of package vm, and
// package library supplies the names.
package eval

import (
	"io/fs"

	"zrepl/lang/check"
	"zrepl/lang/eval/compile"
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/lower"
	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

// Program is source code that has been checked, and compiled as far as it has run. It can be run any number of
// times, each on a new Thread, but by only one goroutine at a time.
type Program struct {
	Checker *check.Checker
	Lowerer *lower.Lowerer
	*compile.Compiler
}

// New returns a program that holds only the library. The cache may be nil, or one that earlier programs have filled.
func New(modules []vm.Module, cache *check.Cache) *Program {
	var sources []fs.FS
	var goTypes []vm.Type
	for _, module := range modules {
		sources, goTypes = append(sources, module.Sources), append(goTypes, module.Types...)
	}
	checker := check.New(sources, cache)
	lowerer := lower.New(checker, modules)
	return &Program{checker, lowerer, compile.New(lowerer, goTypes)}
}

// Add checks files as one unit, which sees the names of earlier units, and lowers it. The unit is nil if any
// diagnostic is an error, unless options say Confine.
func (p *Program) Add(files []*ast.File, options check.Options) (*lower.Unit, []*source.Diagnostic) {
	unit, diagnostics := p.Checker.Check(files, options)
	if unit == nil {
		return nil, diagnostics
	}
	return p.Lowerer.Unit(unit), diagnostics
}

// Watch has reached hear the path of each member that code comes to need, and of the members that this overrides.
func (p *Program) Watch(reached func(path string)) {
	p.Checker.Reached = func(sym *types.Symbol) {
		for ; sym != nil && sym.Owner != nil; sym = p.Checker.Types().Overridden(sym) {
			if reached(sym.Path()); !sym.IsValue() && !sym.IsMethod() {
				return
			}
		}
	}
	p.Lowerer.Reached = p.Checker.Reached
}

// NewThread returns the state for one run. It is the rt.Host of that run's scheduler.
func (p *Program) NewThread(outside *world.World) *vm.Thread {
	return vm.NewThread(p.Compiler, p.Lowerer.Sites, outside)
}

// Evaluate returns the effect that calls a function as plain code and succeeds with its result.
func (p *Program) Evaluate(fn *ir.Function, args ...vm.Value) *rt.Effect {
	type call struct {
		code *vm.Code
		args []vm.Value
	}
	return rt.DoWith(call{p.Code(fn), args}, func(f *rt.Fiber, c call) rt.Next { return rt.Return(vm.ThreadOf(f).CallCode(c.code, c.args...)) })
}
