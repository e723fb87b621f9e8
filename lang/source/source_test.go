package source

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

func spanOf(file *File, text string) Span {
	start := strings.Index(file.Text, text)
	return file.Span(start, start+len(text))
}

func TestPositionsCountCharacters(t *testing.T) {
	file := NewFile("a.z", BOM+"één\r\n\t名 x\n")
	for text, want := range map[string]string{"é": "a.z:1:1", "n": "a.z:1:3", "x": "a.z:2:4"} {
		if got := spanOf(file, text).String(); got != want {
			t.Errorf("%s is at %s, want %s", text, got, want)
		}
	}
	if got := file.Line(1).Text(); got != "één" {
		t.Errorf("line 1 is %q", got)
	}
}

func TestDecode(t *testing.T) {
	for _, data := range []string{"é\n", "é\r", BOM + "é\n", "\xff\xfe\xe9\x00\n\x00", "\xfe\xff\x00\xe9\x00\n"} {
		if file, err := Decode("a.z", []byte(data)); err != nil || file.Text != "é\n" {
			t.Errorf("%q: got %v, %v", data, file, err)
		}
	}
}

func TestDecodingDoesNotDependOnHowBytesArrive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"\r", "\n", "a", "é", "😀", strings.Repeat("x", 5000)}
	for range 200 {
		text := ""
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		want := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for _, data := range []string{text, BOM + text, wide} {
			var got strings.Builder
			pipe := transform.NewWriter(&got, NewDecoder())
			for chunk := range slices.Chunk([]byte(data), 1+random.IntN(4)*random.IntN(3)*random.IntN(2000)) {
				_, _ = pipe.Write(chunk)
			}
			file, err := Decode("a.z", []byte(data))
			if pipe.Close() != nil || err != nil || got.String() != want || file.Text != want {
				t.Fatalf("%.60q: the pipe gives %.60q, and the file the error %v", data, &got, err)
			}
		}
	}
}

func TestRender(t *testing.T) {
	file, other := NewFile("a.z", "\t名\x1b[1m bad\u202e"), NewFile("b.z", strings.Repeat("\n", 9)+"def f")
	d := Errorf(spanOf(file, "bad"), "no\nway").WithNote(spanOf(other, "def"), "here").WithNote(Span{}, "a fact").WithHint("fix it")
	d.Severity = Warning
	const want = `<warning:> no␊way
  --> a.z:1:8
   |
 1 |     名␛[1m bad<U+202E>
   |            <^^^>
  --> b.z:10:1
   |
10 | def f
   | --- here
   = note: a fact
   = hint: fix it
`
	if got := d.Render(Style{Warning: func(s string) string { return "<" + s + ">" }}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestRenderCutsLongLines(t *testing.T) {
	file := NewFile("a.z", strings.Repeat("a", 500)+"bad"+strings.Repeat("z", 500))
	want := "1 | …" + strings.Repeat("a", 40) + "bad" + strings.Repeat("z", 40) + "…\n  | " + strings.Repeat(" ", 41) + "^^^\n"
	if got := Errorf(spanOf(file, "bad"), "no").Render(Style{}); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s", got)
	}
}
