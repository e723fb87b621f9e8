package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/creack/pty"

	"zrepl/internal/teach/course"
)

const (
	workspace = "zrepl-learn/interruption/"
	progress  = workspace + "progress.json"
	doorFile  = workspace + "mind-the-gap.z"
	closedGap = `import zio._
object Exercise {
  def withDoor(open: UIO[String], use: String => UIO[Unit], close: String => UIO[Unit]) =
    ZIO.acquireReleaseWith(open)(close)(use)
}`
)

func exercises() string { return strconv.Itoa(len(course.Builtin().Exercises)) }

// expectRun runs zrepl, and looks for a text in all that it prints.
func (h *home) expectRun(stdin, args string, wantStatus int, text string) {
	h.Helper()
	status, stdout, stderr := h.run(stdin, strings.Fields(args)...)
	if status != wantStatus || !regexp.MustCompile(like(text)).MatchString(stdout+stderr) {
		h.Errorf("zrepl %s: got status %d and\n%s%s\nwant %d and\n%s", args, status, stdout, stderr, wantStatus, text)
	}
}

func TestTheCourseIsVerified(t *testing.T) {
	status, stdout, stderr := newHome(t, nil).run("", "learn", "verify")
	if status != 0 || !strings.HasSuffix(stdout, "\n"+exercises()+" exercises verified\n") {
		t.Errorf("got status %d and\n%s%s", status, stdout, stderr)
	}
}

func TestMendingATypeAndARace(t *testing.T) {
	h := newHome(t, nil)
	u := h.open("learn")
	u.see("learn>")
	mend := func(name, from, to string) {
		h.write(workspace+name, strings.Replace(h.read(workspace+name), from, to, 1))
	}
	u.press("40\r", "What can fail…The file has a mistake…learn>")
	u.press("\r", "promises that it cannot…learn>")
	mend("what-can-fail.z", "  lookUp\n", "  lookUp.orElseSucceed(8080)\n")
	u.see("It passes…1 of " + exercises() + " done…learn>")
	u.press("47\r", "The last ticket…that is luck…learn>")
	u.press("\r", "differs from the default order…last-ticket.z…that is luck…learn>")
	u.press("48\r", "A flaky test…that is luck…learn>")
	mend("flaky-test.z", "ZIO.yieldNow", "started.await")
	u.see("Every test passes…2 of " + exercises() + " done…learn>")
}

func TestLearningAtATerminal(t *testing.T) {
	h := newHome(t, nil)
	u := h.open("learn")
	u.see("1 of " + exercises() + "…An effect is a plan…learn>")
	u.press("a\r", "Not yet…learn>")
	u.press("hint\r", "hint 1 of 2…learn>")
	u.press("hint\r", "hint 2 of 2…learn>")
	u.press("b\r", "Right.…1 of "+exercises()+" done…learn>")
	u.press("\r", "2 of "+exercises()+"…learn>")
	u.press("13\r", "Mind the gap…that is luck…learn>")
	u.press("\r", "checking…prints: open gate…fiber 4 is interrupted…that is luck…learn>")
	h.write(doorFile, "object Exercise { def withDoor = }")
	u.see("mind-the-gap.z:1:34…The file has a mistake…learn>")
	h.write(doorFile, closedGap)
	u.see("It passes on each…2 of " + exercises() + " done…learn>")
	h.must(u.command.Process.Kill())

	u = h.open("learn")
	u.see("14 of " + exercises() + "…learn>")
	u.press("list\r", "✓  1…✓ 13…>   14…2 of "+exercises()+" done…learn>")
	u.press(ctrlC, "2 of "+exercises()+" done. Your progress is saved…")
	u.expectStatus(130)
}

func TestASmallScreenShowsTheLessonFirst(t *testing.T) {
	u := newHome(t, nil).open("learn")
	u.see("learn>")
	u.must(pty.Setsize(u.terminal, &pty.Winsize{Cols: 100, Rows: 24}))
	u.press("3\r", "a step that the fiber has to take.\n\n(Enter for the exercise)\nlearn>")
	u.press("\r", "d) stopped…learn>")
	u.press("trace b\r", "a schedule that gives b…prints: lamp off…learn>")
	u.press("trace c\r", "No schedule gives that outcome.…learn>")
	u.press("13\r", "Mind the gap…(Enter for the exercise)\nlearn>")
	u.write(doorFile, closedGap)
	u.see("It passes on each…learn>")
}

