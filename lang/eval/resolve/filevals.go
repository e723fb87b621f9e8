package resolve

import (
	"path"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
)

// fileVals is the vals that one file of an application has outside any object. As in Scala 3, the first use of any
// val or def that stands beside them initialises them all, in order.
type fileVals struct {
	vals    []*symbol
	trigger ir.Expr
}

// isLoose reports whether what is defined in s is outside any object, in a program that has an application.
func (r *Resolver) isLoose(s *scope) bool {
	home := s.home()
	return (home.top || home.class != nil && home.class.isPackage()) && r.pass.hasApp
}

// joinFile adds a definition that is outside any object to its file.
func (r *Resolver) joinFile(sym *symbol) {
	file := r.pass.files[sym.span.File]
	if file == nil {
		file = &fileVals{}
		r.pass.files[sym.span.File] = file
	}
	if sym.file = file; sym.kind == lazySymbol && !sym.has(ast.Lazy) {
		file.vals = append(file.vals, sym)
	}
}

// initialiseFile adds what must come before a use of sym from s.
func (r *Resolver) initialiseFile(before *sequence, sym *symbol, s *scope) {
	file := sym.file
	if file == nil || file.vals == nil || file == s.file {
		return
	}
	if file.trigger == nil {
		begun := r.place(&symbol{static: true}, nil)
		steps := sequence{&ir.Assign{Place: begun, Value: unit()}}
		for _, val := range file.vals {
			steps.add(r.read(val, nil))
		}
		name := path.Base(sym.span.File.Name)
		class := &ir.Class{BinaryName: strings.TrimSuffix(name, path.Ext(name)) + "$package$"}
		file.trigger = &ir.Lazy{Place: begun, Object: class, Init: &ir.Call{Function: closedFunction(nil, steps.then(unit()))}}
	}
	before.add(file.trigger)
}
