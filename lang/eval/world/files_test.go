package world

import (
	"errors"
	"io/fs"
	"slices"
	"testing"
)

func TestScratchLeavesItsBaseAlone(t *testing.T) {
	base := new(Scratch)
	over := &Scratch{Base: base}
	if err := errors.Join(
		base.MakeDirectory("d"), base.Write("d/kept", []byte("one")), base.Write("d/gone", nil),
		over.Append("./d/kept", []byte(" two")), over.Remove("d/gone"), over.Append("d/new", nil),
	); err != nil {
		t.Fatal(err)
	}
	for _, want := range []struct {
		files Files
		kept  string
		names []string
	}{{base, "one", []string{"gone", "kept"}}, {over, "one two", []string{"kept", "new"}}} {
		kept, _ := want.files.Read("d/kept")
		names, _ := want.files.List("d")
		if string(kept) != want.kept || !slices.Equal(names, want.names) {
			t.Errorf("got %q and %q, want %q and %q", kept, names, want.kept, want.names)
		}
	}
	for i, refusal := range [][2]error{
		{over.Write("missing/file", nil), fs.ErrNotExist},
		{over.Remove("d/gone"), fs.ErrNotExist},
		{over.Remove("d"), fs.ErrExist},
		{over.MakeDirectory("d"), fs.ErrExist},
		{over.Append("d", nil), fs.ErrInvalid},
	} {
		if !errors.Is(refusal[0], refusal[1]) {
			t.Errorf("refusal %d: got %v, want %v", i, refusal[0], refusal[1])
		}
	}
}
