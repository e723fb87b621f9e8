package main

import (
	"os"
	"path/filepath"
	"testing"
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
