// Package compile turns ir into Go closures over numbered registers.
//
// Work is done as late as possible. A function is compiled when it is first called, and a method call when it
// first meets each class of receiver. By then the method is known, so a small one can be inlined,
// and a chain of effect operators unfolds into a few primitives. In run position those become direct code that
// pushes frames and performs operations with no node or closure in between.
//
// Go inlines nothing into a closure whose maker was itself inlined, so the makers of hot closures are marked noinline.
package compile

import (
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
	entries map[entryKey]*vm.Code
	recent  recent[entryKey, *vm.Code]
	inliner
	effectful map[*ir.Function]bool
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
		Fusing:    true,
		linker:    linker,
		classes:   newClasses(linker, types),
		usages:    map[*ir.Function]*usage{},
		codes:     map[*ir.Function]*vm.Code{},
		entries:   map[entryKey]*vm.Code{},
		inliner:   newInliner(),
		effectful: map[*ir.Function]bool{},
		settled:   map[ir.Expr]bool{},
	}
}

// Code returns the one Code of a function.
func (c *Compiler) Code(fn *ir.Function) *vm.Code {
	code := c.codes[fn]
	if code == nil {
		code = vm.NewCode(fn)
		c.codes[fn] = code
	}
	return code
}

// Method implements vm.Compiler.
func (c *Compiler) Method(name string, count int) *vm.Code {
	return c.entry(entryKey{name, count + 1, false})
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
	send := &ir.Send{Receiver: receiver, Name: name}
	if len(args) > 0 {
		items := make([]ir.Argument, len(args))
		for i, arg := range args {
			items[i].Value = arg
		}
		send.Lists = []ir.Arguments{{Items: items}}
	}
	return send
}

// CompileEval implements vm.Compiler.
func (c *Compiler) CompileEval(code *vm.Code, entry *vm.Entry[vm.Value]) {
	fn := code.Function
	var leading []*ir.Var
	if entry == &code.Transact {
		leading = append(leading, new(ir.Var))
	}
	s, prologue := c.open(fn, &entry.Size, leading...)
	var body vm.Eval
	switch entry {
	case &code.Partial:
		body = s.eval(partial(fn, nil, vm.NoMatch()))
	case &code.Transact:
		body = s.transacting(leading[0], fn.Body())
	case &code.Defined:
		body = s.eval(partial(fn, constant(rt.Bool(true)), rt.Bool(false)))
	default:
		body = s.looping(fn)
	}
	entry.Body = after(prologue, body)
}

// CompileExec implements vm.Compiler.
func (c *Compiler) CompileExec(code *vm.Code) {
	code.Run.Size = 1 + nodeOperands
	s, prologue := c.open(code.Function, &code.Run.Size)
	code.Run.Body = after(prologue, s.exec(code.Function.Body()))
}

// open returns the scope of a function's body, and the code that loads what its instance carries for it.
// Any leading variables come before the parameters.
func (c *Compiler) open(fn *ir.Function, size *int, leading ...*ir.Var) (scope, []statement) {
	s := scope{frame: &frame{Compiler: c, function: fn, size: size, root: c.rootOf(fn)}, names: newNames(nil)}
	s, _ = s.reserve() // the window's header
	for _, param := range append(leading, fn.Params...) {
		s, _ = s.bind(param)
	}
	var prologue []statement
	for _, captured := range c.captures(fn) {
		var slot rt.Register
		s, slot = s.bind(captured)
		if fn.Carrier != nil {
			prologue = append(prologue, statement{slot, operand{eval: c.loadCarried(captured)}})
		}
	}
	return s, prologue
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
