package regex

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// ticks returns how often a failing match of a text reports its progress.
func ticks(t *testing.T, source, text string) (count int) {
	pattern, err := Compile([]rune(source), 0)
	if err != nil {
		t.Fatal(err)
	}
	if groups, err := pattern.Matcher(Text{ASCII: text}, func() { count++ }).Find(Whole, 0, 0); groups != nil || err != nil {
		t.Fatalf("%s gave %v and %v", source, groups, err)
	}
	return count
}

func TestNestedLoopsFailInPolynomialTime(t *testing.T) {
	for _, source := range []string{`(\w+\s?)+`, `(a|aa)*b`, `(a*)*b`, `x?(?:a+a+)+`} {
		short, long := ticks(t, source, strings.Repeat("a", 50)+"!"), ticks(t, source, strings.Repeat("a", 100)+"!")
		if short == 0 || long > 10*short {
			t.Errorf("%s: %d ticks grew to %d", source, short, long)
		}
	}
}

func TestAnyExpressionIsMatchedOrRefused(t *testing.T) {
	parts := strings.Fields(`a 😀 1 ( ) [ ] { } {1, - ^ $ && * + ? | (? (?<= (?< > (?x) # \ \k \p \x \u \c \b \Q \E \1 \0`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		source := ""
		for range random.IntN(7) {
			source += parts[random.IntN(len(parts))]
		}
		pattern, err := Compile([]rune(source), 0)
		if err != nil {
			continue
		}
		text := Text{Wide: []uint16{'a', 0xd83d, 0xde00, '1', 0xd83d}}
		groups, _ := pattern.Matcher(text, func() {}).Find(Anywhere, 0, 0)
		for i := 0; i < len(groups); i += 2 {
			if groups[i] > groups[i+1] || int(groups[i+1]) > len(text.Wide) {
				t.Errorf("%s gave the groups %v", source, groups)
			}
		}
	}
}
