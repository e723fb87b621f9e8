package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFullDiskLosesNoFile(t *testing.T) {
	h := newHome(t, files{"a.z": "mine"})
	h.diskIsFull = true
	output, err := h.command("-e", "1", "-e", ":save -f a.z").CombinedOutput()
	left, _ := os.ReadDir(h.path)
	if h.status(err) != 2 || !strings.Contains(string(output), "cannot write a.z") || h.read("a.z") != "mine" || len(left) != 1 {
		t.Errorf("got %v, the output %q and the files %v", err, output, left)
	}
}

func TestASavedSessionRuns(t *testing.T) {
	h := newHome(t, files{"kept.z": "mine"})
	_, _, stderr := h.run(`val a = 1
val a = 2
fail("left out")
succeed(a + 1)
it * 2
f <- debug("forked").fork
debug(s"$res1 $it")
:save kept.z
:save a.z
:save a.z
`)
	if h.read("kept.z") != "mine" || strings.Count(stderr, "exists") != 1 {
		t.Errorf("an existing file was not kept: %s", stderr)
	}
	if status, stdout, stderr := h.run("", "a.z"); status != 0 || stdout != "forked\n3 6\n" {
		t.Errorf("got status %d, output %q and errors %s from\n%s", status, stdout, stderr, h.read("a.z"))
	}
}

func TestSaveSparesEdits(t *testing.T) {
	h := newHome(t, nil)
	const edit = `java.nio.file.Files.writeString(java.nio.file.Path.of("u.z"), "edited")`
	_, _, stderr := h.run("1\n:save u.z\n:save v.z\n2\n:save u.z\n" + edit + "\n:save u.z\n")
	if h.read("u.z") != "edited" || strings.Count(stderr, "error") != 1 || !strings.Contains(stderr, "u.z has changed") {
		t.Errorf("u.z holds %q, and the errors are %s", h.read("u.z"), stderr)
	}
}

func TestSaveTakesItsFlagOnEitherSide(t *testing.T) {
	h := newHome(t, files{"a.z": "old", "my b.z": "old"})
	_, _, stderr := h.run("7\n:save a.z -f\n:save -f\t\"my b.z\"\n:save c.z --force\n:save -x c.z\n:save -f\n")
	left, _ := os.ReadDir(h.path)
	if !strings.HasSuffix(h.read("a.z"), "7\n") || h.read("my b.z") != h.read("a.z") || len(left) != 2 || strings.Count(stderr, "is written") != 3 {
		t.Errorf("got the files %v and the errors %s", left, stderr)
	}
}

func TestAnEditorThatFailsLosesNoText(t *testing.T) {
	h := newHome(t, files{"editor": `echo precious > "$1"; exit 1`})
	h.env = []string{"EDITOR=sh editor", "TMPDIR=" + h.path}
	_, _, stderr := h.run(":edit\n")
	_, kept, _ := strings.Cut(strings.TrimSpace(stderr), "is kept in "+h.path)
	if kept == "" || h.read(kept) != "precious\n" {
		t.Errorf("got %s", stderr)
	}
}

func TestAPageReplacesOnlyAPage(t *testing.T) {
	mine := files{"a.sc": "debug(1)", "b.sc": "debug(2)", "script": "unit", "blank": "", "index.html": "<!doctype html>\n<title>mine</title>"}
	h := newHome(t, mine)
	h.must(os.Symlink("script", filepath.Join(h.path, "link.html")))
	for _, args := range []string{"a.sc b.sc", "./script script", "./blank blank", "script a.sc", "link.html a.sc", "index.html a.sc", ". a.sc"} {
		if status, _, stderr := h.run("", strings.Fields("trace --html "+args)...); status != 2 {
			t.Errorf("%s: got status %d and %s", args, status, stderr)
		}
	}
	for name, text := range mine {
		if got := h.read(name); got != text {
			t.Errorf("%s now holds %.40q", name, got)
		}
	}
	h.run("", "trace", "--html", "page", "a.sc")
	h.run("", "trace", "--html", "page", "b.sc")
	page := h.read("page")
	if _, stdout, _ := h.run("", "trace", "--html", "/dev/stdout", "b.sc"); !strings.Contains(page, "debug(2)") || stdout != page {
		t.Error("the page was not renewed, or not sent down the pipe")
	}
	h.diskIsFull = true
	if status, _, _ := h.run("", "trace", "--html", "page", "a.sc"); status != 2 || h.read("page") != page {
		t.Errorf("on a full disk, got status %d and a page of %d bytes", status, len(h.read("page")))
	}
}

func TestAPageSparesWhatItsProgramWrote(t *testing.T) {
	h := newHome(t, files{"a.z": `java.nio.file.Files.writeString(java.nio.file.Path.of("out"), "result")`})
	if status, _, _ := h.run("", "trace", "--html", "out", "a.z"); status != 2 || h.read("out") != "result" {
		t.Errorf("got status %d", status)
	}
}

func TestAnExportThatFailsCanBeRepeated(t *testing.T) {
	h := newHome(t, nil)
	h.diskIsFull = true
	failed, _, _ := h.run("", "learn", "export", "week1")
	h.diskIsFull = false
	if status, _, stderr := h.run("", "learn", "export", "week1"); failed != 2 || status != 0 {
		t.Errorf("got the statuses %d and %d, and %s", failed, status, stderr)
	}
}

func TestLearnSparesAnotherProgramsProgress(t *testing.T) {
	const theirs = `{"version": 1, "level": 9}`
	h := newHome(t, files{"progress.json": theirs})
	if status, _, _ := h.run("", "learn", "--dir", "."); status != 2 || h.read("progress.json") != theirs {
		t.Errorf("got status %d and %s", status, h.read("progress.json"))
	}
}

func TestACourseInAnOldEncodingOpensAndSaysSo(t *testing.T) {
	h := newHome(t, nil)
	h.run("", "learn", "export", "week1")
	const lesson = "week1/effects-are-plans/lesson.md"
	h.write(lesson, h.read(lesson)+"caf\xe9\n")
	if status, _, stderr := h.run("", "learn", "--course", "week1"); status != 0 || !strings.Contains(stderr, "not valid UTF-8") {
		t.Errorf("got status %d and %s", status, stderr)
	}
}
