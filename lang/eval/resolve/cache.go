package resolve

import (
	"zrepl/lang/eval/index"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// Cache holds what has been indexed and parsed of the library, which is most of the cost of a short program.
// Resolvers of the same modules may share one, if only one works at a time. The zero Cache is empty.
type Cache struct {
	library *index.Index
	trees   map[source.Span][]ast.Stmt
}
