package parser

import "github.com/alecthomas/participle/v2/lexer"

// statementList is a file, a batch, or the body of a case or a lambda.
type statementList struct {
	List []*statement `parser:"@@? (';' @@?)*"`
}

type statement struct {
	Definition *definition  `parser:"'<def>' @@"`
	Expr       *expression  `parser:"| @@"`
	Bind       *enumerator  `parser:"| '<bind>' @@"`
	Batch      *lexer.Token `parser:"| @'<batch>'"`
}

type block struct {
	matched
	List  []*statement  `parser:"'{' @@? (';' @@?)*"`
	Cases []*caseClause `parser:"@@* '}'"`
}

type caseClause struct {
	matched
	Pattern *pattern         `parser:"'case' @@"`
	Guard   *infixExpression `parser:"('if' @@)?"`
	Body    *statementList   `parser:"'<body>' @@"`
}

type expression struct {
	matched
	First      *operand       `parser:"'<last>' | @@"`
	Rest       []*operation   `parser:"@@*"`
	Ascription *ascription    `parser:"(':' @@)?"`
	Right      *expression    `parser:"(Link @@)?"` // of an assignment or a lambda
	Body       *statementList `parser:"('<body>' @@)?"`
	Control    *control       `parser:"| @@"`
}

type infixExpression struct {
	First *operand     `parser:"@@"`
	Rest  []*operation `parser:"@@*"`
}

type ascription struct {
	Type        *typeExpression `parser:"@@"`
	Annotations []*annotation   `parser:"| @@+"`
}

// operation is an operator with its right operand, which a postfix operator lacks.
type operation struct {
	matched
	Types   []*typeExpression `parser:"(Name | 'match') ('[' @@ (',' @@)* ']')?"`
	Operand *operand          `parser:"@@?"`
}

type operand struct {
	matched
	Parens   *arguments `parser:"(Name | Literal | '_' | @@"`
	Block    *block     `parser:"| @@"`
	Splices  []*operand `parser:"| Interpolator (Text @@)* TextEnd"`
	New      *template  `parser:"| 'new' (?= Name | '{' | '(') @@ | 'this' | 'super')"`
	Suffixes []*suffix  `parser:"((?= Suffix) @@)*"`
	Prefixed *operand   `parser:"| Prefix @@"`
}

type suffix struct {
	matched
	Args  *arguments        `parser:"'.' (Name | 'this' | 'super' | 'match') | @@"`
	Block *block            `parser:"| @@"`
	Types []*typeExpression `parser:"| '[' @@ (',' @@)* ']' | '_'"`
}

type arguments struct {
	matched
	List []*expression `parser:"'(' 'using'? (@@ (',' @@)*)? ')'"`
}

// control is an expression that starts with a keyword. Parts holds its expressions in source order.
type control struct {
	matched
	Parts       []*expression `parser:"'if' @@ 'then' @@ ('else' @@)? | 'while' @@ 'do' @@ | 'do' @@ 'while' @@ | 'throw' @@ | 'return' @@? | 'implicit' @@ | 'try' @@"`
	Catch       *expression   `parser:"('catch' @@)?"`
	Finally     *expression   `parser:"('finally' @@)?"`
	Enumerators []*enumerator `parser:"| 'for' ('{' | '(') @@ (';' | @@)* ('}' | ')')"`
	Body        *expression   `parser:"('yield' | 'do') @@"`
}

type enumerator struct {
	matched
	Guard   *infixExpression `parser:"'if' @@"`
	Pattern *pattern         `parser:"| ('case' @@ | @@)"`
	Value   *expression      `parser:"('<-' | '=') @@"`
}
