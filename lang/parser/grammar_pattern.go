package parser

type pattern struct {
	matched
	Alternatives []*typedPattern `parser:"@@ ('|' @@)*"`
}

type typedPattern struct {
	matched
	Pattern *infixPattern `parser:"@@"`
	Types   []*simpleType `parser:"(':' @@ (('with' | '&') @@)* '*'?)?"`
}

type infixPattern struct {
	matched
	First *simplePattern      `parser:"'<last>':Name | '<head>':Name | @@"`
	Bound *infixPattern       `parser:"('@' @@)?"`
	Rest  []*patternOperation `parser:"@@*"`
}

type patternOperation struct {
	matched
	Operand *simplePattern `parser:"(?! '|') Name @@?"`
}

type simplePattern struct {
	matched
	Path    *path             `parser:"'_' | @@"`
	Types   []*typeExpression `parser:"('[' @@ (',' @@)* ']')?"`
	Args    *patternList      `parser:"@@? | @@ | Literal | Prefix Literal"`
	Splices []*patternSplice  `parser:"| Interpolator (Text @@)* TextEnd"`
	Given   *simpleType       `parser:"| 'given' @@"`
}

type patternList struct {
	List []*pattern `parser:"'(' (@@ (',' @@)*)? ')'"`
}

type patternSplice struct {
	matched
	Pattern *pattern `parser:"'{' @@ '}' | @@"`
}

// path is names with dots between them.
type path struct {
	matched
	Names []string `parser:"(Name | 'this' | 'super') ('.' (Name | 'this' | 'super' | 'type'))*"`
}
