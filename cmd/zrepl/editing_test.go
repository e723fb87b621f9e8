package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const (
	down, right, pageUp, altEnter, backspace = "\x1b[B", "\x1b[C", "\x1b[5~", "\x1b\r", "\x7f"
	// These are what tmux sends.
	homeKey, endKey, ctrlLeft, ctrlRight = "\x1b[1~", "\x1b[4~", "\x1b[1;5D", "\x1b[1;5C"
)

func TestCompletionByType(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.enter("val a = succeed(1)", "…")
	for keys, completed := range map[string]string{
		"a.fork.flatMap(_.inte\t":       "a.fork.flatMap(_.interrupt",
		"f <- a.fork; _ <- f.jo\t":      "f <- a.fork; _ <- f.join",
		":type a.map(_.toHexS\t":        ":type a.map(_.toHexString",
		"a.map(_.toHexS)" + left + "\t": "a.map(_.toHexString)",
	} {
		u.press(keys, "z> "+completed)
		u.press(ctrlC, "^C\nz>")
	}
	u.enter("a", "…")
	u.press(".forkDae\t", "z> .forkDaemon")
	u.press(ctrlC+"for {\r", "\n |")
	u.press("f <- a.fork\r", "fork\n |")
	u.press("n <- f.jo\t\r", " |   n <- f.join\n |")
	u.press("} yield n.toHexS\t"+up+up+endKey+"Dae\t", " |   f <- a.forkDaemon\n |   n <- f.join\n | } yield n.toHexString")
	u.press("\r", "toHexString\nSuccess(1): UIO[String]\nz>")
}

func TestTabShowsASignature(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.enter("def add(a: Int, b: Long) = a + b", "")
	u.press("add(\t", "z> add(\ndef add(a: Int, b: Long): Long")
	u.press("1", "z> add(1")
	u.press(", \t", "z> add(1,\ndef add(a: Int, b: Long): Long")
	u.press("2)\r", "z> add(1, 2)\n3: Long\nz>")
	u.press("unit.timeout(\t", "z> unit.timeout(\ndef timeout(…Duration…")
	u.press(ctrlC, "z> unit.timeout(^C\nz>")
}

func TestTheMenu(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	for _, tabs := range []string{"\t", "\t\t"} {
		u.press("List(1).fold"+tabs, "z> List(1).fold\n…foldRight")
		u.press(ctrlC, "z> List(1).fold^C\nz>")
		u.enter("1", "1: Int")
	}
	u.press("List(1).fold\t\t"+right+"\r", "z> List(1).foldLeft")
	u.press("(1)(_ + _)\r", "\n2: Int\nz>")
}

func TestMovingAmongTheLinesOfAnEntry(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.press("List(1,\r", "\n |")
	u.press("2,\r", "2,\n |")
	u.press("3"+up+"0"+up+endKey+left+"0", "z> List(10,\n |   20,\n |   3")
	u.press(down+down+endKey+")\r", "z> List(10,\n |   20,\n |   3)\nList(10, 20, 3): List[Int]\nz>")
	u.press(up+up+endKey+altEnter+"25,", "\nz> List(10,\n |   20,\n |   25,\n |   3)")
	u.press(homeKey+backspace+endKey+deleteKey, "\nz> List(10,\n |   20,  25,  3)")
	u.press(down, "List[Int]\nz>")
	u.press(pageUp, "\nz> List(10,\n |   20,  25,  3)")
	u.press(up+"\r", "3)\nList(10, 20, 25, 3): List[Int]\nz>")

	// A block that only indentation marks stays open after a visit to its first line.
	u.press("def f =\r", "\n |")
	u.press("println(1)\r", "(1)\n |")
	u.press(up+up+homeKey+ctrlRight+"g\r", "z> def gf =\n |   println(1)\n |")
	u.press("2\r", "2\n |")
	u.press("\r", "\nz>")
	u.enter("gf", "1\n2: Int")
}

func TestAnEntryTallerThanTheScreen(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.press(paste("List(\n"+strings.Repeat("1,\n", 100)+"0).sum\n"), "\n100: Int\nz>")
	u.press(strings.Repeat(up, 101)+homeKey+"1", "z> List(\n | 11,\n…1,")
	u.press("\r", "0).sum\n110: Int\nz>")
}

func TestBackgroundOutputSparesAllLines(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.enter(`_ <- debug("tick").delay(20ms).forever.fork`, "…")
	u.press(paste("(1 +\n2 +\n3)")+up, "\nz> (1 +\n | 2 +\n | 3)")
	u.see("tick\ntick\ntick\ntick\ntick\nz> (1 +\n | 2 +\n | 3)")
	if screen, _ := u.look(); strings.Count(screen, "(1 +") != 1 {
		t.Errorf("the entry is smeared:\n%s", screen)
	}
}

