package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	rt "zrepl/runtime"
)

// declareSynthetics adds the members that scalac writes for case classes and enums. Those that need no more than
// the fields, such as toString, are in scala.Product.
func (r *Resolver) declareSynthetics(c *class) {
	if c.IsCase && !c.IsObject && !c.isAbstract() && c.declared.lookup("copy", terms) == nil {
		r.addCopy(c)
	}
	if isValueClass(c) && c.declared.lookup("equals", terms) == nil {
		r.addValueEquality(c, c.parameters[0][0])
	}
	if c.kind == ast.Enum {
		r.addPlain(c, "ordinal", r.scalarType(rt.KindInt), nil, nil).flags = ast.Abstract
	}
	if made := c.companion; c.IsObject && made != nil {
		if made.IsCase && !made.isAbstract() {
			r.addFactories(c, made)
		}
		if made.kind == ast.Enum {
			r.addCases(c, made)
		}
	}
}

func (r *Resolver) addSynthetic(c *class, name string, describe func(*symbol), meaning shortcut) *symbol {
	r.declarations(c)
	sym := newSymbol(methodSymbol, &ast.Ident{Loc: ast.Loc{Span: c.symbol.span}, Name: name}, 0, nil, c.body)
	sym.synthesize, sym.shortcut = func() { describe(sym) }, meaning
	r.noteName(sym)
	c.declared.add(sym)
	return sym
}

// addPlain adds a synthetic method whose signature is simple.
func (r *Resolver) addPlain(c *class, name string, result *typ, params []*typ, meaning shortcut) *symbol {
	return r.addSynthetic(c, name, func(sym *symbol) { sym.signature, sym.typ = r.simpleSignature(c.body, params...), result }, meaning)
}

// constructing returns the meaning of a method that passes its arguments on to the primary constructor.
func (r *Resolver) constructing(made *class) shortcut {
	return func(at site, receiver ir.Expr, args []ir.Expr) ir.Expr {
		var before sequence
		before.hold(receiver)
		constructor := r.primaryConstructor(made)
		construction := callOn(r.functionOf(constructor), constructor, r.allocate(made, nil), args...)
		construction.Site = at
		return before.then(construction)
	}
}

func (r *Resolver) addCopy(c *class) {
	r.addSynthetic(c, "copy", func(sym *symbol) {
		sig := *r.signatureOf(c.constructors[0])
		sig.params, sig.lists = slices.Clone(sig.params), slices.Clone(sig.lists)
		if len(sig.lists) > 0 {
			for i, field := range c.parameters[0] {
				p := *sig.params[i]
				p.copies, p.defaultValue, sig.params[i] = field, nil, &p
			}
			sig.lists[0].params = sig.params[:len(c.parameters[0])]
		}
		sym.signature, sym.typ = &sig, r.thisType(c)
	}, r.constructing(c))
}

func (r *Resolver) addFactories(companion, made *class) {
	construct := r.constructing(made)
	r.addSynthetic(companion, "apply", func(sym *symbol) {
		sym.signature, sym.typ = r.signatureOf(r.primaryConstructor(made)), r.thisType(made)
	}, construct)
	if companion.library {
		return
	}
	if companion.synthetic {
		// A function of several parameters accepts a tuple as it is.
		r.addPlain(companion, "tupled", r.functionType([]*typ{nil}, made.plain), nil, func(at site, receiver ir.Expr, _ []ir.Expr) ir.Expr {
			params := mapped(slices.Concat(r.parametersOf(made)...), func(p *symbol) *ir.Var { return &ir.Var{Name: p.name} })
			return &ir.Lambda{Function: companion.body.function(params, construct(at, receiver, mapped(params, local)))}
		})
	}
	if companion.declared.lookup("unapply", terms) == nil {
		r.addPlain(companion, "unapply", nil, []*typ{made.plain}, func(_ site, _ ir.Expr, args []ir.Expr) ir.Expr {
			var before sequence
			instance := before.hold(args[0])
			fields := mapped(r.productOf(made), func(field *symbol) ir.Expr { return r.readMember(field, instance) })
			return before.then(r.Static("scala.Some", []ir.Expr{tupleOf(fields)}))
		})
	}
}

