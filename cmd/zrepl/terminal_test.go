package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const (
	ctrlC, ctrlD, ctrlR, ctrlSpace = "\x03", "\x04", "\x12", "\x00"
	up, left, deleteKey            = "\x1b[A", "\x1b[D", "\x1b[3~"
	history                        = ".local/state/zrepl/history"
)

func paste(text string) string {
	return "\x1b[200~" + strings.ReplaceAll(text, "\n", "\r") + "\x1b[201~"
}

// user sits at a terminal in which zrepl runs.
type user struct {
	*home
	command  *exec.Cmd
	terminal *os.File

	mutex  sync.Mutex
	screen *vt.Emulator
	raw    []byte
}

func (h *home) open(args ...string) *user {
	u := &user{home: h, command: h.command(args...), screen: vt.NewEmulator(100, 80)}
	var err error
	u.terminal, err = pty.StartWithSize(u.command, &pty.Winsize{Cols: 100, Rows: 80})
	h.must(err)
	h.Cleanup(func() { _, _ = u.terminal.Close(), u.command.Wait() })
	go func() { _, _ = io.Copy(u, u.terminal) }()
	return u
}

func (h *home) openPrompt(args ...string) *user {
	u := h.open(args...)
	u.see("\nz>")
	return u
}

func (u *user) Write(data []byte) (int, error) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	u.raw = append(u.raw, data...)
	return u.screen.Write(data)
}

func (u *user) look() (screen, raw string) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	return strings.TrimRight(regexp.MustCompile(`(?m) +$`).ReplaceAllString(u.screen.String(), ""), "\n"), string(u.raw)
}

// see waits until the screen ends in a text, in which … stands for anything.
func (u *user) see(text string) {
	u.Helper()
	pattern := regexp.MustCompile(like(text) + "$")
	for deadline := time.Now().Add(patience / 3); ; time.Sleep(5 * time.Millisecond) {
		if screen, _ := u.look(); pattern.MatchString(screen) {
			return
		} else if time.Now().After(deadline) {
			u.Fatalf("the screen does not end in\n%s\nIt shows\n%s", text, screen)
		}
	}
}

// press sends keys, and waits until the screen ends in a text.
func (u *user) press(keys, text string) {
	u.Helper()
	_, err := u.terminal.WriteString(keys)
	u.must(err)
	u.see(text)
}

// enter types a line, and waits for its output and the next prompt.
func (u *user) enter(line, output string) {
	u.Helper()
	u.press(line+"\r", strings.TrimSuffix("z> "+line+"\n"+output, "\n")+"\nz>")
}

func (u *user) expectStatus(want int) {
	u.Helper()
	if got := u.status(u.command.Wait()); got != want {
		u.Errorf("got status %d, want %d", got, want)
	}
}

func TestBannerAndLeaving(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	screen, _ := u.look()
	lines := strings.Split(screen, "\n")
	if len(lines) != 3 {
		t.Fatalf("the banner is not two lines:\n%s", screen)
	}
	u.enter(":clock instant", "…")
	u.enter(strings.TrimPrefix(lines[1], "Try "), "closing\nSuccess(None): UIO[Option[Nothing]]")
	u.enter("fail(1)", "Failure(…")
	u.press(deleteKey+ctrlSpace+"1\r", ")\nz> 1\n1: Int\nz>")
	u.press(ctrlD, "z>")
	u.expectStatus(0)
}

func TestUnfinishedInputIsIndented(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.press("for {\r", "z> for {\n |")
	u.press("a <- succeed(1)\r", " |   a <- succeed(1)\n |")
	u.press("} yield a\r", "\n | } yield a\nSuccess(1): UIO[Int]\nz>")
	u.press("def f =\r", "z> def f =\n |")
	u.press("println(1)\r", " |   println(1)\n |")
	u.press("2\r", " |   2\n |")
	u.press("\r", "\nz>")
	u.enter("f", "1\n2: Int")
	u.enter(".toString.length", "1\n1: Int")
	u.press("(1 +\r", "\n |")
	u.press("2"+ctrlC, "2^C\nz>")
	u.enter("3", "3: Int")
}

