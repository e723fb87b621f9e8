package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zrepl/internal/teach/course"
	"zrepl/internal/ui/playground"
)

func TestOnlyAnEarlierBuildIsReplaced(t *testing.T) {
	target := t.TempDir()
	index := filepath.Join(target, "index.html")
	expect := func(text, want string) {
		t.Helper()
		err := publish([]file{{"zrepl.wasmz", nil}, {"index.html", []byte(text)}}, target)
		if got, _ := os.ReadFile(index); string(got) != want || (err == nil) != (text == want) {
			t.Errorf("publishing %q left %q, with the error %v", text, got, err)
		}
	}
	if err := os.WriteFile(index, []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	expect("first", "mine")
	if err := os.Remove(index); err != nil {
		t.Fatal(err)
	}
	expect("first", "first")
	expect("second", "second")
}

func TestACourseIsKnownByItsDirectory(t *testing.T) {
	exported := filepath.Join(t.TempDir(), course.BuiltinName)
	if err := os.CopyFS(exported, course.BuiltinFiles()); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ directory, name, key string }{
		{"", "", "builtin/interruption"}, {exported + "/", "", "courses/interruption"}, {exported, "week1", "courses/week1"},
	} {
		var catalog playground.Catalog
		data, err := newCatalog(c.directory, c.name)
		if err != nil || json.Unmarshal(data, &catalog) != nil || catalog.CourseKey != c.key || !strings.HasPrefix(catalog.Course.Intro, "<p>") {
			t.Errorf("%+v gives the key %q, and %v", c, catalog.CourseKey, err)
		}
	}
}
