package main

import (
	"os"
	"testing"
)

// released returns a home that holds what zrepl 0.1.0 wrote after some use.
func released(t *testing.T) *home {
	h := newHome(t, nil)
	h.must(os.CopyFS(h.path, os.DirFS("testdata/0.1.0")))
	return h
}

func TestAReleasedHistoryOpens(t *testing.T) {
	h := released(t)
	before := h.read("history")
	h.env = append(h.env, "ZREPL_HISTORY=history")
	u := h.openPrompt()
	u.press(ctrlR+"def twice\r", "twice…z>")
	u.press(ctrlR+"val work\r", "work…z>")
	u.enter("work", "Success(42)…")
	if after := h.read("history"); len(after) <= len(before) || after[:len(before)] != before {
		t.Errorf("the history has become\n%s", after)
	}
}

func TestAReleasedSessionRuns(t *testing.T) {
	released(t).expectRun("", "session.z", 0, "42 grüß dich \\ \"x\" \n\nclosed\n")
}

func TestReleasedProgressAndAnswersOpen(t *testing.T) {
	h := released(t)
	answer := h.read(doorFile)
	h.expectRun("list\n13\ncheck\n", "learn", 0, "✓  1…✓ 13…2 of "+exercises()+" done…It passes")
	if got := h.read(doorFile); got != answer {
		t.Errorf("the answer has become\n%s", got)
	}
}

func TestAReleasedCourseOpens(t *testing.T) {
	h := released(t)
	h.expectRun("", "learn verify --course week1", 0, "3 exercises verified")
	h.expectRun("list\n", "learn --course week1", 0, "Fibers…Finalizers…✓…1 of 3 done")
}
