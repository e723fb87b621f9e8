package scripts_test

import (
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"zrepl/internal/recorded"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
	"zrepl/scripts"
)

// TestScripts compares each example with what real ZIO made of it, and checks that scalac would find no short form in it.
func TestScripts(t *testing.T) {
	for _, name := range scripts.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			files := []*source.File{source.NewFile(name, read(t, scripts.Files(), name))}
			program, warnings := session.Load(files, session.LoadOptions{})
			if _, withShortForms := session.Load(files, session.LoadOptions{CheckOnly: true}); program == nil || len(withShortForms) > len(warnings) {
				t.Fatal(withShortForms)
			}
			var stdout strings.Builder
			outcome := program.Run(session.Options{World: &world.World{Out: &stdout, Err: io.Discard}, MaxSteps: 10_000_000})
			if len(warnings) > 0 && outcome.End != session.Hang {
				t.Errorf("only an example of a hang may be warned of: %v", warnings)
			}
			got := recorded.Of(outcome.Status, outcome.End == session.Hang, stdout.String())
			want := recorded.Parse(read(t, os.DirFS("testdata"), strings.TrimSuffix(name, path.Ext(name))+".out"))
			if !slices.Contains(want, got.Masked()) {
				t.Errorf("zrepl gives\n%v\nbut ZIO gave\n%v", got.Masked(), want)
			}
		})
	}
}

func read(t *testing.T, files fs.FS, name string) string {
	text, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
