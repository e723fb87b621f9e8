package check

import (
	"math"
	"slices"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// The ranks of the types of numbers, from narrow to wide.
const (
	byteRank = iota
	shortRank
	charRank
	intRank
	longRank
	floatRank
	doubleRank
	bigIntRank
	bigDecimalRank
	noNumber
)

func (c *Checker) intType() types.Type { return c.known.numbers[intRank] }

func (c *Checker) rank(t types.Type) int {
	class := c.ClassOf(t)
	if rank := slices.IndexFunc(c.known.numbers, func(number *types.Named) bool { return number.Sym == class }); rank >= 0 {
		return rank
	}
	return noNumber
}

func isFloating(rank int) bool { return rank == floatRank || rank == doubleRank }

func widens(from, to int) bool { return from < to && to <= doubleRank && to != charRank }

// widenedTo returns a number as a wider one, or an Int literal as any number that holds it. Else it returns nil.
func (c *Checker) widenedTo(value typed.Expr, target types.Type) typed.Expr {
	to := c.rank(target)
	if to > doubleRank || c.SymbolOf(target) != c.known.numbers[to].Sym || !widens(c.rank(value.Type()), to) && !holdsLiteral(to, value) {
		return nil
	}
	return &typed.Widen{Node: typed.Node{Span: value.Pos(), Typ: c.known.numbers[to]}, Value: value}
}

// constantOf returns a literal, or the one that a final val with no written type stands for, or else nil.
func constantOf(value typed.Expr) *typed.Const {
	if ref, ok := value.(*typed.Ref); ok && ref.Sym.Has(types.Final) && ref.Sym.Kind == types.Val {
		if def := definitionOf(ref.Sym); !def.isWritten && def.binding != nil && len(def.binding.code) == 1 {
			if let, ok := def.binding.code[0].(*typed.Let); ok {
				return constantOf(let.Value)
			}
		}
	}
	literal, _ := value.(*typed.Const)
	return literal
}

func holdsLiteral(rank int, value typed.Expr) bool {
	literal := constantOf(value)
	if literal == nil || rank >= intRank {
		return false
	}
	n, isInt := literal.Value.(int32)
	limits := [...][2]int32{byteRank: {math.MinInt8, math.MaxInt8}, shortRank: {math.MinInt16, math.MaxInt16}, charRank: {0, math.MaxUint16}}
	return isInt && limits[rank][0] <= n && n <= limits[rank][1]
}

// widenedLike widens a number to the type that earlier arguments have given a variable, as in `fold(0L)(_ => 1)`.
func (c *Checker) widenedLike(value typed.Expr, v *types.Var) typed.Expr {
	_, isLiteral := value.(*typed.Const)
	if declared, _ := v.Origin.Bounds(); declared == nil && (isLiteral || !c.scala3[value.Pos().File]) && c.rank(value.Type()) < doubleRank && c.hasLowerBound(v) {
		if widened := c.widenedTo(value, c.LowerBound(v)); widened != nil {
			return widened
		}
	}
	return value
}

// harmonise widens values to the widest of them, if all are primitive numbers. Scala 3 widens only Int literals.
func (c *Checker) harmonise(values []*typed.Expr) {
	values = filter(values, func(value *typed.Expr) bool { return !c.Is((*value).Type(), c.Nothing) })
	if len(values) < 2 {
		return
	}
	ranks := slice.Map(values, func(value *typed.Expr) int { return c.rank((*value).Type()) })
	if widest := slices.Max(ranks); widest <= doubleRank && widest != slices.Min(ranks) {
		if widest == charRank {
			widest = intRank
		}
		for i, value := range values {
			if _, isLiteral := (*value).(*typed.Const); c.scala3[(*value).Pos().File] && ranks[i] != widest && (!isLiteral || ranks[i] != intRank) {
				return
			}
		}
		for i, value := range values {
			if widens(ranks[i], widest) {
				*value = c.widenedTo(*value, c.known.numbers[widest])
			}
		}
	}
}

// isArithmetic reports whether a method is one that the library declares once for all numbers, so that its types
// are those of arithmetic below.
func (c *Checker) isArithmetic(method *types.Symbol, receiver typed.Expr) bool {
	return receiver != nil && method.Owner != nil && method.Has(types.Library) && method.Owner.Has(types.Trait) && c.rank(receiver.Type()) != noNumber &&
		method.Owner.Extends(c.class("scala.AnyNumber")) && (c.Is(method.Type(), c.Any) || method.Name != "equals" && len(method.ExplicitParams()) == 1)
}

// arithmetic checks an operator of a number. It returns nil if the operand is no number, having checked it.
func (c *Checker) arithmetic(method *types.Symbol, receiver typed.Expr, call *call) typed.Expr {
	own := c.rank(receiver.Type())
	result, rest := max(own, intRank), call.lists
	invocation := &typed.Call{At: call.place(), Receiver: receiver, Method: method}
	switch operand := call.operand(); {
	case method.ExplicitParams() == nil:
		result = resultOfUnary(method.Name, own)
	case operand == nil:
		return nil
	default:
		value := c.argumentValue(operand, call.scope, nil)
		value = c.ascribe(value, c.decidedOr(value.Type(), receiver.Type()))
		if c.rank(value.Type()) == noNumber && c.ClassOf(value.Type()) != c.known.text.Sym {
			value = c.asNumber(value, call.scope)
		}
		call.lists, rest = append([]argumentList{listOf(value)}, call.lists[1:]...), call.lists[1:]
		other := c.rank(value.Type())
		switch {
		case c.IsInvalid(value.Type()):
			return invalid(call.whole)
		case method.Name == "+" && c.ClassOf(value.Type()) == c.known.text.Sym:
			return &typed.Concat{Node: typed.Node{Span: call.whole, Typ: c.known.text}, Parts: []typed.Expr{receiver, value}}
		case c.Is(value.Type(), c.Nothing):
			other = own
		case other == noNumber, isFloating(other) && (own == bigIntRank || method.Owner.Name == "WholeNumber"), isFloating(own) && other == bigIntRank:
			return nil
		}
		if invocation.Args = []typed.Expr{value}; method.Name == "max" || method.Name == "min" {
			result = max(own, other)
		} else if method.Name != "<<" && method.Name != ">>" && method.Name != ">>>" {
			result = max(result, other)
		}
	}
	invocation.Node = typed.Node{Span: call.whole, Typ: method.Type()}
	if c.noteReached(method); c.Is(method.Type(), c.Any) {
		invocation.Typ = c.known.numbers[result]
	}
	return c.applyValue(invocation, call.with(rest))
}

// asNumber converts an operand, such as a java.lang.Long, to the narrowest primitive that it can be, if there is one.
func (c *Checker) asNumber(value typed.Expr, s *scope) typed.Expr {
	for _, number := range c.known.numbers[:doubleRank+1] {
		if adapted := c.tryAdapt(value, number, s, true); adapted != nil {
			return adapted
		}
	}
	return value
}

func resultOfUnary(name string, own int) int {
	switch {
	case name == "round" && own == doubleRank:
		return longRank
	case name == "round" && own == floatRank:
		return intRank
	case name == "abs" || name == "sign":
		return own
	}
	return max(own, intRank)
}

// decidedOr is decided, but makes a variable that has no bound the given type.
func (c *Checker) decidedOr(t, otherwise types.Type) types.Type {
	if v, ok := c.decided(t).(*types.Var); ok {
		c.Assign(v, otherwise)
	}
	return c.Resolve(t)
}

func (c *Checker) wrongOperand(receiver typed.Expr, call call) *source.Diagnostic {
	operand := call.operand()
	if operand == nil {
		return source.Errorf(call.span, "`%s` takes one argument", call.name)
	}
	problem := source.Errorf(operand.span, "`%s` on %s needs a number, but this is %s", call.name, c.describe(receiver.Type()), c.describe(operand.value.Type()))
	if c.effectOf(operand.value.Type()) != nil {
		problem.Hint = describesHint
	}
	return problem
}

// primitiveClass makes getClass give `int`, and not its box, where the type says that a value is an Int.
// It returns any other call as it is.
func (c *Checker) primitiveClass(a *application, value typed.Expr) typed.Expr {
	if a.method.Name != "getClass" || a.method.Owner != c.Any.Sym || a.call.scope.library {
		return value
	}
	class := c.SymbolOf(a.receiver.Type())
	if class == nil || !class.Has(types.Primitive) {
		return value
	}
	tag := &typed.Tag{Node: typed.Node{Typ: c.applied(tagClass, class.OwnType())}, Of: class.OwnType()}
	return sequence{a.receiver}.then(c.send(tag, a.call.scope, a.call.span, "runtimeClass"))
}
