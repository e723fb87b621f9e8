package text

import (
	"math/rand/v2"
	"strings"
	"testing"

	"zrepl/lang/eval/vm"
)

func TestSearchingUnitsAgreesWithSearchingBytes(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	word := func(longest int) string {
		letters := make([]byte, random.IntN(longest+1))
		for i := range letters {
			letters[i] = "ab"[random.IntN(2)]
		}
		return string(letters)
	}
	for range 3000 {
		text, part, from := word(12), word(3), random.IntN(16)-2
		narrow, wide, sought := chars{ascii: text}, chars{wide: vm.Units(text)}, chars{ascii: part}
		if got, want := wide.indexOf(sought, from), narrow.indexOf(sought, from); got != want {
			t.Fatalf("%q.indexOf(%q, %d) = %d, want %d", text, part, from, got, want)
		}
		if got, want := wide.lastIndexOf(sought, len(text)), strings.LastIndex(text, part); got != want {
			t.Fatalf("%q.lastIndexOf(%q) = %d, want %d", text, part, got, want)
		}
	}
}
