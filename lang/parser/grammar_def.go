package parser

import "github.com/alecthomas/participle/v2/lexer"

type definition struct {
	matched
	Modifiers []*modifierOrAnnotation `parser:"@@*"`
	Value     *valueDefinition        `parser:"(@@"`
	Method    *methodDefinition       `parser:"| 'def' @@"`
	Class     *classDefinition        `parser:"| @@"`
	Import    *importClauses          `parser:"| @@"`
	Alias     *typeDefinition         `parser:"| 'type' @@"`
	Given     *givenDefinition        `parser:"| 'given' @@"`
	Extension *extensionDefinition    `parser:"| 'extension' @@"`
	Package   *packageClause          `parser:"| 'package' @@)"`
}

type modifierOrAnnotation struct {
	matched
	Annotation *annotation `parser:"Modifier ('[' (Name | 'this') ']')? | @@"`
}

type annotation struct {
	Path  *path             `parser:"'@' (@@"`
	Meta  *typeExpression   `parser:"| '(' @@ ')')"` // as in @(transient @field)
	Types []*typeExpression `parser:"('[' @@ (',' @@)* ']')?"`
	Args  *arguments        `parser:"@@?"`
}

type valueDefinition struct {
	matched
	Patterns []*infixPattern `parser:"('val' | 'var') @@ (',' @@)*"`
	Type     *typeExpression `parser:"(':' @@)?"`
	Value    *expression     `parser:"('=' @@)?"`
}

type methodDefinition struct {
	matched
	Signature *signature      `parser:"(Name | 'this') @@"`
	Result    *typeExpression `parser:"(':' @@)?"`
	Body      *expression     `parser:"('=' @@"`
	Procedure *block          `parser:"| @@)?"`
}

// signature is a definition's lists of parameters, if any.
type signature struct {
	Lists []*parameters     `parser:"(@@"`
	Types []*typeParameters `parser:"| @@)*"`
}

type parameters struct {
	matched
	List []*parameter `parser:"'(' 'using'? (@@ (',' @@)*)? ')'"`
}

// parameter reads a name as a type, since in `(using T)` and `(A, B) => C` a type is all there is.
type parameter struct {
	matched
	Modifiers []*modifierOrAnnotation `parser:"@@*"`
	Keyword   string                  `parser:"@('val' | 'var')?"`
	Head      *typeExpression         `parser:"@@"`
	Type      *typeExpression         `parser:"(':' @@)?"`
	Default   *expression             `parser:"('=' @@)?"`
}

type typeDefinition struct {
	matched
	Params *typeParameters `parser:"Name @@?"`
	Bounds *bounds         `parser:"@@"`
	Type   *typeExpression `parser:"('=' @@)?"`
}

type classDefinition struct {
	matched
	Names       []lexer.Token           `parser:"(('class' | 'object' | 'trait' | 'enum') @Name | 'case' @(Name (',' Name)*))"`
	TypeParams  *typeParameters         `parser:"@@?"`
	Constructor []*modifierOrAnnotation `parser:"@@*"`
	Params      []*parameters           `parser:"@@*"`
	Template    *template               `parser:"('extends' (?= Name | 'this' | 'super' | '{' | '('))? @@"`
}

type template struct {
	Parents []*parent `parser:"((?! '{') @@ ('with' @@)*)?"`
	Derives []*parent `parser:"('derives' @@ ('with' @@)*)?"`
	Body    *block    `parser:"@@?"`
}

type parent struct {
	matched
	Type *simpleType  `parser:"@@"`
	Args []*arguments `parser:"@@*"`
}

// givenDefinition reads the body of `given T { ... }` as a refinement of T, unless T has arguments.
type givenDefinition struct {
	Name      *lexer.Token    `parser:"('<signature>' @Name?"`
	Signature *signature      `parser:"@@ ':')?"`
	Type      *typeExpression `parser:"@@"`
	Args      []*arguments    `parser:"@@*"`
	Body      *block          `parser:"@@?"`
	Value     *expression     `parser:"('=' @@)?"`
}

type extensionDefinition struct {
	Signature *signature  `parser:"@@"`
	Body      *block      `parser:"(@@"`
	Method    *definition `parser:"| '<def>' @@)"`
}

type packageClause struct {
	Path *path  `parser:"@@"`
	Body *block `parser:"@@?"`
}

type importClauses struct {
	matched
	List []*importClause `parser:"('import' | 'export') @@ (',' @@)*"`
}

type importClause struct {
	matched
	Steps  []*selector `parser:"@@ ('.' (@@"`
	Braced []*selector `parser:"| '{' @@ (',' @@)* '}'))*"`
}

type selector struct {
	matched
	Rename *lexer.Token    `parser:"(Name | '_' | 'this') (('=>' | 'as') @(Name | '_'))?"`
	Type   *typeExpression `parser:"| 'given' @@?"`
}
