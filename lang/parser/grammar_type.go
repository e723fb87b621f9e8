package parser

import "github.com/alecthomas/participle/v2/lexer"

type typeExpression struct {
	matched
	First  *simpleType      `parser:"'<last>':Name | '<head>':Name | @@"`
	Rest   []*typeOperation `parser:"@@*"`
	Result *typeExpression  `parser:"(('=>' | '?=>') @@)? | '=>' @@"`
	Params *typeParameters  `parser:"| @@"`
	Body   *typeExpression  `parser:"('=>>' | '=>') @@"`
}

// typeOperation is an operator with its right operand, the star of a repeated parameter, or a refinement.
type typeOperation struct {
	matched
	Operand    *simpleType `parser:"Name @@? | 'with' @@"`
	Refinement *block      `parser:"| @@"`
}

type simpleType struct {
	matched
	Bounds     *bounds       `parser:"(('_' | '?') @@"`
	Path       *path         `parser:"| @@"`
	Elements   []*parameter  `parser:"| '(' (@@ (',' @@)*)? ')' | Literal | Prefix (Literal | '_')"`
	Refinement *block        `parser:"| @@)"`
	Suffixes   []*typeSuffix `parser:"@@*"`
}

type typeSuffix struct {
	matched
	Types      []*typeExpression `parser:"'[' @@ (',' @@)* ']' | '#' Name"`
	Annotation *annotation       `parser:"| @@"`
}

type bounds struct {
	Lower *typeExpression `parser:"('>:' @@)?"`
	Upper *typeExpression `parser:"('<:' @@)?"`
}

type typeParameters struct {
	List []*typeParameter `parser:"'[' @@ (',' @@)* ']'"`
}

type typeParameter struct {
	matched
	Annotations []*annotation     `parser:"@@*"`
	Variance    string            `parser:"@('+' | '-')?"`
	Name        lexer.Token       `parser:"@(Name | '_')"`
	Params      *typeParameters   `parser:"@@?"`
	Bounds      *bounds           `parser:"@@"`
	Contexts    []*typeExpression `parser:"(':' ('{' @@ (',' @@)* '}' | @@))*"`
}
