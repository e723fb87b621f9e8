package resolve_test

import (
	"testing"

	"zrepl/lang/eval/library"
	"zrepl/lang/eval/resolve"
)

func TestEveryLibraryMemberResolves(t *testing.T) {
	t.Parallel()
	for _, problem := range resolve.New(library.Modules()).CheckLibrary() {
		t.Error(problem)
	}
}
