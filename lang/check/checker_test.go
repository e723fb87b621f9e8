package check_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zrepl/internal/session"
	"zrepl/lang/check"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
)

// enter checks text as one entry at a prompt. The unit is nil if it is refused.
func enter(t *testing.T, c *check.Checker, text string) *typed.Unit {
	t.Helper()
	file, err := parser.Parse(source.NewFile("entry", text))
	if err != nil {
		t.Fatal(err)
	}
	unit, _ := c.Check([]*ast.File{file}, check.Options{Prompt: true})
	return unit
}

func expectAccepted(t *testing.T, c *check.Checker, want map[string]bool) {
	t.Helper()
	for text, accepted := range want {
		if got := enter(t, c, text) != nil; got != accepted {
			t.Errorf("%s: accepted is %t", text, got)
		}
	}
}

func TestRefusedUnitChangesNothing(t *testing.T) {
	t.Parallel()
	c := newChecker(nil)
	enter(t, c, "def kept(a: Int) = a")
	if enter(t, c, "import scala.util.Try\npackage p { val x = 1 }\ndef kept = 1\ngiven Int = 1\nval lost = missing") != nil {
		t.Fatal("an unknown name was accepted")
	}
	expectAccepted(t, c, map[string]bool{"kept(1)": true, "lost": false, "Try(1)": false, "p.x": false, "summon[Int]": false})
}

func TestRetractWithdrawsLaterStatements(t *testing.T) {
	t.Parallel()
	c := newChecker(nil)
	enter(t, c, "val a = 1\nimport scala.util.Try\nval b = 2\nimport scala.util.Success\nclass C")
	c.Retract(2)
	c.Define("res0", c.Any)
	expectAccepted(t, c, map[string]bool{"a": true, "Try(res0)": true, "b": false, "Success(1)": false, "new C": false})
}

func TestEntryCostsTheSameLateInASession(t *testing.T) {
	c := newChecker(nil)
	entry := func() { enter(t, c, "def f(n: Int) = n + 1\ncase class C(n: Int)\nval x = List(C(f(1))).map(_.n).sum") }
	early := testing.AllocsPerRun(50, entry)
	for i := range 2000 {
		enter(t, c, fmt.Sprintf("def f(n: Int) = n\nval x, y%d = f(%[1]d)", i))
	}
	if late := testing.AllocsPerRun(50, entry); late > 1.2*early {
		t.Errorf("an entry makes %.0f allocations at first, and %.0f later", early, late)
	}
}

// TestDamagedProgramsAreCheckedOrRefused replaces a word of a valid program by another of its words.
func TestDamagedProgramsAreCheckedOrRefused(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("../eval/testdata/language/*.z")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	c, random := newChecker(nil), rand.New(rand.NewPCG(1, 2))
	for range rounds {
		data, err := os.ReadFile(paths[random.IntN(len(paths))])
		if err != nil {
			t.Fatal(err)
		}
		text := damage(string(data), random)
		if file, err := parser.Parse(source.NewFile("damaged.z", text)); err == nil {
			checkDamaged(t, c, file)
		}
	}
}

const rounds = 300

func damage(text string, random *rand.Rand) string {
	for range 1 + random.IntN(3) {
		tokens := parser.Tokens(text)
		lost := tokens[random.IntN(len(tokens))]
		tokens = slices.DeleteFunc(tokens, func(token parser.Token) bool { return token.Kind != lost.Kind })
		if other := tokens[random.IntN(len(tokens))]; lost.Kind != parser.PunctuationToken {
			text = text[:lost.Start] + text[other.Start:other.End] + text[lost.End:]
		}
	}
	return text
}

func checkDamaged(t *testing.T, c *check.Checker, file *ast.File) {
	defer func() {
		if failure := recover(); failure != nil {
			t.Errorf("%v in\n%s", failure, file.Span.Text())
		}
	}()
	unit, diagnostics := c.Check([]*ast.File{file}, check.Options{ShortForms: true})
	if unit != nil {
		c.Retract(0)
	} else if len(diagnostics) == 0 {
		t.Errorf("refused with no reason:\n%s", file.Span.Text())
	}
}

func TestManyImplicitsAreAllFound(t *testing.T) {
	t.Parallel()
	const definitions = `case class C#(n: Int); given C# = C#(#); implicit def from#(c: C#): D = D(c.n)
extension (c: C#) def twice# = c.n * 2; implicit class Ops#(n: Int) { def plus# = n + # }
`
	program, want := "case class D(n: Int)\nvar total = 0\n", 0
	for i := range 40 {
		program += strings.ReplaceAll(definitions+"total += summon[C#].twice# + 1.plus# + (C#(1): D).n\n", "#", strconv.Itoa(i))
		want += 3*i + 2
	}
	if got := run(session.LoadOptions{}, source.NewFile("test.z", program+"println(total)")); got != fmt.Sprintln(want) {
		t.Errorf("got %s, want %d", got, want)
	}
}

func TestManyInstancesOfOneTypeClassAreToldApart(t *testing.T) {
	t.Parallel()
	program := "class Show[-A](val n: Int)\nclass Make[+A](val n: Int)\nclass Plain\ngiven Make[Nothing] = Make(0)\nvar total = summon[Make[Plain]].n\n"
	for i := range 40 {
		program += strings.ReplaceAll("class A#; class B# extends A#; given Show[A#] = Show(#); given Make[B#] = Make(#)\n"+
			"total += summon[Show[A#]].n + summon[Show[B#]].n + summon[Make[A#]].n\n", "#", strconv.Itoa(i))
	}
	if got := run(session.LoadOptions{}, source.NewFile("test.z", program+"println(total)")); got != "2340\n" {
		t.Errorf("got %s", got)
	}
}

// TestNamesAreFoundThroughManyScopes defines a few names over and over, in each way that nests a scope.
func TestNamesAreFoundThroughManyScopes(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for _, form := range [][3]string{
		{"for {\n_ <- Some(0)\n", "@ <- Some(#)\n", "} yield println(%s)"},
		{"for {\n_ <- Some(0)\n", "@ = #\n", "} yield println(%s)"},
		{"", "object O# { val @ = # }\nimport O#._\n", "println(%s)"},
		{"", "object O# { val n = # }\nimport O#.{n => @}\n", "println(%s)"},
	} {
		program, latest := form[0], map[string]int{}
		for i := range 400 {
			name := fmt.Sprint("v", random.IntN(150))
			program, latest[name] = program+strings.NewReplacer("@", name, "#", strconv.Itoa(i)).Replace(form[1]), i
		}
		names, want := slices.Sorted(maps.Keys(latest)), 0
		for _, value := range latest {
			want += value
		}
		program += fmt.Sprintf(form[2], strings.Join(names, " + "))
		if got := run(session.LoadOptions{}, source.NewFile("test.z", program)); got != fmt.Sprintln(want) {
			t.Errorf("%q gives %s, and not %d", form, got, want)
		}
	}
}
