package parser_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zrepl/lang/parser"
	"zrepl/lang/source"
)

var update = flag.Bool("update", false, "rewrite the results in testdata")

// example is one entry of a data file: "=== name", the program, "---", and its tree or its message.
type example struct{ name, program, want string }

func readExamples(t testing.TB, path string) []example {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var examples []example
	for _, entry := range strings.Split("\n"+strings.TrimSuffix(string(data), "\n"), "\n=== ")[1:] {
		name, rest, _ := strings.Cut(entry, "\n")
		program, want, _ := strings.Cut(rest, "\n---\n")
		examples = append(examples, example{name, program, want})
	}
	return examples
}

func treeFiles(t testing.TB) []string {
	paths, err := filepath.Glob("testdata/trees/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	return paths
}

func validExamples(t testing.TB) []example {
	var examples []example
	for _, path := range treeFiles(t) {
		examples = append(examples, readExamples(t, path)...)
	}
	return examples
}

// outcome returns the program's tree, or the report of its mistake.
func outcome(program string) (text string, valid bool) {
	tree, err := parser.Parse(source.NewFile("test.z", program))
	var d *source.Diagnostic
	if errors.As(err, &d) {
		return strings.TrimSuffix(d.Render(source.Style{}), "\n"), false
	}
	return printTree(tree), true
}

func checkExamples(t *testing.T, path string, wantValid bool) {
	var updated strings.Builder
	for _, e := range readExamples(t, path) {
		got, valid := outcome(e.program)
		updated.WriteString("=== " + e.name + "\n" + e.program + "\n---\n" + got + "\n")
		if valid != wantValid || got != e.want && !*update {
			t.Errorf("%s: %s: got\n%s\nwant\n%s", path, e.name, got, e.want)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(updated.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTrees(t *testing.T) {
	for _, path := range treeFiles(t) {
		checkExamples(t, path, true)
	}
}

func TestMistakes(t *testing.T) { checkExamples(t, "testdata/mistakes.txt", false) }
