package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"zrepl/internal/report"
	"zrepl/internal/teach/course"
	"zrepl/internal/teach/markdown"
	"zrepl/internal/ui/playground"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/scripts"
)

// newCatalog returns the examples and a course as JSON. The course in no directory is the built-in one.
func newCatalog(courseDirectory, name string) ([]byte, error) {
	catalog := playground.Catalog{Course: course.Builtin(), CourseKey: "builtin/" + course.BuiltinName}
	if courseDirectory != "" {
		absolute, err := filepath.Abs(courseDirectory)
		if err != nil {
			return nil, err
		}
		var mistakes []*source.Diagnostic
		catalog.Course, mistakes = course.Load(os.DirFS(courseDirectory))
		if report.Palette(nil).Write(os.Stderr, mistakes...); catalog.Course == nil {
			return nil, errors.New("the course has mistakes")
		}
		catalog.CourseKey = "courses/" + cmp.Or(name, filepath.Base(absolute))
	}
	renderProse(catalog.Course)
	for _, name := range scripts.Names() {
		text, err := fs.ReadFile(scripts.Files(), name)
		if err != nil {
			return nil, err
		}
		catalog.Examples = append(catalog.Examples, source.NewFile(name, string(text)))
	}
	return json.Marshal(catalog)
}

func renderProse(c *course.Course) {
	c.Intro = markdown.HTML(c.Intro)
	for _, e := range c.Exercises {
		e.Lesson, e.Task, e.Why = markdown.HTML(e.Lesson), markdown.HTML(e.Task), markdown.HTML(e.Why)
		e.Hints = slice.Map(e.Hints, markdown.HTML)
	}
}
