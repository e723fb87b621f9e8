// Package lower turns the tree of a checked program into ir. It decides nothing that Scala's rules for names and
// types decide: it only gives values a place to live, classes a layout, and code its order of evaluation.
//
// A user's code is lowered at once, and the library's when it is first compiled. A call that depends on the class of
// its receiver stays an ir.Send, which Link completes for each class that turns up.
package lower

import (
	"cmp"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/typed"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

// Library classes that lowering itself refers to.
const (
	booleanClass  = "scala.Boolean"
	functionClass = "scala.Function"
	tupleClass    = "scala.Tuple"
	effectClass   = "zio.ZIO"
)

// Lowerer lowers the units of one program or session. It holds no state of a run, and one goroutine must own it.
type Lowerer struct {
	Sites *ir.Sites
	// Reached, if set, is given each member that is found by name or by the class of a receiver.
	Reached func(*types.Symbol)

	program typed.Program
	types   *types.Universe
	modules []vm.Module

	functions map[*types.Symbol]*ir.Function // of a method, a parameter's default, or the initialiser of a lazy place
	variables map[*types.Symbol]*ir.Var      // of a local; it holds the cell of a var, lazy val or object
	fields    map[*types.Symbol]*ir.Field
	globals   map[*types.Symbol]*ir.Global
	classes   map[*types.Symbol]*class
	symbols   map[*ir.Class]*types.Symbol
	named     map[string]*types.Symbol // library classes
	blocks    map[*types.Symbol]scope  // around each local definition
	files     map[*types.Symbol]*file  // of each Loose definition
	makers    map[string]*ir.Function  // see later

	slots      int            // counts the globals
	unfinished []*ir.Function // see finish
}

// New returns a lowerer for a program whose library has the given natives.
func New(program typed.Program, modules []vm.Module) *Lowerer {
	return &Lowerer{
		Sites: &ir.Sites{}, program: program, types: program.Types(), modules: modules,
		functions: map[*types.Symbol]*ir.Function{},
		variables: map[*types.Symbol]*ir.Var{},
		fields:    map[*types.Symbol]*ir.Field{},
		globals:   map[*types.Symbol]*ir.Global{},
		classes:   map[*types.Symbol]*class{},
		symbols:   map[*ir.Class]*types.Symbol{},
		named:     map[string]*types.Symbol{},
		blocks:    map[*types.Symbol]scope{},
		files:     map[*types.Symbol]*file{},
		makers:    map[string]*ir.Function{},
	}
}

// scope is what code knows of the definitions around it.
type scope struct {
	*Lowerer
	library bool
	within  string        // the enclosing definition, as a stack frame names it
	object  *types.Symbol // a static object that is sure to have begun its initialisation
	file    *file         // a file whose vals are sure to have begun theirs
	returns *returns      // of the enclosing def
}

// around returns the scope in which a symbol is defined.
func (l *Lowerer) around(sym *types.Symbol) scope {
	if s, isLocal := l.blocks[sym]; isLocal {
		return s
	}
	if owner := sym.Owner; owner != nil && owner.Kind != types.Package {
		return l.inside(owner)
	}
	return scope{Lowerer: l, library: sym.Has(types.Library)}
}

// inside returns the scope of a definition's own code.
func (l *Lowerer) inside(sym *types.Symbol) scope {
	s := l.around(sym)
	s.returns, s.file = nil, cmp.Or(l.files[sym], s.file)
	switch {
	case s.library, sym.Kind == types.Constructor:
	case sym.IsTemplate():
		if s.within = pathOf(sym); isStaticObject(sym) {
			s.object = sym
		} else if sym.Has(types.Static) {
			s.object = nil
		}
	case !sym.IsLocal():
		s.within = qualified(sym.Owner, sym.Name)
	}
	return s
}

// site numbers a place in the user's code. The library has no sites.
func (s scope) site(at typed.Place) rt.Site { return s.siteOfCall(at, nil) }

func (s scope) siteOfCall(at typed.Place, callee ir.Member) rt.Site {
	if s.library || at.Span.File == nil {
		return 0
	}
	return s.Sites.Add(ir.Origin{Span: at.Span, Operator: at.Operator, Within: cmp.Or(s.within, "main"), Callee: callee})
}
