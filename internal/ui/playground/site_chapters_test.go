package playground_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"zrepl/internal/teach/course"
)

// These chapters have what the earlier ones lack: tables, type errors, streams and specs.
func TestSiteTeachesTypesStreamsAndRaces(t *testing.T) {
	v := visit(t)
	all := course.Builtin().Exercises
	for done, e := range all[slices.IndexFunc(all, func(e *course.Exercise) bool { return e.Chapter == "Reading types" }):] {
		v.follow("#course=" + e.Name)
		v.see("#lesson", e.Title)
		if e.Kind == course.Predict {
			for letter := range strings.FieldsSeq(e.Answer()) {
				v.click(".choices input[value=" + letter + "]")
			}
			v.click(".choices button")
			v.see("#question", "Right.")
			v.photograph(e.Name)
		} else {
			v.click("#check")
			v.await("!!" + query(".verdict.failed"))
			v.photograph(e.Name)
			v.run(e.Solution.Text)
			v.see(".verdict.passed", "passes")
		}
		v.see("#score", fmt.Sprint(done+1, "/"))
	}
}