const application = `import zio._

object Demo extends ZIOAppDefault:
	val work = ZIO
		.fiberId
		.map(_.id)

	def run = work.fork.flatMap(_.join).debug(Names.label)

object Names:
	val label = "fiber"
`

func TestAPasteIsOneEntry(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.press(paste(application), "z> import zio._\n |\n | object Demo…\"fiber\"\nfiber: 3\nz>")
	u.press("1 + "+paste("List(1)\n  .sum"), "z> 1 + List(1)\n |   .sum")
	u.press(" + 1\r", " |   .sum + 1\n3: Int\nz>")
	u.press("()"+left+paste("4\t+ 4"), "z> (4    + 4)")
	u.press("\r", "\n8: Int\nz>")
	// Some terminals do not mark pastes.
	u.press(strings.ReplaceAll(application, "\n", "\r"), "\n8: Int\nz> import zio._…\"fiber\"\n…")
	u.press("\r", "\nfiber: 3\nz>…")
}

func TestColour(t *testing.T) {
	for _, noColor := range []string{"", "1"} {
		t.Run("NO_COLOR="+noColor, func(t *testing.T) {
			h := newHome(t, nil)
			h.env = []string{"NO_COLOR=" + noColor}
			u := h.openPrompt()
			u.enter("val a = nope", "…error…")
			u.enter("1", "1: Int")
			_, raw := u.look()
			for _, painted := range []string{"\x1b[2m: Int", "\x1b[35mval", "\x1b[31merror"} {
				if strings.Contains(raw, painted) != (noColor == "") {
					t.Errorf("wrong about %q in %q", painted, raw)
				}
			}
		})
	}
}

func TestCompletion(t *testing.T) {
	u := newHome(t, files{"folder/lesson.z": "val loaded = 1"}).openPrompt()
	u.enter(`lazy val trap = { println("ran"); 1 }`, "")
	u.enter("val numbers = List(1)", "numbers = List(1): List[Int]")
	for keys, completed := range map[string]string{
		"uninterruptibleM\t": "uninterruptibleMask", "numb\t": "numbers", "1 + numbers.headO\t": "1 + numbers.headOption",
		"ZIO.yieldN\t": "ZIO.yieldNow", "sleep(1s).forkDae\t": "sleep(1s).forkDaemon", "trap.toStr\t": "trap.toString",
		":fib\t": ":fibers", ":load fol\tl\t": ":load folder/lesson.z", ":clock i\t": ":clock instant",
	} {
		u.press(keys, "z> "+completed)
		u.press(ctrlC, "^C\nz>")
	}
	u.press("numbers.fold\t", "z> numbers.fold\n…foldLeft…")
	u.press(ctrlC, "^C\nz>")
	u.enter("trap", "ran\n1: Int")
}

func TestTabDoesNotFreezeAStepper(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.press(":step debug(1)\r", "step>")
	u.press("c\t\r", "has succeeded…step>")
	u.press("q\r", "\nz>")
	u.press("ZIO.yieldN\t", "z> ZIO.yieldNow")
}

func TestHistory(t *testing.T) {
	h := newHome(t, nil)
	first, second := h.openPrompt(), h.openPrompt()
	first.enter(`"needle"`, "needle: String")
	second.press(paste("List(1,\n2)\n"), "List(1, 2): List[Int]\nz>")
	first.enter("3", "3: Int")
	first.must(first.command.Process.Kill())
	info, err := os.Stat(filepath.Join(h.path, history))
	if h.must(err); info.Mode().Perm() != 0o600 {
		t.Errorf("the history has the mode %v", info.Mode())
	}
	third := h.openPrompt()
	third.press(up+up+"\r", "z> List(1,\n | 2)\nList(1, 2): List[Int]\nz>")
	third.press(ctrlR+"need\r", "\nneedle: String\nz>")
}

