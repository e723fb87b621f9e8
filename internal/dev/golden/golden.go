// Package golden lets tests compare programs with the results that a data file records for them.
//
// Each example in a file is a line "=== name", the program, a line "---", and the result.
package golden

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "record the results of the examples, in place of comparing them")

// Updating reports whether the tests were given -update.
func Updating() bool { return *update }

// Example is one entry of a data file.
type Example struct{ Name, Program, Want string }

// Read returns the examples in a file.
func Read(t testing.TB, path string) []Example {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var examples []Example
	for _, entry := range strings.Split("\n"+strings.TrimSuffix(string(data), "\n"), "\n=== ")[1:] {
		name, rest, _ := strings.Cut(entry, "\n")
		program, want, _ := strings.Cut(rest, "\n---\n")
		examples = append(examples, Example{name, program, want})
	}
	return examples
}

// Check compares the result of each example in a file with the recorded one, or with -update, records it.
func Check(t *testing.T, path string, result func(Example) string) {
	t.Helper()
	var updated strings.Builder
	for _, e := range Read(t, path) {
		got := strings.TrimSuffix(result(e), "\n")
		updated.WriteString("=== " + e.Name + "\n" + e.Program + "\n---\n" + got + "\n")
		if got != e.Want && !Updating() {
			t.Errorf("%s: %s: got\n%s\nwant\n%s", path, e.Name, got, e.Want)
		}
	}
	if Updating() {
		if err := os.WriteFile(path, []byte(updated.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
