package main

import (
	"go/parser"
	"go/token"
	"testing"
)

func TestEveryFaultStillApplies(t *testing.T) {
	faults, err := readFaults(faultsFile)
	if err != nil || len(faults) < 11 {
		t.Fatalf("got %d faults, %v", len(faults), err)
	}
	files, err := patch("../../../runtime", faults)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range files {
		if _, err := parser.ParseFile(token.NewFileSet(), name, text, 0); err != nil {
			t.Error(err)
		}
	}
}
