package session

import (
	"errors"
	"runtime"

	"zrepl/lang/check"
	"zrepl/lang/eval"
	"zrepl/lang/eval/lower"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// syntax is the trees of some files, or else the mistakes in them.
type syntax struct {
	trees    []*ast.File
	mistakes []*source.Diagnostic
}

func parse(files []*source.File) (s syntax) {
	defer recovered(func(d *source.Diagnostic) { s.mistakes = append(s.mistakes, d) })
	for _, file := range files {
		tree, err := parser.Parse(file)
		if d, refused := errors.AsType[*source.Diagnostic](err); refused {
			s.mistakes = append(s.mistakes, d)
		}
		s.trees = append(s.trees, tree)
	}
	return s
}

// Prepare has another core build the parser's grammar, which takes longer than all else before a program is checked.
func Prepare() { parseAside(source.NewFile("", "0")) }

// parseAside parses on another core, so that this one can open the library.
func parseAside(files ...*source.File) <-chan syntax {
	parsed := make(chan syntax, 1)
	go func() {
		reserveStack()
		parsed <- parse(files)
	}()
	return parsed
}

func (s syntax) addTo(code *eval.Program, options check.Options) (unit *lower.Unit, diagnostics []*source.Diagnostic) {
	if len(s.mistakes) > 0 {
		return nil, s.mistakes
	}
	defer recovered(func(d *source.Diagnostic) { unit, diagnostics = nil, append(diagnostics, d) })
	reserveStack()
	return code.Add(s.trees, options)
}

// reserveStack grows the goroutine's stack while it is nearly empty. Left to the recursion of the parser, the
// checker or the compiler, it would be copied frame by frame at each of several doublings.
//
//go:noinline
func reserveStack() {
	var room [96 << 10]byte
	runtime.KeepAlive(&room)
}
