package resolve

import (
	"slices"

	"zrepl/lang/check/index"
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// class is a class, trait, object or package.
type class struct {
	*ir.Class // see Resolver.layout

	symbol    *symbol
	path      string // Name, without the $ of an object
	kind      ast.ClassKind
	companion *class
	enum      *class  // of which this is a case
	scalar    rt.Kind // KindRef for any class but the primitives
	plain     *typ    // the class with unknown type arguments
	self      *ir.Var // the receiver of all its methods, so that a nested class can capture it

	library   bool
	native    bool // its instances are Go values
	anonymous bool
	synthetic bool // a companion that nobody wrote

	def     *ast.ClassDef  // see Resolver.header
	entries []*index.Entry // of a library class, one for each time that it is opened

	headerScope *scope // holds the type parameters
	typeParams  []*symbol
	selfType    *symbol
	parents     []*typ
	ancestors   []*class
	linearizing progress
	selves      []*class // see Resolver.selfClasses

	body         *scope
	declared     *table
	statements   []statement
	exports      []*importClause
	parameters   [][]*symbol       // the members that stand for the primary constructor's parameters
	constructors []*symbol         // the primary comes first
	inherited    map[key][]*symbol // the answers of Resolver.members
	implicits    *shelf            // see Resolver.implicitMembers
	initialises  bool              // see Resolver.runsCode

	laidOut   bool
	allocator *ir.Function
	instance  ir.Expr // of a static object
}

func (c *class) isPackage() bool { return c.symbol.kind == packageSymbol }

// isModule reports whether c has members but no further instances.
func (c *class) isModule() bool { return c.symbol.kind != classSymbol }

func (c *class) isStaticObject() bool { return c.IsObject && c.symbol.static }

func (c *class) isFinal() bool { return c.isModule() || c.anonymous || c.symbol.has(ast.Final) }

func (c *class) isAbstract() bool {
	return c.kind == ast.Trait || c.kind == ast.Enum || c.symbol.has(ast.Abstract)
}

// newClass makes the class that sym defines. Its name is qualified by that of outer, which may be nil.
func (r *Resolver) newClass(sym *symbol, kind ast.ClassKind, outer *class) *class {
	c := &class{symbol: sym, kind: kind, path: sym.name, scalar: rt.KindRef, self: &ir.Var{Name: "this"}}
	binaryName := sym.name
	if outer != nil && outer.path != "" {
		c.path = outer.path + "." + sym.name
		binaryName = outer.nestedBinaryName(sym.name)
	}
	c.Class = &ir.Class{Name: c.path, SimpleName: sym.name, BinaryName: binaryName, IsCase: sym.has(ast.CaseFlag)}
	if sym.kind == objectSymbol {
		c.IsObject, c.Name, c.BinaryName = true, c.path+"$", binaryName+"$"
	}
	c.plain = &typ{class: c}
	sym.class = c
	return c
}

func (c *class) nestedBinaryName(name string) string {
	switch {
	case c.isPackage():
		return c.path + "." + name
	case c.IsObject:
		return c.BinaryName + name
	}
	return c.BinaryName + "$" + name
}

// header returns the scope of a class's parents and parameters.
func (r *Resolver) header(c *class) *scope {
	if c.headerScope == nil {
		outer := c.symbol.scope
		if c.entries != nil {
			outer = r.readHeader(c)
		}
		c.headerScope = outer.nest()
		if c.symbol.static {
			c.headerScope.inside = nil
		}
		if !c.isModule() {
			c.typeParams = declareTypeParams(c.def.TypeParams, c.headerScope)
		}
		if c.enum != nil && c.typeParams == nil && !c.IsObject {
			c.typeParams = declareTypeParams(c.enum.def.TypeParams, c.headerScope)
		}
	}
	return c.headerScope
}

func (r *Resolver) typeParamsOf(c *class) []*symbol {
	r.header(c)
	return c.typeParams
}

func (r *Resolver) thisType(c *class) *typ {
	if params := r.typeParamsOf(c); params != nil {
		return &typ{class: c, args: mapped(params, paramType)}
	}
	return c.plain
}

// selfTypeOf returns this.type, as a type parameter that each receiver binds to its own type.
func (r *Resolver) selfTypeOf(c *class) *symbol {
	if c.selfType == nil {
		c.selfType = &symbol{name: c.SimpleName, kind: typeParamSymbol, typ: r.thisType(c), typing: finished}
	}
	return c.selfType
}

// linearization returns a class and its ancestors, in the order in which members are looked for.
func (r *Resolver) linearization(c *class) []*class {
	if c.linearizing != pending {
		return c.ancestors
	}
	c.linearizing, c.ancestors = started, []*class{c}
	if c.isPackage() || c == r.known.any {
		c.linearizing = finished
		return c.ancestors
	}
	var inherited []*class
	for _, parent := range r.parentTypes(c) {
		fresh := filter(r.linearization(parent.class), func(a *class) bool { return !slices.Contains(inherited, a) })
		inherited, c.parents = append(fresh, inherited...), append(c.parents, parent)
	}
	// Product comes last, so that the toString of an exception wins over that of a case class.
	isProduct := c.IsCase || slices.Contains(inherited, r.known.product)
	inherited = filter(inherited, func(a *class) bool { return a != r.known.any && a != r.known.product })
	if isProduct {
		last := r.linearization(r.known.product)
		inherited = append(filter(inherited, func(a *class) bool { return !slices.Contains(last, a) }), last[:len(last)-1]...)
	}
	c.ancestors, c.linearizing = append(append(c.ancestors, inherited...), r.known.any), finished
	return c.ancestors
}

// parentTypes resolves the parents that a class names.
func (r *Resolver) parentTypes(c *class) []*typ {
	header := r.header(c)
	if c.enum != nil && len(c.def.Template.Parents) == 0 {
		return []*typ{{class: c.enum, args: mapped(c.typeParams, paramType)}}
	}
	parents := c.parents // those of an anonymous class may be inferred
	c.parents = nil
	for _, parent := range c.def.Template.Parents {
		for _, t := range r.requiredType(parent.Type, header).parts() {
			if r.mayExtend(c, t.class, parent) {
				parents = append(parents, t)
			}
		}
	}
	if c.kind == ast.Enum {
		parents = append(parents, r.known.product.plain)
	}
	return parents
}

func (r *Resolver) extends(c, ancestor *class) bool {
	return c == ancestor || ancestor == r.known.any || slices.Contains(r.linearization(c), ancestor)
}

// selfClasses returns the classes whose members are in scope in the body of c: itself, and its self type.
func (r *Resolver) selfClasses(c *class) []*class {
	if c.selves == nil {
		c.selves = []*class{c}
		if !c.library && !c.isPackage() && c.def.Template.Self != nil {
			for _, t := range r.typeFrom(c.def.Template.Self.Type, r.header(c)).parts() {
				if t.class != nil {
					c.selves = append(c.selves, t.class)
				}
			}
		}
	}
	return c.selves
}

// layout completes what running code knows of a class.
func (r *Resolver) layout(c *class) *ir.Class {
	if c.laidOut {
		return c.Class
	}
	c.laidOut, r.classes[c.Class] = true, c
	for _, ancestor := range r.linearization(c) {
		c.Ancestors = append(c.Ancestors, r.layout(ancestor))
	}
	for _, ancestor := range slices.Backward(c.ancestors) {
		if !c.native && !ancestor.native {
			for _, sym := range filter(r.declarations(ancestor).symbols, isStored) {
				c.Fields = append(c.Fields, r.fieldOf(sym))
			}
		}
	}
	// A class that extends a case class is a product of the same fields.
	if at := slices.IndexFunc(c.ancestors, func(a *class) bool { return a.IsCase }); at >= 0 {
		if fields := r.productOf(c.ancestors[at]); fields != nil {
			c.Product = mapped(fields, r.fieldOf)
		}
	}
	if c.entries != nil && !c.symbol.static {
		r.defineClass(c)
	}
	return c.Class
}

func isStored(sym *symbol) bool {
	return !sym.static && (sym.isValue() || sym.kind == objectSymbol) && !sym.isAbstract()
}

// needsInitialising reports whether it can make a difference when an object is first used.
func (r *Resolver) needsInitialising(c *class) bool {
	return !c.library && slices.ContainsFunc(r.linearization(c), func(a *class) bool { return !a.library && r.runsCode(a) })
}

// runsCode reports whether a class's own part of construction does anything.
func (r *Resolver) runsCode(c *class) bool {
	r.declarations(c)
	return c.initialises
}

// mayExtend reports whether a class can have a parent, and says why if not.
func (r *Resolver) mayExtend(c, parent *class, at ast.Node) bool {
	var problem *source.Diagnostic
	switch {
	case parent == nil:
		problem = source.Errorf(at.Pos(), "only a class or trait can be extended")
	case parent.linearizing == started:
		problem = source.Errorf(at.Pos(), "`%s` extends itself", c.SimpleName)
	case c.library:
	case parent.symbol.has(ast.Final):
		problem = source.Errorf(at.Pos(), "`%s` is final, so it cannot be extended", parent.SimpleName)
	case parent.native && !parent.isAbstract() && parent != r.known.any && parent != r.known.function:
		problem = source.Errorf(at.Pos(), "zrepl does not support extending the built-in class `%s`", parent.SimpleName)
	}
	if problem != nil {
		r.report(problem)
	}
	return problem == nil
}
