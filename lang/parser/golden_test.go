package parser_test

import (
	"path/filepath"
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/lang/parser"
	"zrepl/lang/source"
)

func treeFiles(t testing.TB) []string {
	paths, err := filepath.Glob("testdata/trees/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	return paths
}

func validExamples(t testing.TB) []golden.Example {
	var examples []golden.Example
	for _, path := range treeFiles(t) {
		examples = append(examples, golden.Read(t, path)...)
	}
	return examples
}

// outcome returns the program's tree, or the report of its mistakes.
func outcome(program string) (text string, valid bool) {
	tree, mistakes := parser.Diagnose(source.NewFile("test.z", program))
	if tree == nil {
		for _, d := range mistakes {
			text += d.Render(source.Style{})
		}
		return strings.TrimSuffix(text, "\n"), false
	}
	return printTree(tree), true
}

func checkExamples(t *testing.T, path string, wantValid bool) {
	golden.Check(t, path, func(e golden.Example) string {
		got, valid := outcome(e.Program)
		if valid != wantValid {
			t.Errorf("%s: %s: valid is %t", path, e.Name, valid)
		}
		return got
	})
}

func TestTrees(t *testing.T) {
	for _, path := range treeFiles(t) {
		checkExamples(t, path, true)
	}
}

func TestMistakes(t *testing.T) { checkExamples(t, "testdata/mistakes.txt", false) }
