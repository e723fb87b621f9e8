package check_test

import (
	"io/fs"
	"testing"

	"zrepl/lang/check"
	"zrepl/lang/library"
)

func newChecker(cache *check.Cache) *check.Checker {
	var sources []fs.FS
	for _, module := range library.Modules() {
		sources = append(sources, module.Sources)
	}
	return check.New(sources, cache)
}

func TestLibraryIsWellTyped(t *testing.T) {
	for _, problem := range newChecker(nil).CheckLibrary() {
		t.Error(problem)
	}
}
