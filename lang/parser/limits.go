package parser

import (
	"runtime"

	"zrepl/lang/source"
)

const (
	maxBytes  = 8 << 20
	maxTokens = 3_000_000
)

// maxNesting bounds the depth of the grammar's recursion. Browsers give WebAssembly a much smaller stack.
func maxNesting() int {
	if runtime.GOARCH == "wasm" {
		return 200
	}
	return 1000
}

const splitHint = "split it into several files"

func tooLarge(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "this file is larger than the limit of %d MiB", maxBytes>>20).WithHint(splitHint)
}

func tooManyTokens(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "this file has more than the limit of %d million words and symbols", maxTokens/1_000_000).WithHint(splitHint)
}

func tooDeep(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "this code is nested more than the limit of %d levels deep", maxNesting()).
		WithHint("move the inner part into a `def` or a `val`")
}
