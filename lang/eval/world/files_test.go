package world

import (
	"errors"
	"slices"
	"testing"
)

func TestScratchLeavesItsBaseAlone(t *testing.T) {
	base := new(Scratch)
	over := &Scratch{Base: base}
	if err := errors.Join(base.MakeDirectory("d", 0o777), WriteFile(base, "d/kept", []byte("one")), WriteFile(base, "d/gone", nil)); err != nil {
		t.Fatal(err)
	}
	file, err := over.Open("./d/kept", WriteOnly|Append, 0)
	if err != nil {
		t.Fatal(err)
	}
	_, err = file.Write([]byte(" two"))
	if err := errors.Join(err, over.Remove("d/gone"), WriteFile(over, "d/new", nil), over.Rename("d", "e")); err != nil {
		t.Fatal(err)
	}
	for _, want := range []struct {
		files           Files
		directory, kept string
		names           []string
	}{{base, "d", "one", []string{"gone", "kept"}}, {over, "e", "one two", []string{"kept", "new"}}} {
		kept, _ := ReadFile(want.files, want.directory+"/kept")
		names, _ := want.files.List(want.directory)
		if string(kept) != want.kept || !slices.Equal(names, want.names) {
			t.Errorf("got %q and %q, want %q and %q", kept, names, want.kept, want.names)
		}
	}
}
