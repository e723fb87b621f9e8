package sketch

import (
	"slices"
	"testing"
)

func TestRandomTermsAreWholeAndUseEveryForm(t *testing.T) {
	used := map[*form]bool{}
	for index := range uint64(6000) {
		series := Series{Seed: 1, Size: 10, Fibers: 5, Streams: index >= 3000}
		term := series.Term(index)
		if again, err := Parse(term.String()); err != nil || !slices.Equal(again, series.Term(index)) {
			t.Fatalf("%v reads back as %v, %v", term, again, err)
		}
		if term.isConcurrent() != series.Streams {
			t.Errorf("%v is in the wrong series", term)
		}
		for _, f := range term {
			used[f] = true
		}
	}
	for _, f := range forms {
		if used[f] != (f.weight > 0) {
			t.Errorf("%s has the weight %d, and whether it is used is %t", f.name, f.weight, used[f])
		}
	}
}

func TestParseRefusesWhatWouldNotCompile(t *testing.T) {
	for _, text := range []string{"", "nonsense", "race say", "say say", "join", "fork join say", "then mask say restore say", "items", "collect say", "borrow"} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestSimplerTermsKeepTheirVariablesBound(t *testing.T) {
	term, err := Parse("fork masked say join")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := term.Expression(), `say("say 3").uninterruptible.fork.flatMap(fiber => fiber.join)`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	var got []string
	for simpler := range term.Simpler() {
		got = append(got, simpler.String())
	}
	want := []string{"value", "masked say", "fork value join", "fork say join", "fork masked value join", "fork masked say value"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
