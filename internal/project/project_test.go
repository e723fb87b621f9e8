package project_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/project"
)

// TestFind makes a folder of each example, whose lines are a path and then any text for that file.
func TestFind(t *testing.T) {
	golden.Check(t, "testdata/layouts.txt", func(e golden.Example) string {
		root := t.TempDir()
		for line := range strings.Lines(e.Program) {
			name, text, _ := strings.Cut(strings.TrimSpace(line), " ")
			path := filepath.Join(root, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, `\n`, "\n")), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		var found strings.Builder
		for _, withTests := range []bool{false, true} {
			found.WriteString(map[bool]string{false: "main:\n", true: "with tests:\n"}[withTests])
			sources, err := project.Find([]string{root}, withTests)
			if err != nil {
				found.WriteString(err.Error() + "\n")
			}
			for _, s := range sources {
				found.WriteString(strings.TrimSpace(s.Name+" "+s.Scala) + "\n")
			}
		}
		return filepath.ToSlash(strings.ReplaceAll(found.String(), root, "."))
	})
}

func TestAround(t *testing.T) {
	shop, _ := filepath.Abs("../../scripts/shop")
	for path, want := range map[string]string{"../../scripts/shop": "", "../../scripts/shop/src/test": shop, "../../scripts": ""} {
		if got := project.Around(path); got != want {
			t.Errorf("%s is a part of %q, want %q", path, got, want)
		}
	}
}
