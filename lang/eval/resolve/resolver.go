// Package resolve turns syntax trees into ir: it gives every name its meaning and spells out classes, patterns,
// comprehensions and argument lists.
package resolve

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

type mark struct{}

// Resolver resolves the units of one program or session against the library.
type Resolver struct{ Sites *ir.Sites }

// New returns a resolver for the given library.
func New(modules []vm.Module) *Resolver { return &Resolver{Sites: &ir.Sites{}} }

// GlobalCount returns the number of global slots so far. It also grows when library code is linked or lowered.
func (r *Resolver) GlobalCount() int { return 0 }

// Resolve resolves files as one unit. The unit is nil if any diagnostic is an error.
func (r *Resolver) Resolve(files []*ast.File, options Options) (*Unit, []*source.Diagnostic) {
	return nil, []*source.Diagnostic{source.Errorf(source.Span{}, "resolving is not supported yet")}
}

// Retract withdraws what the latest unit's statements defined, from the given one on.
func (r *Resolver) Retract(unit *Unit, fromStatement int) { unit.marks = nil }

// Define adds a top-level val and returns its global slot.
func (r *Resolver) Define(name string) (slot int) { return 0 }

// Names lists the names that a new unit would see, sorted.
func (r *Resolver) Names() []Name { return nil }

// Members lists the members of a class, inherited ones included, sorted.
func (r *Resolver) Members(class *ir.Class) []Name { return nil }

// Link implements ir.Linker.
func (r *Resolver) Link(send *ir.Send, class *ir.Class) ir.Expr { return &ir.Mistake{} }

// Class implements ir.Linker.
func (r *Resolver) Class(name string) *ir.Class { return nil }

// Static implements ir.Linker.
func (r *Resolver) Static(path string, args []ir.Expr) ir.Expr { return &ir.Mistake{} }
