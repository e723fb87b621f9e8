package resolve

import (
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	rt "zrepl/runtime"
)

// infix resolves an operation, and the argument lists that follow it in `(a op b)(c)`.
func (r *Resolver) infix(node *ast.Infix, s *scope, expected *typ, further ...argumentList) typed {
	c := call{scope: s, name: node.Op.Name, span: node.Op.Span, expected: expected, infix: true}
	if node.TypeArgs != nil {
		c.typeArgs = r.typesFrom(node.TypeArgs, s)
	}
	if c.name == "==" || c.name == "!=" {
		return r.equality(r.expr(node.Left, s, nil), r.expr(node.Right, s, r.known.any.plain), c.name)
	}
	if ast.RightAssociative(c.name) {
		return r.rightInfix(node, c)
	}
	operands := []ast.Expr{node.Right}
	if tuple, ok := node.Right.(*ast.Tuple); ok && !isGrouped(tuple, node.Op) {
		operands = tuple.Elems
	}
	c.lists = []argumentList{{span: node.Right.Pos(), items: mapped(operands, func(e ast.Expr) *argument { return r.argument(e, s) })}}
	if _, ok := ast.AssignmentOperator(c.name); ok {
		return r.compoundAssign(node.Left, c)
	}
	c.lists = append(c.lists, further...)
	return r.callMember(r.qualifier(node.Left, s, c.name), c)
}

// isPlainCall reports whether an operation means no more than `left.op(right)`.
func isPlainCall(node *ast.Infix) bool {
	return !strings.HasSuffix(node.Op.Name, "=") && !ast.RightAssociative(node.Op.Name)
}

// isGrouped reports whether a right operand has a second pair of parentheses, which makes a tuple one argument.
func isGrouped(operand *ast.Tuple, op *ast.Ident) bool {
	return strings.ContainsAny(op.Span.File.Text[op.Span.End:operand.Span.Start], "({")
}

func (r *Resolver) equality(left, right typed, operator string) typed {
	return typed{&ir.Equal{Left: left.expr, Right: right.expr, Negated: operator == "!="}, r.scalarType(rt.KindBool)}
}

// rightInfix resolves an operator such as `::`, which is a method of its right operand but evaluates the left first.
func (r *Resolver) rightInfix(node *ast.Infix, c call) typed {
	left := r.argument(node.Left, c.scope)
	switch c.name {
	case "#::": // the receiver of these two must not be evaluated
		c.lists = []argumentList{{items: []*argument{left, r.argument(node.Right, c.scope)}}}
		return r.callStatic("scala.LazyList.cons", c)
	case "#:::":
		c.name, c.lists = "lazyAppendedAll", []argumentList{{items: []*argument{r.argument(node.Right, c.scope)}}}
		return r.send(left.resolve(nil), c)
	}
	receiver := r.qualifier(node.Right, c.scope, c.name)
	var before sequence
	held := *left
	held.lower = func(expected *typ) typed {
		value := left.resolve(expected)
		if !isTrivial(receiver.expr) && !receiver.path {
			value.expr = before.hold(value.expr)
		}
		return value
	}
	c.lists = []argumentList{{items: []*argument{&held}, span: node.Left.Pos()}}
	result := r.callMember(receiver, c)
	return typed{before.then(result.expr), result.typ}
}
