package transcript

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"reflect"
	"testing"
)

func TestFinding(t *testing.T) {
	want := []Transcript{{Line: 3, Entries: []Entry{{"{\n  1\n}", "1\n"}, {"()", ""}}}}
	for _, got := range [][]Transcript{
		InMarkdown("Text\n```text\nz> {\n |   1\n | }\n1\nz> ()\n```\n```\nno transcript\n```\n"),
		InDocComments("  /** Text\n    * {{{\n    * z> {\n    *  |   1\n    *  | }\n    * 1\n    * z> ()\n    * }}}\n    */"),
	} {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestAWrongTranscriptFails(t *testing.T) {
	for output, right := range map[string]bool{"12\n": true, "1…\n": true, "…\n": true, "13\n": false, "": false, "12\n12\n": false} {
		if err := (Transcript{Entries: []Entry{{"3 * 4", output}}}).Check(); (err == nil) != right {
			t.Errorf("with the output %q, got %v", output, err)
		}
	}
}

// TestEveryTranscript plays those of the README, the manual, the library's doc comments and the prompt's own tests.
func TestEveryTranscript(t *testing.T) {
	project := os.DirFS("../../..")
	finders := map[string]func(string) []Transcript{".md": InMarkdown, ".z": InDocComments}
	roots, err := fs.Glob(project, "*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, root := range append(roots, "docs", "lang/library", "internal") {
		err := fs.WalkDir(project, root, func(name string, _ fs.DirEntry, err error) error {
			find := finders[path.Ext(name)]
			if find == nil || err != nil {
				return err
			}
			text, err := fs.ReadFile(project, name)
			for _, transcript := range find(string(text)) {
				t.Run(fmt.Sprintf("%s:%d", name, transcript.Line), func(t *testing.T) {
					t.Parallel()
					if err := transcript.Check(); err != nil {
						t.Error(err)
					}
				})
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}
