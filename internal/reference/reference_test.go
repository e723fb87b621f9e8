package reference

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/report"
	"zrepl/lang/check/index"
	"zrepl/lang/source"
)

var shared = sync.OnceValue(New)

func TestDescribe(t *testing.T) {
	golden.Check(t, "testdata/answers.txt", func(e golden.Example) string {
		text, err := shared().Describe(e.Program, nil)
		if unknown, ok := errors.AsType[*source.Diagnostic](err); ok {
			return report.Plain(unknown)
		}
		return text
	})
}

func TestEveryListedNameIsFoundFirst(t *testing.T) {
	listed := shared().where((*Topic).IsListed)
	for topics := range slices.Chunk(listed, 40) {
		if found := shared().find(topics[0].Name()); len(found) == 0 || found[0].Name() != topics[0].Name() {
			t.Errorf("%s is not what its own name finds", topics[0].Name())
		}
	}
}

// Files may add to one class, so nothing else stops a second definition, which would never be called.
func TestNoMethodIsDefinedInTwoFiles(t *testing.T) {
	parameter := regexp.MustCompile(`[(,] ?\w+:`)
	for _, topic := range shared().Topics {
		seen := map[string]*index.Entry{}
		for _, d := range topic.Declarations {
			if d.Entry == nil || d.Entry.Kind != index.Def {
				continue
			}
			key := d.Path + strings.Join(parameter.FindAllString(d.Signature, -1), "")
			if first := seen[key]; first != nil && first.File != d.Entry.File {
				t.Errorf("%s is defined at %s and at %s", d.Path, first.Span(), d.Entry.Span())
			}
			seen[key] = d.Entry
		}
	}
}

func TestEveryMemberHasASentence(t *testing.T) {
	for _, topic := range shared().where(func(topic *Topic) bool { return !topic.inherited }) {
		for _, d := range topic.Declarations {
			if commentOf(d).sentence == "" && d.Entry.Kind != index.Export {
				t.Errorf("%s has no doc comment: %s", d.Path, d.Entry.Span())
			}
		}
	}
}

func TestPagesAreFresh(t *testing.T) {
	const directory = "../../docs/reference"
	left, err := filepath.Glob(filepath.Join(directory, "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range shared().Pages() {
		name := filepath.Join(directory, page.Name)
		left = slices.DeleteFunc(left, func(other string) bool { return other == name })
		if golden.Updating() {
			if err := os.WriteFile(name, []byte(page.Text), 0o644); err != nil {
				t.Fatal(err)
			}
		} else if text, _ := os.ReadFile(name); string(text) != page.Text {
			t.Errorf("%s is stale; run go generate ./internal/reference", page.Name)
		}
	}
	for _, name := range left {
		if !golden.Updating() || os.Remove(name) != nil {
			t.Errorf("%s is no longer a page; run go generate ./internal/reference", name)
		}
	}
}
