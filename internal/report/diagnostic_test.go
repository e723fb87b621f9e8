package report

import (
	"strings"
	"testing"

	"zrepl/lang/source"
)

func TestCaretsLineUpAndTextStaysText(t *testing.T) {
	file := source.NewFile("a.z", source.BOM+"val a = 1\r\n\t\"日本\x1b\" + oops\r\n")
	at := strings.Index(file.Text, "oops")
	var got strings.Builder
	Palette(nil).Write(&got, source.Errorf(file.Span(at, at+4), "no \x1b[2J").WithNote(file.Span(7, 8), "here").WithHint("mend it"))
	want := `a.z:2:10: error: no ␛[2J
   2 |     "日本␛" + oops
     |               ^^^^
a.z:1:5: note: here
   1 | val a = 1
     |     ^
hint: mend it
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func TestLongLinesAreCut(t *testing.T) {
	file := source.NewFile("a.z", strings.Repeat("x", 100_000))
	var got strings.Builder
	Palette(nil).Write(&got, source.Errorf(file.Span(50_000, 100_000), "long"))
	if got.Len() > 500 || strings.Count(got.String(), "…") != 2 {
		t.Errorf("got %d bytes: %.500s", got.Len(), &got)
	}
}
