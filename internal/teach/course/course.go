// Package course reads courses from plain files and judges a learner's attempts. It knows nothing of terminals or
// disks, so that it also serves the browser.
package course

import (
	"embed"
	"io/fs"
	"strings"

	"zrepl/internal/explore"
	"zrepl/lang/source"
)

// Course is a sequence of exercises. Its prose, and theirs, is in the dialect of package markdown.
type Course struct {
	Title     string      `json:"title"`
	Intro     string      `json:"intro"`
	Exercises []*Exercise `json:"exercises"`
}

// Kind is what an exercise asks for.
type Kind string

// The kinds.
const (
	Predict Kind = "predict" // pick every outcome that a program can have
	Repair  Kind = "repair"  // change a file until a check passes on every schedule
)

// Exercise is one step of a course.
type Exercise struct {
	// Name is that of the exercise's directory, and is what progress is kept by.
	Name    string `json:"name"`
	Title   string `json:"title"`
	Chapter string `json:"chapter"`
	Kind    Kind   `json:"kind"`
	// Lesson explains the idea, Task says what to do, and Why explains the solution.
	Lesson string `json:"lesson"`
	Task   string `json:"task"`
	Why    string `json:"why"`
	// Banned holds sentences on why a repair may not use some names, which are those in backquotes.
	Banned []string `json:"banned,omitempty"`
	// IllTyped is set for a repair that is handed out with a mistake in its types, and so does not run.
	IllTyped bool `json:"illTyped,omitempty"`
	// IsSpec is set for a repair that is judged as `zrepl test` would. The spec is the check, or else the learner's file.
	IsSpec bool `json:"isSpec,omitempty"`
	// Hints go from a nudge to nearly the answer.
	Hints []string `json:"hints"`

	// Program is what the learner is handed: the program to predict, or the file to repair.
	Program *source.File `json:"program"`
	// Fixed is the rest of the program, which the learner may read but not change. A repair's check comes last.
	Fixed []*source.File `json:"fixed,omitempty"`
	// Broken, if the learner's file is a spec, is a faulty stand-in for the last fixed file, which that spec must expose.
	Broken *source.File `json:"broken,omitempty"`
	// Choices belongs to a prediction, and Solution to a repair.
	Choices  []Choice     `json:"choices,omitempty"`
	Solution *source.File `json:"solution,omitempty"`
}

// Choice is an outcome that a prediction offers.
type Choice struct {
	Lines    []string    `json:"lines"`
	End      explore.End `json:"end"`
	Possible bool        `json:"possible"`

	span source.Span
}

// String returns the lines, each in backquotes, and then any end but success.
func (c Choice) String() string {
	text := "prints nothing"
	if len(c.Lines) > 0 {
		text = "`" + strings.Join(c.Lines, "`, `") + "`"
	}
	if end := endWord(c.End); end != "" {
		return text + ", then " + end
	}
	return text
}

// Letter returns the name of the choice with an index.
func Letter(index int) string { return string(rune('a' + index)) }

// Answer returns the letters of a prediction's possible outcomes, as in "a c".
func (e *Exercise) Answer() string {
	var letters []string
	for i, choice := range e.Choices {
		if choice.Possible {
			letters = append(letters, Letter(i))
		}
	}
	return strings.Join(letters, " ")
}

// BuiltinName is the name of the course that comes with zrepl.
const BuiltinName = "interruption"

//go:embed interruption
var builtin embed.FS

// BuiltinFiles returns the files of the course that comes with zrepl.
func BuiltinFiles() fs.FS {
	files, _ := fs.Sub(builtin, BuiltinName) // The name is valid.
	return files
}

// Builtin returns the course that comes with zrepl.
func Builtin() *Course {
	course, _ := Load(BuiltinFiles()) // A test verifies the course.
	return course
}
