package session

import (
	"runtime"
	"slices"

	"zrepl/lang/check"
	"zrepl/lang/eval"
	"zrepl/lang/eval/lower"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// syntax is the trees of some files, unless it is refused, and what the parser said of them.
type syntax struct {
	trees       []*ast.File
	unparsed    []*source.File
	diagnostics []*source.Diagnostic
	isRefused   bool
}

func parse(files []*source.File) (s syntax) {
	defer recovered(func(d *source.Diagnostic) { s.diagnostics, s.isRefused = append(s.diagnostics, d), true })
	for _, file := range files {
		tree, diagnostics := parser.Diagnose(file)
		if s.diagnostics = append(s.diagnostics, diagnostics...); tree == nil {
			s.unparsed, s.isRefused = append(s.unparsed, file), true
		} else {
			s.trees = append(s.trees, tree)
		}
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
	if s.isRefused {
		return nil, s.diagnostics
	}
	defer recovered(func(d *source.Diagnostic) { unit, diagnostics = nil, append(diagnostics, d) })
	reserveStack()
	unit, diagnostics = code.Add(s.trees, options)
	return unit, slices.Concat(s.diagnostics, diagnostics)
}

// reserveStack grows the goroutine's stack while it is nearly empty. Left to the recursion of the parser, the
// checker or the compiler, it would be copied frame by frame at each of several doublings.
//
//go:noinline
func reserveStack() {
	var room [96 << 10]byte
	runtime.KeepAlive(&room)
}
