package check

import (
	"slices"

	"zrepl/lang/slice"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// Scala 3 computes the types of a tuple's operations from those of its elements. The library declares each once,
// for any Tuple, and this file gives a call its exact type.

// elementTypes returns the types of a tuple's elements, or false if they are not known.
func (c *Checker) elementTypes(t types.Type) ([]types.Type, bool) {
	if tuple := c.baseWith(t, types.TupleClass); tuple != nil {
		return tuple.Args, true
	}
	return nil, c.ClassOf(t) == c.class("scala.EmptyTuple")
}

// tupleTypeOf is tupleType for any number of elements.
func (c *Checker) tupleTypeOf(elements ...[]types.Type) types.Type {
	switch all := slices.Concat(elements...); {
	case len(all) == 0:
		return c.class("scala.EmptyTuple").OwnType()
	case len(all) <= maxArity:
		return c.tupleType(all)
	}
	return c.class("scala.Tuple").OwnType()
}

// consType returns the type `head *: tail`.
func (c *Checker) consType(head, tail types.Type) types.Type {
	if rest, ok := c.elementTypes(tail); ok {
		return c.tupleTypeOf([]types.Type{head}, rest)
	}
	return c.class("scala.Tuple").OwnType()
}

// tupleResult returns the exact type of a call if it is an operation on tuples, and else the declared one.
func (c *Checker) tupleResult(a *application, declared types.Type) types.Type {
	owner := a.method.Owner
	if owner == nil || !a.method.Has(types.Library) || owner.Name != "Tuple" && owner.Name != "*:" {
		return declared
	}
	var exact types.Type
	if owner.Kind == types.Object {
		exact = c.takenApart(a.method.Name, a.args[0].Type())
	} else if elements, ok := c.elementTypes(a.receiver.Type()); ok && len(a.args) == 0 {
		exact = c.partOfTuple(a.method.Name, elements)
	} else if ok {
		exact = c.tupleWith(a.method.Name, elements, a.args[0])
	}
	if exact == nil {
		return declared
	}
	return exact
}

func (c *Checker) takenApart(operation string, whole types.Type) types.Type {
	elements, _ := c.elementTypes(whole)
	switch class := c.ClassOf(whole); {
	case operation == "unapply" && len(elements) > 0:
		return c.applied("scala.Some", c.tupleType([]types.Type{elements[0], c.tupleTypeOf(elements[1:])}))
	case operation == "fromProductTyped" && class != nil && class.Has(types.Case):
		return c.tupleTypeOf(slice.Map(class.Fields(), func(field *types.Symbol) types.Type { return c.SeenFrom(field.Type(), whole, class) }))
	}
	return nil
}

func (c *Checker) partOfTuple(operation string, elements []types.Type) types.Type {
	switch last := len(elements) - 1; {
	case operation == "toList":
		return c.applied("scala.collection.immutable.List", c.Union(false, elements...))
	case last < 0:
	case operation == "head":
		return elements[0]
	case operation == "last":
		return elements[last]
	case operation == "tail":
		return c.tupleTypeOf(elements[1:])
	case operation == "init":
		return c.tupleTypeOf(elements[:last])
	}
	return nil
}

func (c *Checker) tupleWith(operation string, elements []types.Type, operand typed.Expr) types.Type {
	one := []types.Type{c.Widen(operand.Type(), 1)}
	others, isTuple := c.elementTypes(operand.Type())
	at := -1
	if literal, ok := operand.(*typed.Const); ok {
		if n, ok := literal.Value.(int32); ok {
			at = min(int(n), len(elements))
		}
	}
	switch {
	case operation == "*:":
		return c.tupleTypeOf(one, elements)
	case operation == ":*":
		return c.tupleTypeOf(elements, one)
	case operation == "++" && isTuple:
		return c.tupleTypeOf(elements, others)
	case operation == "zip" && isTuple:
		pairs := make([]types.Type, min(len(elements), len(others)))
		for i := range pairs {
			pairs[i] = c.tupleType([]types.Type{elements[i], others[i]})
		}
		return c.tupleTypeOf(pairs)
	case at < 0:
	case operation == "apply" && at < len(elements):
		return elements[at]
	case operation == "take":
		return c.tupleTypeOf(elements[:at])
	case operation == "drop":
		return c.tupleTypeOf(elements[at:])
	}
	return nil
}
