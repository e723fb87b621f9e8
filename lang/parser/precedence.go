package parser

import (
	"strings"
	"unicode/utf8"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// precedence returns how tightly an operator binds, which in Scala its first character decides.
func precedence(op string) int {
	if _, ok := ast.AssignmentOperator(op); ok {
		return 0
	}
	first, _ := utf8.DecodeRuneInString(op)
	if isLetter(first) {
		return 1
	}
	levels := [...]string{"|", "^", "&", "=!", "<>", ":", "+-", "*/%"}
	for i, level := range levels {
		if strings.ContainsRune(level, first) {
			return 2 + i
		}
	}
	return 2 + len(levels)
}

// operator is one use of an infix operator.
type operator struct {
	*ast.Ident
	typeArgs []ast.Type
}

// term is an operand. Its span takes in any parentheses around the node.
type term[N any] struct {
	node N
	span source.Span
}

// operatorStack nests a flat run of operands and operators by precedence, without recursion.
type operatorStack[N any] struct {
	terms     []term[N]
	operators []operator
	join      func(left N, op operator, right N, loc ast.Loc) N
}

func (s *operatorStack[N]) operand(node N, span source.Span) {
	s.terms = append(s.terms, term[N]{node, span})
}

func (s *operatorStack[N]) operator(op operator) {
	level, right := precedence(op.Name), ast.RightAssociative(op.Name)
	for len(s.operators) > 0 {
		earlier := s.operators[len(s.operators)-1]
		earlierLevel := precedence(earlier.Name)
		if earlierLevel == level && ast.RightAssociative(earlier.Name) != right {
			refuse(source.Errorf(op.Span, "`%s` and `%s` bind equally tightly but group in opposite directions", earlier.Name, op.Name).
				WithHint("add parentheses to say which comes first"))
		}
		if earlierLevel < level || earlierLevel == level && right {
			break
		}
		s.reduce()
	}
	s.operators = append(s.operators, op)
}

func (s *operatorStack[N]) reduce() {
	op := s.operators[len(s.operators)-1]
	left, right := s.terms[len(s.terms)-2], s.terms[len(s.terms)-1]
	s.operators, s.terms = s.operators[:len(s.operators)-1], s.terms[:len(s.terms)-2]
	span := left.span.To(right.span)
	s.operand(s.join(left.node, op, right.node, at(span)), span)
}

// result joins everything so far and empties the stack.
func (s *operatorStack[N]) result() N {
	for len(s.operators) > 0 {
		s.reduce()
	}
	node := s.terms[0].node
	s.terms = s.terms[:0]
	return node
}