func TestEditingFromTheCourse(t *testing.T) {
	h := newHome(t, files{"mine.z": closedGap})
	h.env = []string{"EDITOR=cp mine.z"}
	u := h.open("learn")
	u.see("learn>")
	u.press("13\r", "Mind the gap…learn>")
	u.press("edit\r", "It passes on each…learn>")
	u.press(ctrlD, "1 of "+exercises()+" done. Your progress is saved…")
	u.expectStatus(0)
}

func TestALearnersEditsAreNeverLost(t *testing.T) {
	h := newHome(t, files{doorFile: "mine"})
	h.expectRun("13\nsolution\nshow\ntests\n", "learn", 0, "1 │ mine…acquireReleaseWith(open)…mind-the-gap/check.z")
	h.expectRun("reset\n", "learn", 0, "mind-the-gap.old-1.z")
	h.expectRun("reset\n", "learn", 0, "mind-the-gap.old-2.z")
	if kept := h.read(workspace + "mind-the-gap.old-1.z"); kept != "mine" || !strings.Contains(h.read(doorFile), "withDoor") {
		t.Errorf("the copy holds %q, and the file %q", kept, h.read(doorFile))
	}
}

func TestAFullDiskLosesNoProgress(t *testing.T) {
	h := newHome(t, nil)
	h.expectRun("b\n", "learn", 0, "1 of "+exercises()+" done")
	h.diskIsFull = true
	before, command := h.read(progress), h.command("learn")
	command.Stdin = strings.NewReader("a c\n13\n")
	output, err := command.CombinedOutput()
	if h.status(err) != 2 || !strings.Contains(string(output), "not saved yet") || h.read(progress) != before {
		t.Errorf("got %v and\n%s\nThe progress is %s", err, output, h.read(progress))
	}
	if left, _ := os.ReadDir(filepath.Join(h.path, workspace)); len(left) != 1 {
		t.Errorf("the workspace holds %v", left)
	}
}

func TestProgressIsSharedBetweenTerminals(t *testing.T) {
	h := newHome(t, nil)
	u := h.open("learn")
	u.see("learn>")
	h.expectRun("2\na c\n", "learn", 0, "1 of "+exercises()+" done")
	u.press("b\r", "2 of "+exercises()+" done…learn>")
}

func TestProgressThatCannotBeReadIsLeftAlone(t *testing.T) {
	h := newHome(t, nil)
	for content, complaint := range map[string]string{`{"version": 2, "done": 5}`: "newer zrepl", `{"version": 1, "do`: "damaged", "{}": "damaged"} {
		h.write(progress, content)
		if h.expectRun("b\n", "learn", 2, complaint); h.read(progress) != content {
			t.Errorf("%s became %s", content, h.read(progress))
		}
	}
}

func TestATeachersCourse(t *testing.T) {
	h := newHome(t, files{
		"week/course.md":     "# Week \x1b[2J\n## Only\n- one",
		"week/one/program.z": "println(1)",
		"week/one/lesson.md": "# One\n## Choices\n- [x] `1`\n- [ ] hangs\n## Hint\nCount.\n## Why\nIt prints.",
	})
	h.expectRun("", "learn verify --course week", 0, "ok   one\n1 exercise verified\n")
	h.expectRun("run\na\n", "learn --course week", 0, "Week ␛[2J…b) prints nothing, then hangs…\n1\n…It prints.…the whole course…zrepl-learn/week")
	h.write("week/one/program.z", "println(2)")
	h.expectRun("", "learn verify --course week", 1, "FAIL one\n1 of 1 exercise failed\n…add - [x] `2`")
	h.write("week/course.md", "# Week\n## Only\n- two")
	h.expectRun("", "learn --course week", 2, "course.md:3:1…the course in week has 2 mistakes")
	h.expectRun("", "learn --course none", 2, "none is not one")
	h.expectRun("", "learn export week", 2, "new or empty")
	h.expectRun("", "learn export copy", 0, "wrote copy")
	h.expectRun("", "learn --course copy --dir mine", 0, "An effect is a plan…saved in `mine`")
}
