package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMovesAndCopiesKeepPermissions(t *testing.T) {
	h := newHome(t, files{"real/f": "precious", "a.z": `import java.nio.file._
Files.move(Path.of("real/f"), Path.of("link/f"), StandardCopyOption.REPLACE_EXISTING)
new java.io.File("real/f").renameTo(new java.io.File("renamed"))
Files.copy(Path.of("renamed"), Path.of("copied"))
Files.move(Path.of("renamed"), Path.of("moved"))`})
	h.must(os.Chmod(filepath.Join(h.path, "real/f"), 0o700))
	h.must(os.Symlink("real", filepath.Join(h.path, "link")))
	if status, _, stderr := h.run("", "explore", "a.z"); status != 0 || h.read("real/f") != "precious" {
		t.Fatalf("explore gave status %d and errors %s", status, stderr)
	}
	if status, _, stderr := h.run("", "a.z"); status != 0 {
		t.Fatalf("got status %d and errors %s", status, stderr)
	}
	for _, name := range []string{"copied", "moved"} {
		info, err := os.Stat(filepath.Join(h.path, name))
		if h.must(err); info.Mode() != 0o700 || h.read(name) != "precious" {
			t.Errorf("%s has mode %v and holds %q", name, info.Mode(), h.read(name))
		}
	}
}

func TestAbsolutePathsIgnoreAStalePWD(t *testing.T) {
	h := newHome(t, files{"a.z": `println(new java.io.File("x").getAbsolutePath + " " + sys.props("user.dir"))`})
	h.env = []string{"PWD=/elsewhere"}
	directory, err := filepath.EvalSymlinks(h.path)
	h.must(err)
	if _, stdout, stderr := h.run("", "a.z"); stdout != directory+"/x "+directory+"\n" {
		t.Errorf("got %q and errors %s", stdout, stderr)
	}
}

func TestAnEndlessMatchLetsOtherFibersRun(t *testing.T) {
	h := newHome(t, files{"a.z": `succeed(("a" * 60).matches("((a+)+)+\\1b")).disconnect.timeout(1ms).debug *> succeed(sys.exit(3))`})
	if status, stdout, stderr := h.run("", "a.z"); status != 3 || stdout != "None\n" {
		t.Errorf("got status %d, output %q and errors %s", status, stdout, stderr)
	}
}

func TestTheLocalZoneFollowsTZ(t *testing.T) {
	h := newHome(t, files{"a.z": `Clock.currentDateTime.map(now => s"${java.time.ZoneId.systemDefault} ${now.getOffset}").debug`})
	for _, c := range []struct{ tz, command, want string }{
		{"Asia/Tokyo", "run", "Asia/Tokyo +09:00"},
		{":Asia/Kolkata", "run", "Asia/Kolkata +05:30"},
		{"JST-9", "run", "GMT+09:00 +09:00"},
		{"Nowhere", "run", "GMT Z"},
		{"Asia/Tokyo", "explore", "Etc/UTC Z"},
		{"Asia/Tokyo", "trace", "Etc/UTC Z"},
	} {
		h.env = []string{"TZ=" + c.tz}
		if _, stdout, stderr := h.run("", c.command, "a.z"); !strings.Contains(stdout, c.want) {
			t.Errorf("%s with TZ=%s: got %q and errors %s, want %q", c.command, c.tz, stdout, stderr, c.want)
		}
	}
}