func TestADamagedHistoryKeepsItsEntries(t *testing.T) {
	u := newHome(t, files{history: "1 + 1\n2 +"}).openPrompt()
	u.press(up+"\r", "z> 1 + 1\n2: Int\nz>")
	if got := u.read(history); got != "1 + 1\n2 +\n1 + 1\n" {
		t.Errorf("got %q", got)
	}
}

func TestAFullDiskLosesNoHistory(t *testing.T) {
	h := newHome(t, files{history: "1 + 1\n"})
	h.diskIsFull = true
	u := h.openPrompt()
	u.press("2 + 2\r", "history is not being saved…\n4: Int\nz>")
	u.press(up+up+"\r", "\n4: Int\nz> 1 + 1\n2: Int\nz>")
	if got := u.read(history); got != "1 + 1\n" {
		t.Errorf("got %q", got)
	}
}

func TestBackgroundOutputSparesTheLine(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.enter(`_ <- (Console.print("ti") *> sleep(20ms) *> debug("ck") *> sleep(20ms)).forever.delay(50ms).fork`, "…")
	u.press("40 + ", "\nz> 40 +")
	before, _ := u.look()
	u.see(strings.TrimSuffix(before, "z> 40 +") + "…tick\ntick\nz> 40 +")
	u.press("2\r", "\nz> 40 + 2\n…42: Int\n…")
}

func TestTheProgramReadsItsOwnLines(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.press(`Console.readLine("name? ")`+"\r", "\nname?")
	u.press("Ada\r", "name? Ada\n…Success(Ada): IO[IOException, String]\nz>")
	u.press(`Console.readLine("again? ")`+"\r", "\nagain?")
	u.press(ctrlC, "interrupted\nz>")
	u.enter("1", "1: Int")
	u.press(`Console.readLine("last? ")`+"\r", "\nlast?")
	u.press("yes\r", "Success(yes): IO[IOException, String]\nz>")
}

func TestCtrlC(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.enter("val kept = 1", "kept = 1: Int")
	u.press("(debug(0) *> sleep(1h)).ensuring(debug(1))\r", "\n0")
	u.press(ctrlC, "1\n…interrupted\nz>")
	for _, endless := range []string{"{ println(0); while (true) {} }", "succeed { println(0); while (true) {} }.timeout(1h)", "{ println(0); Thread.sleep(9999999) }"} {
		u.press(endless+"\r", endless+"\n0")
		u.press(ctrlC, "interrupted\nz>")
	}
	u.press("(debug(0) *> sleep(1h)).uninterruptible\r", "\n0")
	u.press(ctrlC, "waiting for…")
	u.press(ctrlC, "abandoned\nz>")
	u.enter("succeed(kept)", "Success(1): UIO[Int]")
	u.enter(":fibers", "fiber 2…\n…uninterruptible…")
	u.press(":quit\r", ":quit\n…waiting for…an entry that was left behind…")
	u.press(ctrlC, ":quit\n…abandoned…")
	u.expectStatus(0)
}

func TestLeavingRunsFinalizers(t *testing.T) {
	for name, leave := range map[string]func(*user){
		"Ctrl-D": func(u *user) {
			u.press(ctrlD, "")
			u.expectStatus(0)
		},
		"SIGTERM": func(u *user) {
			u.press("println(0)", "println(0)")
			u.must(u.command.Process.Signal(syscall.SIGTERM))
			u.expectStatus(130)
		},
		"SIGHUP": func(u *user) {
			u.must(u.command.Process.Signal(syscall.SIGHUP))
			u.expectStatus(130)
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := newHome(t, nil).openPrompt()
			u.enter(`f <- never.ensuring(sleep(20ms) *> debug("closed")).fork`, "f = <fiber 3>: Fiber.Runtime[Nothing, Nothing]")
			leave(u)
			u.see("waiting for…fiber 3…\nclosed")
		})
	}
}

