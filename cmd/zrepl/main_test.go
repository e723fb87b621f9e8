package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience only keeps a broken build from stalling the tests.
const patience = 3 * time.Minute

// TestMain makes the test binary zrepl itself when the tests start it.
func TestMain(m *testing.M) {
	if os.Getenv("BE_ZREPL") != "" {
		main()
	}
	os.Exit(m.Run())
}

type files map[string]string

// home is a folder in which to run zrepl, and also its user's home.
type home struct {
	*testing.T
	path string
	env  []string
	// diskIsFull keeps zrepl from adding a byte to any file.
	diskIsFull bool
	// shell, if set, is a script that starts zrepl as "$@".
	shell string
}

func newHome(t *testing.T, content files) *home {
	t.Parallel()
	h := &home{T: t, path: t.TempDir()}
	for name, text := range content {
		h.write(name, text)
	}
	return h
}

func (h *home) must(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h *home) write(name, text string) {
	h.must(os.MkdirAll(filepath.Dir(filepath.Join(h.path, name)), 0o700))
	h.must(os.WriteFile(filepath.Join(h.path, name), []byte(text), 0o600))
}

func (h *home) read(name string) string {
	text, err := os.ReadFile(filepath.Join(h.path, name))
	h.must(err)
	return string(text)
}

func (h *home) command(args ...string) *exec.Cmd {
	self, err := os.Executable()
	h.must(err)
	limited, cancel := context.WithTimeout(h.Context(), patience)
	h.Cleanup(cancel)
	command := exec.CommandContext(limited, self, args...)
	shell := h.shell
	if h.diskIsFull {
		shell = `ulimit -f 0; exec "$@"`
	}
	if shell != "" {
		command.Path, command.Args = "/bin/sh", append([]string{"sh", "-c", shell, "sh"}, command.Args...)
	}
	command.Dir = h.path
	command.Env = append([]string{"BE_ZREPL=1", "TERM=xterm", "HOME=" + h.path, "PATH=" + os.Getenv("PATH")}, h.env...)
	return command
}

func (h *home) status(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	h.must(err)
	return 0
}

