package parser

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"zrepl/lang/source"
)

// recordedPrograms returns some of the programs that scalac has accepted.
func recordedPrograms(t *testing.T, random *rand.Rand, count int) (files []*source.File) {
	paths, _ := filepath.Glob("../eval/testdata/*/*.z")
	for _, i := range random.Perm(len(paths))[:min(count, len(paths))] {
		text, err := os.ReadFile(paths[i])
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, source.NewFile(paths[i], string(text)))
	}
	if files == nil {
		t.Fatal("no programs")
	}
	return files
}

func TestNoStatementOfAValidProgramIsAMistakeOnItsOwn(t *testing.T) {
	for _, file := range recordedPrograms(t, rand.New(rand.NewPCG(1, 2)), 40) {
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
	for _, file := range recordedPrograms(t, random, 40) {
		tokens := Tokens(file.Text)
		for range 4 {
			old, stray := tokens[random.IntN(len(tokens))], strays[random.IntN(len(strays))]
			text := file.Text[:old.Start] + stray + file.Text[old.End:]
			if _, mistakes := Diagnose(source.NewFile(file.Name, text)); len(mistakes) > 1 {
				t.Errorf("with %q for %q on line %d: %v", stray, file.Text[old.Start:old.End], 1+strings.Count(text[:old.Start], "\n"), mistakes)
			}
		}
	}
}
