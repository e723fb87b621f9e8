package check_test

import (
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// run loads files as one program, runs it unless it is only to be checked, and returns all that it prints.
func run(options session.LoadOptions, files ...*source.File) string {
	var out strings.Builder
	program, diagnostics := session.Load(files, options)
	if program != nil && !options.CheckOnly {
		diagnostics = program.Run(session.Options{World: &world.World{Out: &out, Err: &out}}).Diagnostics
	}
	report.Palette(nil).Write(&out, diagnostics...)
	return out.String()
}

func TestMistakes(t *testing.T) {
	t.Parallel()
	for _, file := range []string{"testdata/mistakes.txt", "testdata/effects.txt"} {
		golden.Check(t, file, func(e golden.Example) string {
			printed := run(session.LoadOptions{}, source.NewFile("test.z", e.Program))
			if !strings.Contains(printed, "error: ") {
				t.Errorf("%s: no mistake is reported", e.Name)
			}
			return printed
		})
	}
}

func TestWarnings(t *testing.T) {
	t.Parallel()
	golden.Check(t, "testdata/warnings.txt", func(e golden.Example) string {
		return run(session.LoadOptions{CheckOnly: true}, source.NewFile("test.z", e.Program))
	})
}

// TestPrograms runs programs whose files are parted by lines such as "// file: Main.scala".
func TestPrograms(t *testing.T) {
	t.Parallel()
	golden.Check(t, "testdata/programs.txt", func(e golden.Example) string {
		var files []*source.File
		for _, part := range strings.Split(e.Program, "// file: ")[1:] {
			name, text, _ := strings.Cut(part, "\n")
			files = append(files, source.NewFile(name, text))
		}
		return run(session.LoadOptions{}, files...)
	})
}
