package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// TestImportsPointOneWay holds the code to the order in docs/architecture.md. Tests may import what they like.
func TestImportsPointOneWay(t *testing.T) {
	layers := []string{"cmd", "internal", "scripts", "lang/library", "lang/eval", "lang/check", "lang/typed", "lang/types", "lang/parser", "lang/source", "lang/slice", "runtime"}
	layerOf := func(path string) int {
		return slices.IndexFunc(layers, func(layer string) bool { return strings.HasPrefix(path+"/", layer+"/") })
	}
	project := os.DirFS("../..")
	for own, layer := range layers {
		err := fs.WalkDir(project, layer, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			for _, imported := range importsOf(t, name) {
				if inProject, ok := strings.CutPrefix(imported, "zrepl/"); ok && layerOf(inProject) < own {
					t.Errorf("%s imports %s, which is above it", name, imported)
				}
				if own > layerOf("internal") && (imported == "os" || strings.HasPrefix(imported, "os/")) {
					t.Errorf("%s imports %s, and must go through the World instead", name, imported)
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}

func importsOf(t *testing.T, name string) (paths []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	for _, imported := range file.Imports {
		paths = append(paths, strings.Trim(imported.Path.Value, `"`))
	}
	return paths
}