func (h *home) run(stdin string, args ...string) (status int, stdout, stderr string) {
	var out, errs strings.Builder
	command := h.command(args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &out, &errs
	return h.status(command.Run()), out.String(), errs.String()
}

// like turns a text in which … stands for anything into a pattern.
func like(text string) string {
	return "(?s)" + strings.ReplaceAll(regexp.QuoteMeta(text), "…", ".*")
}

const twoApps = `object A extends ZIOAppDefault { def run = debug("a") }
object B extends ZIOAppDefault { def run = getArgs.debug }`

const twoTests = `import zio.test._
object A extends ZIOSpecDefault { def spec = suite("s")(test("alpha")(assertCompletes), test("beta")(assertTrue(1 > 2))) }`

const lacking = `import io.circe.Json
object Codec { val json = Json.obj(); val size = 1 }
object A extends zio.ZIOAppDefault { val size = Codec.size; `

func TestCommandLine(t *testing.T) {
	for _, c := range []struct {
		name, args, script, stdin string
		status                    int
		stdout, stderr            string
	}{
		{name: "version", args: "--version", stdout: "zrepl …\n"},
		{name: "help", args: "--help", stdout: "…Examples:…--instant…"},
		{name: "help on run", args: "run --help", stdout: "…Examples:…--watch…"},
		{name: "help on check", args: "check --help", stdout: "…Examples:…"},
		{name: "doc", args: "doc ZIO#timeout", stdout: "ZIO#timeout\n…Example…"},
		{name: "doc of all types", args: "doc", stdout: "… Promise…"},
		{name: "doc list", args: "doc --list", stdout: "…\nQueue#take\n…\nZIO#timeout\n…\nZIO.sleep\n…"},
		{name: "doc of nothing", args: "doc ZIO.slep", status: 1, stderr: "…did you mean `ZIO.sleep`?\n"},
		{name: "unknown flag", args: "--fast", status: 2, stderr: "zrepl: unknown flag: --fast (see zrepl --help)\n"},
		{name: "wrong limit", args: "--max-memory 5 a.z", status: 2, stderr: "…at least 16MB…"},
		{name: "no file", args: "run", status: 2, stderr: "zrepl: run needs a file …\n"},
		{name: "missing file", args: "b.z", status: 2, stderr: "zrepl: cannot read b.z: no such file or directory\n"},
		{name: "misspelt command", args: "explor a.z", status: 2, stderr: "…did you mean zrepl explore?\n"},
		{name: "folder", args: ".", script: "println(1)", stdout: "1\n"},
		{name: "binary file", args: "a.z", script: "\x7fELF\x00", status: 2, stderr: "zrepl: cannot read a.z: it is a binary file, not text\n"},

		{name: "script", args: "a.z", script: "#!/usr/bin/env zrepl\n(a, b) <- succeed((1, 2))\n1\ndebug(a + b)", stdout: "3\n"},
		{name: "only definitions", args: "a.z", script: "object Main { def run = ZIO.unit }", stderr: "note: there is nothing to run\n…"},
		{name: "script from input", args: "run -", stdin: "println(1)", stdout: "1\n"},
		{name: "script reads input", args: "a.z", script: "Console.readLine.debug.repeatN(1)", stdin: "a\r\nb", stdout: "a\nb\n"},
		{name: "fibers run between statements", args: "a.z", script: "debug(1).fork\nprintln(2)", stdout: "1\n2\n"},
		{name: "a spinner does not starve statements", args: "a.z", script: "unit.forever.fork\nprintln(2)", stdout: "2\n"},
		{
			name: "script winds down", args: "a.z", status: 1,
			script: "never.onInterrupt(debug(3)).forkDaemon\nnever.onInterrupt(debug(2)).fork\naddFinalizer(debug(1))\nfail(\"no\")\ndebug(0)",
			stdout: "1\n2\ntimestamp=…level=ERROR…no…\n3\n",
		},
		{name: "nothing runs after an error", args: "a.z", script: "println(1)\nprintn(2)", status: 2, stderr: "error: …a.z:2:1\n  |\n2 | printn(2)\n  | ^^^^^^\n…"},
		{name: "check runs nothing", args: "check a.z", script: "object A extends zio.ZIOAppDefault { def run = zio.ZIO.debug(1) }"},
		{name: "check refuses", args: "check a.z", script: "val = 1", status: 2, stderr: "error: …a.z:1:5…"},
		{name: "explore", args: "explore a.z", script: "debug(1).zipPar(debug(2))", stdout: "Outcome 1 …zrepl run --replay z… a.z\n…Complete: 2 outcomes in 2 runs…"},
		{name: "explore a hang", args: "explore --json a.z", script: "never", status: 1, stdout: `{"complete":true,"runs":1,…"end":"hang",…"explanation":"…`},
		{name: "explore refuses", args: "explore a.z", script: "printn(2)", status: 2, stderr: "error: …"},
		{name: "a wrong token", args: "run --replay z a.z", script: "1", status: 2, stderr: "…is not a replay token…"},
		{name: "a spec's arguments", args: "a.z -- -t alpha", script: twoTests, stdout: "+ s\n  + alpha\n1 tests passed…"},
		{name: "test", args: "test", script: twoTests, status: 1, stdout: "…+ alpha (every schedule)\n…- beta\n…zrepl test --replay t… .\n…"},
		{name: "test with sbt's arguments", args: "test --once -- -t alpha", script: twoTests, stdout: "A\n  s\n    + alpha\n\n1 test passed, 0 failed.\n"},
		{name: "test with other arguments", args: "test -- alpha", script: twoTests, status: 2, stderr: "…takes no arguments but…"},
		{name: "test as JSON", args: "test --json -t alpha", script: twoTests, stdout: `{"tests":[{"spec":"A",…"labels":["s","alpha"],"status":"passed","complete":true,"runs":1}]}` + "\n"},
		{name: "test as JUnit", args: "test --json --junit /dev/stderr", script: twoTests, status: 1, stdout: "{…}\n", stderr: `<?xml…<testsuites tests="2" failures="1"…name="s / beta"…<failure…`},
		{name: "test spares programs", args: "test --junit a.z", script: twoTests, status: 2, stderr: "…a.z looks like a program\n"},
		{name: "test of no label", args: "test -t gamma", script: twoTests, status: 2, stderr: "…none has such a label\n"},
		{name: "test of no spec", args: "test", script: "println(1)", status: 2, stderr: "…there are no tests…"},
		{name: "a wrong shard", args: "test --shard 3/2", status: 2, stderr: "…from 1/4 to 4/4…"},
		{
			name: "a test that exhausts memory", args: "test --once --max-memory 32MB", status: 1, stdout: "…- grows\n…out of memory…+ after\n…",
			script: `suite("s")(test("grows") { var s = List(1); while (true) s = 1 :: s; assertCompletes }, test("after")(assertCompletes))`,
		},
		{name: "a bare test", stdin: "test(\"t\")(assertTrue(1 == 1))\n", stdout: "+ t\n1 tests passed…"},
		{name: "a library that is not reached", args: "a.z", script: lacking + "def run = debug(1) }", stdout: "1\n"},
		{name: "a library that is not reached, checked", args: "check a.z", script: lacking + "def run = zio.ZIO.debug(1) }", stderr: "warning: …no application reaches this…"},
		{name: "a library that is reached", args: "a.z", script: lacking + "def run = debug(1) *> debug(Codec.json) }", status: 2, stderr: "…error: zrepl does not have `io.circe.Json`…"},
		{name: "a dependency", args: "a.z", script: "//> using dep dev.zio::zio:2.1.27 dev.zio::zio-json:0.7.0\n1", stderr: "warning: zrepl does not have the library `zio-json`…"},
		{name: "a dependency of Ammonite's", args: "a.z", script: "import $ivy.`dev.zio::zio:2.1.27`\nimport $ivy.`org.typelevel::cats-core:2.9.0`\n1", stderr: "warning: zrepl does not have the library `cats-core`…"},
		{name: "step", args: "step a.z", script: "debug(1)", stdin: "c\n", stdout: "…┃ 1\n…has succeeded…"},
		{name: "hang", args: "a.z", script: "debug(1) *> never", status: 3, stdout: "1\n", stderr: "…a.z:1:13…"},
		{name: "trace", args: "trace a.z", script: "debug(1) *> sleep(1h)", stdout: "time…main prints: 1…1h…main succeeded…"},
		{name: "trace of a hang", args: "trace a.z", script: "never", status: 3, stdout: "…main hangs…", stderr: "…a.z:1:1…"},
		{name: "trace as a page", args: "trace --html a.html a.z", script: "unit", stderr: "wrote a.html\n"},
		{name: "trace spares programs", args: "trace --html a.z a.z", script: "unit", status: 2, stderr: "…a.z looks like a program\n"},
		{name: "several applications", args: "a.z", script: twoApps, status: 2, stderr: "…several applications: A, B…--main A…"},
		{name: "main and arguments", args: "--main B a.z -- x --y", script: twoApps, stdout: "Chunk(x,--y)\n"},
		{name: "arguments of a script", args: "a.z -- x", script: "ZIOAppArgs.getArgs.debug", stdout: "Chunk(x)\n"},
		{name: "main method", args: "a.z -- x", script: "object A { def main(args: Array[String]): Unit = println(args(0)) }", stdout: "x\n"},
		{name: "annotated main", args: "a.z", script: "@main def go() = println(1)", stdout: "1\n"},
		{name: "own status", args: "a.z", script: "object A extends ZIOAppDefault { def run = exit(ExitCode(7)) }", status: 7},
		{name: "instant", args: "--instant -e sleep(9h).as(1)", stdout: "Success(1)\n"},
		{name: "traces", args: "--traces -e interrupt", status: 1, stdout: "Failure(Interrupt(…<entry 1>:1…"},
		{name: "colour", args: "--color always -e unit", stdout: "\x1b[32mSuccess(())\x1b[0m\n"},

		{name: "first failure gives the status", args: "-e never -e nope -e 1", status: 3, stdout: "1\n", stderr: "…hang…nope…"},
		{name: "entries wind down", args: "-e never.ensuring(debug(1)).fork", stdout: "Success(<fiber 3>)\n1\n"},
		{name: "pipe", stdin: "\uFEFFval x =\r\n\t20\r\nsucceed(x)\r\n\r\n// why\r\n  .map(_ + 1)\r\nif (false) 1\r\nelse 2", stdout: "x = 20\nSuccess(21)\n2\n"},
		{name: "pipe with indentation", stdin: "object A:\n  val a = 1\n\n  val b = 2\nend A\nA.b\n:quit\n3\n", stdout: "2\n"},
		{name: "pipe with companions", stdin: "class A { val a = A.b }\nobject A { val b = 1 }\nobject A { val b = 2 }\nA.b\n", stdout: "2\n"},
		{name: "pipe shares its lines", stdin: "Console.readLine\nsome words\n1\n", stdout: "Success(some words)\n1\n"},
		{name: "pipe with CR alone", stdin: "// why\r1\r2\r", stdout: "1\n2\n"},
		{name: "pipe in UTF-16", stdin: "\xff\xfe\"\x00\xe9\x00\"\x00\r\x00\n\x002\x00", stdout: "é\n2\n"},
		{name: "pipe in Windows-1252", stdin: "\"caf\xe9\"\n", status: 2, stderr: "error: this is not valid UTF-8…:1:5…Windows-1252…"},
		{name: "file in Windows-1252", args: "a.z", script: "println(1)\nprintln(\"caf\xe9\")", status: 2, stderr: "error: this is not valid UTF-8…a.z:2:13…"},
		{name: "comment in Windows-1252", args: "a.z", script: "// caf\xe9\nprintln(\"\uFFFD\") /* \xe9 */", stdout: "\uFFFD\n"},
		{name: "input with CR alone", args: "a.z", script: "Console.readLine.debug.repeatN(1)", stdin: "a\rb\r", stdout: "a\nb\n"},
		{name: "escapes in results", stdin: "val a = \"\\u001b[2J\"\nfail(a)\n:show\n", status: 1, stdout: "a = ␛[2J\nFailure(Fail(␛[2J…\nFailure(Fail(␛[2J…"},
		{
			name: "escapes in a spec", args: "a.z", status: 1, stdout: "+ ␛s\n  - ␛t\n…␛v…␛s / ␛t…",
			script: `import zio.test._
object A extends ZIOSpecDefault { def spec = suite("\u001bs")(test("\u001bt")(assertTrue("\u001bv" == ""))) }`,
		},
		{name: "pipe ends too early", stdin: "(1 +\n", status: 2, stderr: "error: …<entry 1>:…"},

		{
			name: "endless recursion", args: "a.z", script: "def f(n: Int): Int = 1 + g(n)\ndef g(n: Int): Int = 1 + f(n)\nf(0)", status: 1,
			stderr: "error: stack overflow…times over…times over…3 | f(0)…",
		},
		{name: "adjusted depth", args: "--max-depth 300000 a.z", script: "def f(n: Int): Int = if (n == 0) 0 else 1 + f(n - 1)\nprintln(f(200000))", stdout: "200000\n"},
		{name: "endless effect", args: "--max-memory 32MB a.z", script: "\ndef f: UIO[Int] = unit.flatMap(_ => f).map(_ + 1)\nf", status: 1, stderr: "error: out of memory…32 MB…a.z:2:…"},
		{name: "endless forking", args: "--max-memory 32MB a.z", script: "\nnever.fork.forever", status: 1, stderr: "error: out of memory…a.z:2:…"},
		{name: "doubling string", args: "--max-memory 32MB a.z", script: "var s = \"x\"\nwhile (true) s = s + s", status: 1, stderr: "error: out of memory…a.z:2:…"},
		{name: "doubling list", args: "--max-memory 32MB a.z", script: "var s = List(1)\nwhile (true) s = s ++ s", status: 1, stderr: "error: out of memory…a.z:2:…"},
		{name: "a name holds the memory", args: "--max-memory 32MB", stdin: "var s = List(1)\nwhile (true) s = 1 :: s\ns = Nil\n2\n", status: 1, stdout: "s = List(1)\n2\n", stderr: "…out of memory…"},
		{
			name: "names outlive a search's memory", args: "--max-memory 32MB", status: 1,
			stdin: "val a = 1\n:explore { var s = List(1); while (true) s = 1 :: s }\na\n", stdout: "a = 1\n…out of memory…\n1\n",
		},
		{name: "names outlive memory", args: "--max-memory 32MB", stdin: "val a = 1\nnever.fork.forever\na\n", status: 1, stdout: "a = 1\n1\n", stderr: "…out of memory…"},
	} {
		t.Run(c.name, func(t *testing.T) {
			status, stdout, stderr := newHome(t, files{"a.z": c.script}).run(c.stdin, strings.Fields(c.args)...)
			matches := func(want, got string) bool { return regexp.MustCompile("^" + like(want) + "$").MatchString(got) }
			if status != c.status || !matches(c.stdout, stdout) || !matches(c.stderr, stderr) {
				t.Errorf("got status %d, output %q and errors\n%s", status, stdout, stderr)
			}
		})
	}
}

func TestASeedRepeatsItsSchedule(t *testing.T) {
	h := newHome(t, files{"a.z": "foreachParDiscard(1 to 8)(debug(_))"})
	var outputs [3]string
	for i, seed := range []string{"1", "1", "2"} {
		_, outputs[i], _ = h.run("", "--seed", seed, "a.z")
	}
	if outputs[0] != outputs[1] || outputs[0] == outputs[2] {
		t.Errorf("got %q", outputs)
	}
}

func TestASeedAtThePromptRestartsRandom(t *testing.T) {
	_, stdout, _ := newHome(t, nil).run("Random.nextInt\n:seed 5\nRandom.nextInt\n", "--seed", "5")
	if lines := strings.Split(stdout, "\n"); len(lines) != 4 || lines[0] != lines[2] {
		t.Errorf("got %q", stdout)
	}
}

func TestBothStreamsStayInOrder(t *testing.T) {
	h := newHome(t, nil)
	got, err := h.command("-e", "debug(1) *> Console.printLineError(2) *> debug(3)").CombinedOutput()
	if h.must(err); string(got) != "1\n2\n3\nSuccess(())\n" {
		t.Errorf("got %q", got)
	}
}

// process is a zrepl whose output, of both streams, is read as it comes.
type process struct {
	*home
	*exec.Cmd
	input io.Writer
	pipe  io.Closer
	lines *bufio.Scanner
}

func (h *home) start(args ...string) *process {
	command := h.command(args...)
	input, err := command.StdinPipe()
	h.must(err)
	pipe, err := command.StdoutPipe()
	command.Stderr = command.Stdout
	h.must(errors.Join(err, command.Start()))
	return &process{h, command, input, pipe, bufio.NewScanner(pipe)}
}

func (p *process) send(text string) {
	_, err := io.WriteString(p.input, text)
	p.must(err)
}

func (p *process) expect(text string) {
	p.Helper()
	var seen strings.Builder
	for p.lines.Scan() {
		if fmt.Fprintln(&seen, p.lines.Text()); strings.Contains(p.lines.Text(), text) {
			return
		}
	}
	p.Fatalf("%q never came, only\n%s", text, &seen)
}

func (p *process) expectStatus(want int) {
	p.Helper()
	if got := p.status(p.Wait()); got != want {
		p.Errorf("got status %d, want %d", got, want)
	}
}

func TestSignalsRunFinalizers(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			p := newHome(t, files{"a.z": `(debug("ready") *> sleep(1h)).ensuring(debug("closing") *> sleep(1h))`}).start("a.z")
			p.expect("ready")
			p.must(p.Process.Signal(signal))
			p.expect("closing")
			p.expect("waiting for")
			p.must(p.Process.Signal(signal))
			p.expect("abandoned")
			p.expectStatus(130)
		})
	}
}