func TestSignalsLeaveTheTerminalAsItWas(t *testing.T) {
	for signal, status := range map[syscall.Signal]int{syscall.SIGHUP: 130, syscall.SIGTERM: 130, syscall.SIGQUIT: 131} {
		t.Run(signal.String(), func(t *testing.T) {
			h := newHome(t, nil)
			// The shell outlives zrepl, and compares the settings.
			h.shell = `was=$(stty -g); sh -c 'echo $$ > pid; exec "$@"' sh "$@"; echo "status $?"; [ "$was" = "$(stty -g)" ] && echo same`
			u := h.openPrompt()
			pid, err := strconv.Atoi(strings.TrimSpace(h.read("pid")))
			h.must(err)
			process, err := os.FindProcess(pid)
			h.must(err)
			h.must(process.Signal(signal))
			u.see(fmt.Sprintf("status %d\nsame", status))
			if _, raw := u.look(); strings.LastIndex(raw, "?2004l") < strings.LastIndex(raw, "?2004h") || strings.Contains(raw, "goroutine") {
				t.Errorf("got %q", raw)
			}
		})
	}
}

func TestADumbTerminalGetsNoEscapes(t *testing.T) {
	h := newHome(t, nil)
	h.env = []string{"TERM=dumb"}
	u := h.openPrompt()
	u.press("(1 +\r", "\n |")
	u.press(ctrlC, "^C\nz>")
	u.press("(2 +\r", "\n |")
	u.press("3)\r", " | 3)\n5: Int\nz>")
	u.enter("nope", "error…")
	u.press(":step debug(1)\r", "step>")
	u.press("q\r", "\nz>")
	u.press(ctrlD, "z>")
	u.expectStatus(0)
	if _, raw := u.look(); strings.Contains(raw, "\x1b") || !strings.HasPrefix(h.read(history), "(2 +↵3)\n") {
		t.Errorf("got %q, and the history %q", raw, h.read(history))
	}
}

func TestWhereTheHistoryIs(t *testing.T) {
	for env, want := range map[string]string{
		"XDG_STATE_HOME=state":         history,
		"XDG_STATE_HOME=~/state":       "state/zrepl/history",
		"XDG_STATE_HOME=~/state HOME=": "state/zrepl/history",
	} {
		t.Run("", func(t *testing.T) {
			h := newHome(t, nil)
			h.env = strings.Fields(strings.ReplaceAll(env, "~", h.path))
			if h.openPrompt().enter("1", "1: Int"); h.read(want) != "1\n" {
				t.Errorf("with %s, %s holds %q", env, want, h.read(want))
			}
		})
	}
}

func TestAHangingScriptWaitsForCtrlC(t *testing.T) {
	u := newHome(t, files{"a.z": `never.onInterrupt(debug("closing"))`}).open("a.z")
	u.see("waiting for Ctrl-C…")
	u.press(ctrlC, "closing")
	u.expectStatus(130)
}

func TestFilesAndTheEditor(t *testing.T) {
	h := newHome(t, files{"a.z": "val a = 1", "editor": "printf 'new text? '; read text; echo \"$text\" >> \"$1\""})
	h.env = []string{"EDITOR=sh editor"}
	u := h.openPrompt()
	u.enter(":load a.z", "a = 1: Int")
	u.write("a.z", "val a = 2")
	u.enter(":reload", "a = 2: Int")
	u.enter("a + 1", "3: Int")
	u.press(":edit\r", "new text?")
	u.press("a + 2\r", "new text? a + 2\n3: Int\n4: Int\nz>")
	u.enter(":save b.z", "saved b.z")
	u.enter(":reset", "…")
	u.enter("a", "…error…")
	u.enter(":load b.z", "a = 1: Int\na = 2: Int\n3: Int\n3: Int\n4: Int")
}

func TestHugeValuesAreShortened(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.enter(`"x" * 2500 + "END"`, "…x\n… (503 more bytes; :show prints all): String")
	u.enter(":show", "…\nEND")
}
