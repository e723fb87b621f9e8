// Package compile turns ir into the instructions of package vm.
//
// Work is done as late as possible. A function is compiled when it is first called, and a method call when it
// first meets each class of receiver. By then the method is known, so a small one can be inlined, and a chain of
// effect operators unfolds into a few primitives. In run position those become direct code that pushes frames
// and performs operations with no node or closure in between.
package compile

import (
	"slices"

	"cmp"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Compiler implements vm.Compiler for one program. Its code holds no state of a run, and can be run many
// times, but only by one goroutine at a time.
type Compiler struct {
	// Fusing allows inlining and direct code for effects. Without it, every effect is built as a node,
	// which is the form that defines a program's steps. Set it before anything is compiled.
	Fusing bool

	linker ir.Linker
	classes
	usages  map[*ir.Function]*usage
	codes   map[*ir.Function]*vm.Code
	own     []*vm.Code // that is the program's, in the order in which it was met
	entries map[entryKey]*vm.Code
	recent  recent[entryKey, *vm.Code]
	inliner
	pieces map[*ir.Function]piece
	// nonLocal holds the returns that were written in a function value which has since been inlined.
	nonLocal map[*ir.Return]bool
	// unbuilt holds the effects that are only built under their frames. See putOff.
	unbuilt map[*ir.Call]unbuilt
	// settled holds the expressions that unfold has finished with.
	settled map[ir.Expr]bool
}

type entryKey struct {
	name   string
	count  int
	static bool
}

// New returns a compiler for code whose natives use the given Go types.
func New(linker ir.Linker, types []vm.Type) *Compiler {
	return &Compiler{
		Fusing:   true,
		linker:   linker,
		classes:  newClasses(linker, types),
		usages:   map[*ir.Function]*usage{},
		codes:    map[*ir.Function]*vm.Code{},
		entries:  map[entryKey]*vm.Code{},
		inliner:  newInliner(),
		pieces:   map[*ir.Function]piece{},
		nonLocal: map[*ir.Return]bool{},
		unbuilt:  map[*ir.Call]unbuilt{},
		settled:  map[ir.Expr]bool{},
	}
}

// Code returns the one Code of a function.
func (c *Compiler) Code(fn *ir.Function) *vm.Code {
	code := c.codes[fn]
	if code == nil {
		code = vm.NewCode(fn)
		c.codes[fn] = code
		if !c.rootOf(fn).Library {
			c.own = append(c.own, code)
		}
	}
	return code
}

// Listing returns the instructions of the program's functions with some name, and of the parts of them that were
// compiled apart. Code is compiled as it runs, so only what has run is there.
func (c *Compiler) Listing(name string) string {
	var text strings.Builder
	for _, code := range c.own {
		if memberName(c.rootOf(code.Function)) == name {
			text.WriteString(code.Listing())
		}
	}
	return text.String()
}

// Method implements vm.Compiler.
func (c *Compiler) Method(name string, count int) *vm.Code {
	return c.entry(entryKey{name, count + 1, false})
}

// MethodOf implements vm.Compiler.
func (c *Compiler) MethodOf(v vm.Value, name string, count int) string {
	send := sendOf(constant(v), name, slices.Repeat([]ir.Expr{constant(vm.Value{})}, count))
	if call, ok := c.linker.Link(send, c.ClassOf(v)).(*ir.Call); ok {
		return call.Function.Name
	}
	return ""
}

// Static implements vm.Compiler.
func (c *Compiler) Static(path string, count int) *vm.Code {
	return c.entry(entryKey{path, count, true})
}

// entry returns the function through which Go code makes a call by name.
func (c *Compiler) entry(key entryKey) *vm.Code {
	last := c.recent.at(key.name)
	if last.key != key {
		code := c.makeEntry(key)
		last.key, last.value = key, code
	}
	return last.value
}

func (c *Compiler) makeEntry(key entryKey) *vm.Code {
	if code := c.entries[key]; code != nil {
		return code
	}
	fn := &ir.Function{Library: true, Closed: true}
	args := make([]ir.Expr, key.count)
	for i := range args {
		fn.Params = append(fn.Params, new(ir.Var))
		args[i] = &ir.Local{Var: fn.Params[i]}
	}
	if key.static {
		fn.SetBody(c.linker.Static(key.name, args))
	} else {
		fn.SetBody(sendOf(args[0], key.name, args[1:]))
	}
	c.entries[key] = c.Code(fn)
	return c.entries[key]
}

func sendOf(receiver ir.Expr, name string, args []ir.Expr) *ir.Send {
	return &ir.Send{Receiver: receiver, Name: name, Args: args}
}

// Compile implements vm.Compiler.
func (c *Compiler) Compile(code *vm.Code, entry *vm.Entry) {
	fn := code.Function
	f := &frame{Compiler: c, size: &entry.Size, root: c.rootOf(fn), start: new(vm.Instr), running: entry == &code.Run}
	f.piece, entry.Size = c.pieces[fn], 0
	f.method = cmp.Or(f.method, fn)
	switch entry {
	case &code.Transact:
		journal := &ir.Local{Var: new(ir.Var)}
		s := f.open(fn, journal.Var)
		s.compile(c.linker.Link(sendOf(journal, "now", []ir.Expr{fn.Body()}), c.Class(journalClass)), returning{})
	case &code.Run:
		f.open(fn).compile(fn.Body(), running{})
	case &code.Partial:
		f.open(fn).compile(partial(fn, nil, vm.NoMatch()), returning{})
	case &code.Defined:
		f.open(fn).compile(partial(fn, constant(rt.Bool(true)), rt.Bool(false)), returning{})
	default:
		f.open(fn).compile(fn.Body(), returning{})
	}
	entry.Start = f.start
}

// open returns the scope of a function's body, having loaded what its instance carries for it.
// Any leading variables come before the parameters.
func (f *frame) open(fn *ir.Function, leading ...*ir.Var) scope {
	s, _ := scope{frame: f, names: newNames(nil), at: f.start}.reserve() // the window's header
	for _, param := range append(leading, fn.Params...) {
		s, _ = s.bind(param)
	}
	for _, captured := range f.captures(fn) {
		var slot rt.Register
		if s, slot = s.bind(captured); fn.Carrier != nil {
			load := unary("carried", 0, s.variable(fn.Params[0]), f.loadCarried(captured))
			load.To = slot
			s = s.emit(load)
		}
	}
	return s
}

// partial returns the cases of a function with another ending, and with each body replaced if body is not nil.
func partial(fn *ir.Function, body ir.Expr, otherwise vm.Value) ir.Expr {
	match := fn.Body().(*ir.Match)
	variant := &ir.Match{Site: match.Site, Otherwise: constant(otherwise)}
	for _, c := range match.Cases {
		if body != nil {
			c.Body = body
		}
		variant.Cases = append(variant.Cases, c)
	}
	return variant
}

func constant(v vm.Value) ir.Expr { return &ir.Const{Value: v} }