func TestShutdownTimeoutEndsTheWait(t *testing.T) {
	p := newHome(t, files{"a.z": `object App extends ZIOAppDefault {
  override def gracefulShutdownTimeout = 20.millis
  def run = (ZIO.debug("ready") *> ZIO.sleep(1.hour)).ensuring(ZIO.sleep(1.hour))
}`}).start("a.z")
	p.expect("ready")
	p.must(p.Process.Signal(os.Interrupt))
	p.expect("Timed out waiting for ZIO application to shut down after 20 ms")
	p.expectStatus(130)
}

func TestClosingTheTerminalRunsFinalizers(t *testing.T) {
	p := newHome(t, files{"a.z": `(debug("ready") *> sleep(1h)).ensuring(debug("closing") *> sleep(200ms) *> debug("closed"))`}).start("a.z")
	for _, line := range []string{"ready", "closing"} {
		p.expect(line)
		p.must(p.Process.Signal(syscall.SIGHUP))
	}
	for closed := false; !closed; closed = p.lines.Text() == "closed" {
		if !p.lines.Scan() {
			t.Fatal("the finalizer did not end")
		}
	}
	p.expectStatus(130)
}

func TestAPipeIsAnsweredLineByLine(t *testing.T) {
	p := newHome(t, nil).start()
	p.send("1\n")
	p.expect("1")
	p.send("2\r")
	p.expect("2")
	p.send(":quit\n")
	p.expectStatus(0)
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	p := newHome(t, nil).start("-e", "debug(1).forever")
	p.expect("1")
	p.must(p.pipe.Close())
	if err := p.Wait(); err == nil || p.ProcessState.Sys().(syscall.WaitStatus).Signal() != syscall.SIGPIPE {
		t.Errorf("got %v", err)
	}
}

func TestWatch(t *testing.T) {
	p := newHome(t, files{"a.z": `(debug("first") *> sleep(1h)).onInterrupt(debug("outdated"))`}).start("run", "--watch", "a.z")
	p.expect("first")
	p.write("a.z", "oops")
	p.expect("outdated")
	p.expect("exit status 2")
	p.write("a.z", `debug("third")`)
	p.expect("third")
	p.must(p.Process.Signal(os.Interrupt))
	p.expectStatus(130)
}

func TestWatchGivesEachLineToTheLatestRun(t *testing.T) {
	p := newHome(t, files{"a.z": `debug("first") *> Console.readLine`}).start("--watch", "a.z")
	p.expect("first")
	p.write("a.z", `debug("second") *> Console.readLine.debug("got")`)
	p.expect("second")
	p.send("one\n")
	p.expect("got: one")
	p.must(p.Process.Signal(os.Interrupt))
	p.expectStatus(130)
}
