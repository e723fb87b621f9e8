package session_test

import (
	"io"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/session"
	"zrepl/lang/check"
	"zrepl/lang/eval/world"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/scripts"
)

// Each example's name starts with the question, and its program has ‸ at the cursor.
func TestInspector(t *testing.T) {
	t.Parallel()
	inspector := session.NewInspector(nil, nil)
	signatures := func(all []check.Declaration) string {
		return strings.Join(slice.Map(all, func(d check.Declaration) string { return d.Signature }), "\n")
	}
	golden.Check(t, "testdata/inspect.txt", func(example golden.Example) string {
		offset, text := strings.Index(example.Program, "‸"), strings.Replace(example.Program, "‸", "", 1)
		switch question, _, _ := strings.Cut(example.Name, ":"); question {
		case "complete":
			offers, start := inspector.Complete(text, offset)
			return text[start:offset] + ": " + strings.Join(slice.Map(offers, func(d check.Declaration) string { return d.Name }), " ")
		case "signature":
			return signatures(inspector.Signatures(text, offset))
		}
		meaning, _ := inspector.Describe(text, offset)
		return strings.TrimSpace(signatures(meaning.Declarations) + "\n" + meaning.Type)
	})
}

// Questions about scripts that are cut off anywhere must leave a prompt as it was.
func TestInspectingChangesNothing(t *testing.T) {
	t.Parallel()
	s := session.New(session.Options{World: &world.World{Out: io.Discard, Err: io.Discard}})
	defer s.Close()
	enter := func(code string) (shown string) {
		s.Enter([]*source.File{source.NewFile("", code)}, func(result session.Result) {
			for _, value := range result.Shown {
				shown += value.Text
			}
		})
		return shown
	}
	names := func() int {
		offers, _ := s.Inspector().Complete("", 0)
		return len(offers)
	}
	enter("val kept = 41")
	before, random := names(), rand.New(rand.NewPCG(1, 2))
	for _, name := range scripts.Names() {
		data, err := fs.ReadFile(scripts.Files(), name)
		if err != nil {
			t.Fatal(err)
		}
		text, offset := string(data), random.IntN(len(data))
		s.Inspector().Complete(text[:offset], offset)
		s.Inspector().Describe(text, offset)
		s.Inspector().Signatures(text, offset)
	}
	if after, sum := names(), enter("kept + 1"); before == 0 || after != before || sum != "42" {
		t.Errorf("there were %d names, and now are %d; the sum is %q", before, after, sum)
	}
}
