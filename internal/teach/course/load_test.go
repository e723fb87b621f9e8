package course

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"zrepl/internal/dev/golden"
	"zrepl/lang/source"
)

// manualCourse returns the course that the manual shows, each file in a block whose fence names it.
func manualCourse(t *testing.T) fstest.MapFS {
	t.Helper()
	manual, err := os.ReadFile("../../../docs/teaching.md")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, block := range strings.Split(string(manual), " file=")[1:] {
		name, rest, _ := strings.Cut(block, "\n")
		text, _, _ := strings.Cut(rest, fence)
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// mistakesIn loads a course and, if that works, verifies it.
func mistakesIn(t *testing.T, files fs.FS) string {
	course, mistakes := Load(files)
	if course != nil {
		for _, e := range course.Exercises {
			mistakes = append(mistakes, e.Verify(t.Context(), func(*Attempt) {})...)
		}
	}
	var text strings.Builder
	for _, mistake := range mistakes {
		text.WriteString(mistake.Render(source.Style{}))
	}
	return text.String()
}

func TestTheManualsCourseIsVerifiedHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	clean, untidy := manualCourse(t), manualCourse(t)
	for _, file := range untidy {
		file.Data = []byte(source.BOM + strings.NewReplacer("\n", " \r\n", "# ", "#\u00a0", "- ", "-\t").Replace(string(file.Data)))
	}
	for _, files := range []fs.FS{clean, untidy} {
		if mistakes := mistakesIn(t, files); mistakes != "" {
			t.Error(mistakes)
		}
	}
}

// Each example spoils the manual's course. It names a file, and then old and new text. With no text, the file goes.
func TestMistakesInACourse(t *testing.T) {
	t.Parallel()
	golden.Check(t, "testdata/mistakes.txt", func(example golden.Example) string {
		files, lines := manualCourse(t), strings.Split(example.Program, "\n")
		if file := files[lines[0]]; len(lines) == 1 {
			delete(files, lines[0])
		} else {
			file.Data = []byte(strings.NewReplacer(lines[1:]...).Replace(string(file.Data)))
		}
		return mistakesIn(t, files)
	})
}

// Each example names an exercise of the manual's course, and then old and new text of its solution.
func TestRepairsOfTypesAndSpecs(t *testing.T) {
	t.Parallel()
	course, _ := Load(manualCourse(t))
	checkRepairs(t, "testdata/specs.txt", course)
}