func TestHomeEndAndWords(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	for _, keys := range [][4]string{{homeKey, endKey, ctrlLeft, ctrlRight}, {"\x1b[H", "\x1b[F", "\x1bb", "\x1bf"}, {"\x1b[7~", "\x1b[8~", "\x1bOd", "\x1bOc"}} {
		u.press("a b c"+keys[0]+"1"+keys[1]+"2"+keys[2]+keys[2]+"3"+keys[3]+"4\x1b[15~", "z> 1a 3b 4c2")
		u.press(ctrlC, "^C\nz>")
	}
}

func TestATypedReturnSignStaysACharacter(t *testing.T) {
	h := newHome(t, nil)
	const entry = `"a↵b".map(_.toInt).sum`
	u := h.openPrompt()
	u.enter(entry, "8824: Int")
	for _, u := range []*user{u, h.openPrompt()} {
		u.press(up, "z> "+entry)
		u.press(" + 1\r", "\n8825: Int\nz>")
		u.press(ctrlR+"toInt).sum"+ctrlR+"\r", "z> "+entry+"…\n882…: Int\nz>")
		h.write(history, strings.SplitAfter(h.read(history), "\n")[0])
	}
}

func TestAnUnmarkedPasteIsEchoedOnce(t *testing.T) {
	for name, text := range map[string]string{
		"one line":   `"` + strings.Repeat("x", 20_000) + `".length`,
		"many lines": "List(\r" + strings.Repeat("\t40,\t// "+strings.Repeat("x", 60)+"\r", 500) + "0).sum",
	} {
		t.Run(name, func(t *testing.T) {
			u := newHome(t, nil).openPrompt()
			u.press(text+"\r", "\n20000: Int\nz>")
			if _, raw := u.look(); len(raw) > 10*len(text) {
				t.Errorf("a paste of %d bytes wrote %d", len(text), len(raw))
			}
		})
	}
}

func TestResultsShowTheirState(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	u.enter("q <- Queue.bounded[Int](2)", "q = Queue(empty; capacity 2): Queue[Int]")
	u.enter("f <- q.take.fork", "…")
	u.enter("f", "<fiber 3: waits …queue…")
	u.enter("q.offerAll(List(1, 2)) *> f.await.as((q, f))", "Success((Queue(2; capacity 2),<fiber 3: Success(1)>))…")
	u.enter("Ref.make(0).debug", "zio.Ref$Atomic@…\nSuccess(Ref(0)): UIO[Ref[Int]]")
}

const scalaTranscript = `scala> val base = 20
val base: Int = 20

scala> List(1,
     |   base).sum
val res0: Int = 21

scala> :type res0
Int

scala> res0 * 2
val res1: Int = 42
`

func TestAPastedTranscript(t *testing.T) {
	u := newHome(t, nil).openPrompt()
	const results = "\nbase = 20: Int\nres0 = 21: Int\nInt\n42: Int\nz>"
	u.press(paste(scalaTranscript), results)
	u.press(paste("z> for {\n |   a <- succeed(1)\n | } yield a\nSuccess(1)\nz> it + 1\n2\n"), "\nSuccess(1): UIO[Int]\n2: Int\nz>")
	u.press(strings.ReplaceAll(scalaTranscript, "\n", "\r"), results)
	u.press(paste("z> debug(1) *> never.timeout(1h)\nz> debug(2)\n"), "\n1")
	u.press(ctrlC, "interrupted\nz>")
	u.enter("val z = 1", "…")
	u.enter("z> 0", "true: Boolean")
}

func TestScriptsHaveArgs(t *testing.T) {
	h := newHome(t, files{"a.sc": `println(args.mkString("|"))`, "a.scala": "println(args)", "own.sc": "val args = 1\nprintln(args)"})
	h.expectRun("", "a.sc -- x y", 0, "x|y\n")
	h.expectRun("", "own.sc -- x", 0, "1\n")
	if status, _, stderr := h.run("", "a.scala"); status != 2 || !strings.Contains(stderr, "`args` is not defined") {
		t.Errorf("got status %d and %q", status, stderr)
	}
}

// Whatever was pressed, Ctrl-C must leave a prompt that works.
func TestRandomKeys(t *testing.T) {
	u := newHome(t, files{history: "List(1,↵2)\nunit.fork\n"}).openPrompt()
	keys := []string{
		up, down, left, right, pageUp, altEnter, backspace, deleteKey, homeKey, endKey, ctrlLeft, ctrlRight, ctrlR, "\t", "\t", "\t",
		"\x07", "\x0b", "\x0c", "\x13", "\x14", "\x15", "\x17", "\x19", "\x1bd", "unit.fo", "(", "é", "日本", "↵", " ", paste("a\n\tb"),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		var pressed strings.Builder
		for range 30 {
			pressed.WriteString(keys[random.IntN(len(keys))])
		}
		u.press(fmt.Sprint(pressed.String(), ctrlC, round, "\r"), fmt.Sprintf("z> %d\n%[1]d: Int\nz>", round))
	}
}