func isValueClass(c *class) bool {
	return !c.library && !c.IsCase && len(c.parameters) > 0 && len(c.parameters[0]) == 1 &&
		slices.ContainsFunc(c.def.Template.Parents, func(parent *ast.Parent) bool { return parent.Span.Text() == "AnyVal" })
}

// addValueEquality makes a value class compare as the value that it wraps.
func (r *Resolver) addValueEquality(c *class, field *symbol) {
	r.addPlain(c, "hashCode", r.scalarType(rt.KindInt), nil, func(at site, receiver ir.Expr, _ []ir.Expr) ir.Expr {
		return plainSend(at, r.read(field, receiver), "hashCode")
	})
	r.addPlain(c, "equals", r.scalarType(rt.KindBool), []*typ{r.known.any.plain}, func(_ site, receiver ir.Expr, args []ir.Expr) ir.Expr {
		var before sequence
		own, other := before.hold(receiver), before.hold(args[0])
		same := &ir.Equal{Left: r.read(field, own), Right: r.read(field, other)}
		return before.then(allOf([]ir.Expr{&ir.Is{Value: other, Class: r.layout(c)}, same}))
	})
}

// productOf returns the members that a pattern on a case class takes apart.
func (r *Resolver) productOf(c *class) []*symbol {
	if lists := r.parametersOf(c); len(lists) > 0 {
		return lists[0]
	}
	return nil
}

// addCases puts the cases of an enum into its companion, each as a case object or case class.
func (r *Resolver) addCases(companion, enum *class) {
	var cases []*class
	for _, stmt := range enum.def.Template.Body {
		written, ok := stmt.(*ast.ClassDef)
		if !ok || written.Kind != ast.EnumCase {
			continue
		}
		def := *written
		if def.Kind, def.Flags = ast.Class, def.Flags|ast.CaseFlag; def.Params == nil {
			def.Kind = ast.Object
		}
		c := r.declareClass(&statement{scope: companion.body}, &def)
		c.enum, cases = enum, append(cases, c)
	}
	for i, c := range cases {
		r.addPlain(c, "ordinal", r.scalarType(rt.KindInt), nil, func(_ site, receiver ir.Expr, _ []ir.Expr) ir.Expr {
			var before sequence
			before.hold(receiver)
			return before.then(constant(rt.Int(i)))
		})
	}
	r.addCaseFinders(companion, enum, cases)
}

// addCaseFinders adds values, valueOf and fromOrdinal, which know only the cases that have no parameters.
func (r *Resolver) addCaseFinders(companion, enum *class, cases []*class) {
	values := filter(cases, func(c *class) bool { return c.IsObject })
	r.addPlain(companion, "values", &typ{class: r.class(arrayClass), args: []*typ{enum.plain}}, nil, func(_ site, receiver ir.Expr, _ []ir.Expr) ir.Expr {
		return r.Static(arrayClass, mapped(values, func(c *class) ir.Expr { return r.read(c.symbol, receiver) }))
	})
	finder := func(exception, noun string, keyOf func(*class) ir.Expr) shortcut {
		return func(at site, receiver ir.Expr, args []ir.Expr) ir.Expr {
			var before sequence
			wanted := before.hold(args[0])
			message := &ir.Concat{Parts: []ir.Expr{text("enum " + enum.path + " has no case with " + noun + ": "), wanted}}
			return before.then(&ir.Match{
				Cases: mapped(values, func(c *class) ir.Case {
					return ir.Case{Test: &ir.Equal{Left: keyOf(c), Right: wanted}, Body: r.read(c.symbol, receiver)}
				}),
				Otherwise: r.throwNew(at, exception, message),
			})
		}
	}
	r.addPlain(companion, "valueOf", enum.plain, []*typ{r.known.text.plain},
		finder("java.lang.IllegalArgumentException", "name", func(c *class) ir.Expr { return text(c.SimpleName) }))
	r.addPlain(companion, "fromOrdinal", enum.plain, []*typ{r.scalarType(rt.KindInt)},
		finder("java.util.NoSuchElementException", "ordinal", func(c *class) ir.Expr { return constant(rt.Int(slices.Index(cases, c))) }))
}
