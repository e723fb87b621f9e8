package main

import (
	"os"
	"path/filepath"
	"testing"

	"zrepl/internal/dev/judge/sketch"
	"zrepl/internal/recorded"
)

func TestZreplListsWhatZIOHasShown(t *testing.T) {
	precedents, err := readPrecedents(precedentsFile)
	if err != nil || len(precedents) == 0 {
		t.Fatalf("there are no precedents: %v", err)
	}
	for _, p := range precedents {
		t.Run(p.term.String(), func(t *testing.T) {
			t.Parallel()
			if v, err := p.try(builtIn); err != nil || !v.agrees() {
				t.Errorf("%v\n%v", err, v)
			}
		})
	}
}

func TestAnOutcomeThatCannotHappenIsMissed(t *testing.T) {
	term, err := sketch.Parse("zipPar say say")
	if err != nil {
		t.Fatal(err)
	}
	possible := recorded.Outcome{End: recorded.Exit(0), Stdout: "say 3\nsay 2\nSuccess(List((), ()))"}
	impossible := recorded.Outcome{End: recorded.Hangs}
	file := filepath.Join(t.TempDir(), "precedents.txt")
	if err := os.WriteFile(file, []byte(precedent{term, []recorded.Outcome{possible, impossible}}.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	read, err := readPrecedents(file)
	if err != nil || len(read) != 1 {
		t.Fatalf("read back %v, %v", read, err)
	}
	if v, err := read[0].try(builtIn); err != nil || len(v.missed) != 1 || v.missed[0] != impossible {
		t.Errorf("%v\n%v", err, v)
	}
}
