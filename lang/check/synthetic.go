package check

import (
	"slices"
	"strconv"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

const setterSuffix = "_="

// declareSynthetics adds the members that scalac writes for vars, case classes and enums. Those that need no more
// than the fields, such as toString, are in scala.Product.
func (c *Checker) declareSynthetics(class *types.Symbol) {
	lacks := func(name string) bool { return class.Declared().Lookup(name, types.Terms) == nil }
	for _, sym := range class.Declared().Symbols {
		if sym.Kind == types.Variable {
			c.addSetter(sym)
		}
	}
	if class.Has(types.Case) && class.Kind == types.Class && !class.Has(types.Abstract) && lacks("copy") {
		c.addCopy(class)
	}
	if class.Has(types.Case) && class.Kind == types.Class && !class.Has(types.Library) {
		c.addNumberedFields(class)
	}
	if isValueClass(class) && lacks("equals") {
		c.addValueEquality(class)
	}
	if class.Has(types.Enum) {
		c.addPlain(class, "ordinal", nil, c.intType, nil).Flags |= types.Abstract
	}
	if made := class.Companion; class.Kind == types.Object && made != nil {
		if made.Has(types.Case) && !made.Has(types.Abstract) {
			c.addFactories(class, made)
		}
		if made.Has(types.Enum) {
			c.addCases(class, made)
		}
	}
}

func (c *Checker) addSynthetic(class *types.Symbol, name string, describe func(*types.Symbol), generate func(*types.Symbol) typed.Expr) *types.Symbol {
	class.Declared()
	sym := c.newSymbol(types.Method, &ast.Ident{Loc: ast.Loc{Span: class.Span}, Name: name}, ast.Mods{}, nil, definitionOf(class).body)
	sym.Flags |= types.Synthetic
	def := definitionOf(sym)
	def.describe, def.generate, def.isWritten = describe, generate, true
	class.Declare(sym)
	return sym
}

// addPlain adds a synthetic method that has one parameter, or if param is nil, no list.
func (c *Checker) addPlain(class *types.Symbol, name string, param, result func() types.Type, generate func(arg typed.Expr) typed.Expr) *types.Symbol {
	return c.addSynthetic(class, name, func(sym *types.Symbol) {
		if sym.SetType(result()); param != nil {
			value := definitionOf(class).body.temporary("value", class.Span, param())
			value.Flags |= types.Parameter
			sym.SetLists([]types.ParamList{{Params: []*types.Symbol{value}}})
		}
	}, func(sym *types.Symbol) typed.Expr {
		if param == nil {
			return generate(nil)
		}
		return generate(c.read(sym.Params()[0]))
	})
}

func constantly(t types.Type) func() types.Type { return func() types.Type { return t } }

// copyLists returns parameter lists like those of a method, for another.
func (c *Checker) copyLists(from, to *types.Symbol, in types.Substitution) []types.ParamList {
	return slice.Map(from.Lists(), func(list types.ParamList) types.ParamList {
		list.Params = slice.Map(list.Params, func(param *types.Symbol) *types.Symbol {
			copied := &types.Symbol{Name: param.Name, Span: param.Span, Flags: param.Flags &^ types.HasDefault}
			copied.Definition = &definition{parameterOf: to, node: definitionOf(param).node}
			return copied.SetType(c.Substitute(param.Type(), in))
		})
		return list
	})
}

// likeConstructor describes a method that passes its arguments on to the primary constructor of a class.
func (c *Checker) likeConstructor(class *types.Symbol) func(*types.Symbol) {
	return func(sym *types.Symbol) {
		constructor := class.Constructors()[0]
		definitionOf(sym).defaultsFrom = constructor
		sym.SetTypeParams(class.TypeParams())
		sym.SetLists(c.copyLists(constructor, sym, types.Substitution{}))
		sym.SetType(class.OwnType())
	}
}

func (c *Checker) constructing(class *types.Symbol) func(*types.Symbol) typed.Expr {
	return func(sym *types.Symbol) typed.Expr {
		return &typed.Call{
			Node: typed.Node{Span: class.Span, Typ: class.OwnType()}, Receiver: c.allocate(class, nil),
			Method: class.Constructors()[0], Args: slice.Map(sym.Params(), c.read),
		}
	}
}

// implicitConversion returns the method that an implicit class comes with.
func (c *Checker) implicitConversion(class *types.Symbol) *types.Symbol {
	def := definitionOf(class)
	flags := class.Flags&(types.Static|types.Library|types.Private|types.Qualified) | types.Implicit | types.Synthetic | types.Final
	return &types.Symbol{
		Name: class.Name, Kind: types.Method, Flags: flags, Span: class.Span, Owner: class.Owner, Completer: c,
		Definition: &definition{scope: def.scope, entry: def.entry, node: &ast.Block{}, describe: c.likeConstructor(class), generate: c.constructing(class), isWritten: true},
	}
}

func (c *Checker) addSetter(target *types.Symbol) {
	class := target.Owner
	setter := c.addPlain(class, target.Name+setterSuffix, target.Type, constantly(c.known.unit), func(value typed.Expr) typed.Expr {
		return &typed.Assign{Node: typed.Node{Span: target.Span, Typ: c.known.unit}, Target: c.ownField(target).(*typed.Ref), Value: value}
	})
	setter.Flags |= target.Flags & (types.Abstract | types.Private | types.Protected | types.Qualified)
}

// field reads a member that has no parameters.
func (c *Checker) field(instance typed.Expr, member *types.Symbol) typed.Expr {
	node := typed.Node{Span: instance.Pos(), Typ: c.SeenFrom(member.Type(), c.receiverType(instance), member.Owner)}
	if c.noteReached(member); member.IsMethod() {
		return &typed.Call{Node: node, Receiver: instance, Method: member}
	}
	return &typed.Ref{Node: node, Receiver: instance, Sym: member}
}

func (c *Checker) ownField(member *types.Symbol) typed.Expr {
	return c.field(c.thisOf(member.Owner, source.Span{}), member)
}

func (c *Checker) addCopy(class *types.Symbol) {
	c.addSynthetic(class, "copy", func(sym *types.Symbol) {
		c.likeConstructor(class)(sym)
		for i, member := range class.Fields() {
			param := sym.Params()[i]
			param.Flags |= types.HasDefault
			definitionOf(param).generate = func(*types.Symbol) typed.Expr { return c.ownField(member) }
		}
	}, c.constructing(class))
}

// addNumberedFields adds _1, _2 and so on, as Scala 3 does.
func (c *Checker) addNumberedFields(class *types.Symbol) {
	lists := definitionOf(class).class.Params
	if len(lists) == 0 || lists[0].Implicit {
		return
	}
	for i := range lists[0].List {
		if name := "_" + strconv.Itoa(i+1); class.Declared().Lookup(name, types.Terms) == nil {
			c.addPlain(class, name, nil, func() types.Type { return class.Fields()[i].Type() }, func(typed.Expr) typed.Expr { return c.ownField(class.Fields()[i]) })
		}
	}
}

func (c *Checker) addFactories(companion, made *types.Symbol) {
	// A written apply with the same parameters wins, since of two overloads that tie the synthetic one loses.
	c.addSynthetic(companion, "apply", c.likeConstructor(made), c.constructing(made))
	if companion.Has(types.Library) || companion.Declared().Lookup("unapply", types.Terms) != nil {
		return
	}
	fields := func(instance typed.Expr) typed.Expr {
		return c.tupleOf(slice.Map(made.Fields(), func(member *types.Symbol) typed.Expr { return c.field(instance, member) }), made.Span)
	}
	s := definitionOf(companion).body
	c.addPlain(companion, "unapply", func() types.Type { return made.OwnType() },
		func() types.Type { return c.applied("scala.Option", fields(c.newThis(made)).Type()) },
		func(instance typed.Expr) typed.Expr {
			return c.callStatic("scala.Some", s, source.Span{}, fields(instance))
		},
	).SetTypeParams(made.TypeParams())
}

func isValueClass(class *types.Symbol) bool {
	header := definitionOf(class).class
	return !class.Has(types.Library|types.Case) && len(header.Params) > 0 && len(header.Params[0].List) == 1 &&
		slices.ContainsFunc(header.Template.Parents, func(parent *ast.Parent) bool { return parent.Span.Text() == "AnyVal" })
}

// addValueEquality makes a value class compare as the value that it wraps.
func (c *Checker) addValueEquality(class *types.Symbol) {
	s := definitionOf(class).body
	c.addPlain(class, "hashCode", nil, c.intType, func(typed.Expr) typed.Expr {
		return c.send(c.ownField(class.Fields()[0]), s, source.Span{}, "hashCode")
	})
	c.addPlain(class, "equals", constantly(c.Any), constantly(c.known.boolean), func(other typed.Expr) typed.Expr {
		wrapped := class.Fields()[0]
		return c.allOf([]typed.Expr{c.isInstance(other, class), c.equal(c.ownField(wrapped), c.field(c.ascribe(other, class.OwnType()), wrapped))})
	})
}
