package parser

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zrepl/lang/source"
)

// validPrograms returns the example scripts, and the recorded cases that are about patterns.
func validPrograms(t *testing.T) (files []*source.File) {
	scripts, _ := filepath.Glob("../../scripts/*.z")
	cases, _ := filepath.Glob("../eval/testdata/language/*pattern*.z")
	for _, path := range append(scripts, cases...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, source.NewFile(path, string(text)))
	}
	if files == nil {
		t.Fatal("no programs")
	}
	return files
}

func TestNoStatementOfAValidProgramIsAMistakeOnItsOwn(t *testing.T) {
	for _, file := range validPrograms(t) {
		r := recovery{file: file, tokens: scan(file, 0, len(file.Text), false).tokens}
		for i := range r.tokens {
			if !r.startsStatement(i) {
				continue
			}
			if end, standsAlone := r.statementEnd(i); standsAlone {
				r.isSound(i, end)
			}
		}
		if r.mistakes != nil {
			t.Error(r.mistakes)
		}
	}
}

func TestOneSlipIsOneMistake(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	strays := []string{"", "", "", "(", ")", "{", "}", ",", "=", `"`, "val", "=>", "."}
	for _, file := range validPrograms(t) {
		tokens := Tokens(file.Text)
		for range 10 {
			old, stray := tokens[random.IntN(len(tokens))], strays[random.IntN(len(strays))]
			text := file.Text[:old.Start] + stray + file.Text[old.End:]
			if _, mistakes := Diagnose(source.NewFile(file.Name, text)); len(mistakes) > 1 {
				t.Errorf("with %q for %q on line %d: %v", stray, file.Text[old.Start:old.End], 1+strings.Count(text[:old.Start], "\n"), mistakes)
			}
		}
	}
}
