package course

import (
	"io/fs"
	"testing"
)

func builtinCourse(t *testing.T) *Course {
	t.Helper()
	files, _ := fs.Sub(builtin, BuiltinName)
	course, mistakes := Load(files)
	if course == nil {
		t.Fatal(mistakes)
	}
	return course
}

func TestBuiltinCourseIsVerified(t *testing.T) {
	for _, e := range builtinCourse(t).Exercises {
		t.Run(e.Name, func(t *testing.T) {
			for _, mistake := range e.Verify(t.Context(), func(*Attempt) {}) {
				t.Error(mistake, mistake.Notes, mistake.Hint)
			}
		})
	}
}
