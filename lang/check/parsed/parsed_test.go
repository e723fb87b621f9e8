package parsed

import (
	"io/fs"
	"maps"
	"os"
	"reflect"
	"slices"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/lang/check/index"
	"zrepl/lang/library"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// librarySpans returns everything that the checker may ask for.
func librarySpans() []source.Span {
	var sources []fs.FS
	for _, module := range library.Modules() {
		sources = append(sources, module.Sources)
	}
	spans := map[source.Span]bool{}
	index.New(sources...).Walk(func(entry *index.Entry) {
		if imports := entry.File.Imports; imports.Text() != "" {
			spans[imports] = true
		}
		if entry.IsTemplate() {
			spans[entry.Header()] = true
		} else {
			spans[entry.Span()] = true
		}
	})
	return slices.Collect(maps.Keys(spans))
}

func mustParse(t *testing.T, span source.Span) []ast.Stmt {
	t.Helper()
	stmts, err := parse(span)
	if err != nil {
		t.Fatal(span, err)
	}
	return stmts
}

func TestTreesAreFresh(t *testing.T) {
	records := map[uint64]string{}
	for _, span := range librarySpans() {
		stmts, key := mustParse(t, span), keyOf(span)
		if records[key] == "" {
			records[key] = encode(stmts, span)
		}
		if !reflect.DeepEqual(decode(records[key], span), stmts) {
			t.Fatalf("%s decodes to another tree than it parses to", span)
		}
	}
	stored := fingerprint() + string(tableOf(records))
	if golden.Updating() {
		if err := os.WriteFile("trees.bin", []byte(stored), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if stored != trees {
		t.Error("trees.bin is out of date; run `go generate ./lang/check/parsed`")
	}
	table := tableIn(stored)
	for key, want := range records {
		if got, _ := find(table, key); got != want {
			t.Fatalf("the record with the key %x is not found", key)
		}
	}
}

func TestAnEditedMemberIsParsed(t *testing.T) {
	const text = "def neverInTheLibrary = -0.0"
	span := source.NewFile("edited.z", text).Span(0, len(text))
	if got, err := Statements(span); err != nil || !reflect.DeepEqual(got, mustParse(t, span)) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTreesOfAnotherShapeAreIgnored(t *testing.T) {
	stored := []byte(fingerprint() + string(tableOf(map[uint64]string{1: "record"})))
	stored[0]++
	if record, found := find(tableIn(string(stored)), 1); found {
		t.Errorf("found %q", record)
	}
}
