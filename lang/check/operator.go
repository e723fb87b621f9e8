package check

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// infix checks an operation, and the argument lists that follow it in `(a op b)(c)`.
func (c *Checker) infix(node *ast.Infix, s *scope, expected types.Type, further []argumentList) typed.Expr {
	call := c.newCall(s, node.Op.Name, node.Op.Span)
	call.whole, call.expected, call.infix, call.writtenTypes = node.Span, expected, true, node.TypeArgs
	if ast.RightAssociative(call.name) {
		return c.rightInfix(node, call)
	}
	operands := []ast.Expr{node.Right}
	if tuple, ok := node.Right.(*ast.Tuple); ok && !isGrouped(tuple, node.Op) && call.name != "==" && call.name != "!=" {
		operands = tuple.Elems
	}
	call.lists = append([]argumentList{{span: node.Right.Pos(), items: slice.Map(operands, argumentOf)}}, further...)
	receiver := c.qualifier(node.Left, s, call.name)
	if base, ok := ast.AssignmentOperator(call.name); ok && c.ClassOf(c.decided(receiver.Type())) != nil && !c.memberOf(receiver, s, call.name, types.Terms).found() {
		return c.compoundAssign(receiver, base, call)
	}
	return c.selectMember(receiver, call)
}

// isPlainCall reports whether an operation means no more than `left.op(right)`.
func isPlainCall(node *ast.Infix) bool {
	return !strings.HasSuffix(node.Op.Name, "=") && !ast.RightAssociative(node.Op.Name)
}

// isGrouped reports whether a right operand has a second pair of parentheses, which makes a tuple one argument.
func isGrouped(operand *ast.Tuple, op *ast.Ident) bool {
	return strings.ContainsAny(op.Span.File.Text[op.Span.End:operand.Span.Start], "({")
}

// rightInfix checks an operator such as `::`, which is a method of its right operand but evaluates the left first,
// unless it takes that by name.
func (c *Checker) rightInfix(node *ast.Infix, call call) typed.Expr {
	receiver := c.qualifier(node.Right, call.scope, call.name)
	call.lists = []argumentList{{items: []*argument{argumentOf(node.Left)}, span: node.Left.Pos()}}
	result := c.selectMember(receiver, call)
	invocation, ok := result.(*typed.Call)
	if !ok || isTrivial(receiver) {
		return result
	}
	left := node.Left.Pos()
	at := slices.IndexFunc(invocation.Args, func(arg typed.Expr) bool { return left.Contains(arg.Pos()) })
	if at < 0 || invocation.Method.Params()[at].Has(types.PassedByName) {
		return result
	}
	var before sequence
	invocation.Args[at] = c.hold(&before, invocation.Args[at], call.scope)
	return before.then(invocation)
}

// pathOf returns the names in a.b.c, or nil for any other expression.
func pathOf(node ast.Expr) []string {
	switch node := node.(type) {
	case *ast.Ident:
		return []string{node.Name}
	case *ast.This:
		return []string{"this"}
	case *ast.Select:
		if qualifier := pathOf(node.X); qualifier != nil {
			return append(qualifier, node.Name.Name)
		}
	}
	return nil
}
