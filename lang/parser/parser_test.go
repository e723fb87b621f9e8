package parser_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

func parse(program string) (*ast.File, error) { return parser.Parse(source.NewFile("test.z", program)) }

func TestEveryRunOfLeadingLinesIsValidOrIncomplete(t *testing.T) {
	for _, e := range validExamples(t) {
		prefix := ""
		for line := range strings.Lines(e.Program) {
			prefix += line
			if _, err := parse(prefix); err != nil && !parser.Incomplete(err) {
				t.Errorf("%s: %v in\n%s", e.Name, err, prefix)
			}
		}
	}
}

func TestIncomplete(t *testing.T) {
	for want, programs := range map[bool][]string{
		true: {
			"f(1,", "a *>", "a.", "val x =", "object A:", "xs.map: x =>", "f:", "if a then", "if (a)", "for\n  a <- b", "for { a <- b }",
			"x match", "try a catch", "/* a", `"""a`, `s"${`, "@main", "given A with", "extension (a: A)", "x <-", "a + // b\n",
		},
		false: {"f(1))", `"a`, "val x == 1", "f(val", "{ a ]", "else", "i++"},
	} {
		for _, program := range programs {
			if _, err := parse(program); err == nil || parser.Incomplete(err) != want {
				t.Errorf("%q: got %v, want an error with Incomplete %v", program, err, want)
			}
		}
	}
}

func TestHowAFileWasSavedDoesNotMatter(t *testing.T) {
	indentWith := func(unit string) func(string) string {
		return func(program string) string {
			var out strings.Builder
			for line := range strings.Lines(program) {
				rest := strings.TrimLeft(line, " ")
				out.WriteString(strings.Repeat(unit, (len(line)-len(rest))/2) + rest)
			}
			return out.String()
		}
	}
	for name, resave := range map[string]func(string) string{
		"BOM":                 func(s string) string { return source.BOM + s },
		"CRLF":                strings.NewReplacer("\n", "\r\n").Replace,
		"final newline":       func(s string) string { return s + "\n" },
		"tabs":                indentWith("\t"),
		"non-breaking spaces": func(s string) string { return strings.ReplaceAll(indentWith("\u00a0 ")(s), " = ", "\u00a0=\u00a0") },
		"zero-width spaces":   strings.NewReplacer("\n  ", "\n\u200b  ", "val ", "v\u200bal\u200b ").Replace,
	} {
		for _, e := range validExamples(t) {
			if got, _ := outcome(resave(e.Program)); got != e.Want {
				t.Errorf("%s: %s: got\n%s\nwant\n%s", name, e.Name, got, e.Want)
			}
		}
	}
	if got, _ := outcome("\"\"\"a\r\nb\"\"\"; s\"\"\"c\r\nd\"\"\""); strings.Contains(got, `\r`) {
		t.Errorf("a carriage return got into a string: %s", got)
	}
}

func TestLengthIsNotNesting(t *testing.T) {
	const n = 3000
	for _, program := range []string{
		"for {\n" + strings.Repeat("a <- b\nc = d\nif e\n", n) + "} yield 1",
		"def f =\n" + strings.Repeat("  val a = if (b) c else d\n", n),
		"a" + strings.Repeat(" *> new B", n),
		"a" + strings.Repeat("\n  .map(x => x)", n),
		strings.Repeat("a :: ", n) + "Nil",
		"a match {" + strings.Repeat(" case 1 => x => 2", n) + "}",
		strings.Repeat("extension (a: A) def b = 1\n", n),
	} {
		if _, err := parse(program); err != nil {
			t.Errorf("%.30q: %v", program, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	const n = 5000
	for program, want := range map[string]string{
		strings.Repeat("(", n):                                            "nested",
		strings.Repeat("x => ", n):                                        "nested",
		"{" + strings.Repeat("x => ", n):                                  "nested",
		strings.Repeat("if (a) b else ", n):                               "nested",
		strings.Repeat("a = ", n):                                         "nested",
		strings.Repeat("for (a <- b) yield ", n):                          "nested",
		strings.Repeat(`s"${`, n):                                         "nested",
		strings.Repeat("package a\n", n):                                  "nested",
		"type A = " + strings.Repeat("B => ", n):                          "nested",
		"val " + strings.Repeat("a @ ", n):                                "nested",
		strings.Repeat("extension (a: A) ", n):                            "nested",
		strings.Repeat("val a, b, c = {", 200) + strings.Repeat("}", 200): "million",
		strings.Repeat(" ", 8<<20) + "1":                                  "8 MiB",
		"v\x00a\x00l\x00":                                                 "UTF-16",
		"\x7fELF\x02\x00\x00\x00":                                         "binary",
		"s\"${1} caf\xe9\"":                                               "UTF-8",
		"'\xe9'":                                                          "UTF-8",
		"val caf\xe9 = 1":                                                 "UTF-8",
	} {
		if _, err := parse(program); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want a message with %q", program, err, want)
		}
	}
}

func TestParseRange(t *testing.T) {
	const member = "  /** Doubles. */\n  def twice(n: Int) =\n    n * 2\n"
	file := source.NewFile("lib.z", "object A:\n"+member+"  def broken(")
	start := strings.Index(file.Text, member)
	tree, err := parser.ParseRange(file, start, start+len(member))
	if err != nil {
		t.Fatal(err)
	}
	def := tree.Stmts[0].(*ast.DefDef)
	if got := def.Doc + " " + def.Body.Pos().String() + " " + def.Body.Pos().Text(); got != "Doubles. lib.z:4:5 n * 2" {
		t.Errorf("got %q", got)
	}
}

func TestTokens(t *testing.T) {
	const text = `val a = s"x${f(1s)}" + § // c`
	var got []string
	for _, token := range parser.Tokens(text) {
		kind := [...]string{"name", "op", "key", "num", "str", "comment", "punct", "bad"}[token.Kind]
		got = append(got, kind+":"+text[token.Start:token.End])
	}
	const want = `key:val name:a op:= str:s str:"x$ punct:{ name:f punct:( num:1s punct:) punct:} str:" op:+ bad:§ comment:// c`
	if strings.Join(got, " ") != want {
		t.Errorf("got %q", got)
	}
}

// FuzzParse checks that any text gives either a tree with sound spans or a diagnostic that can be drawn.
func FuzzParse(f *testing.F) {
	for _, e := range append(validExamples(f), golden.Read(f, "testdata/mistakes.txt")...) {
		f.Add(e.Program)
	}
	f.Fuzz(checkAnyText)
}

func TestDamagedPrograms(t *testing.T) {
	var words []string
	examples := validExamples(t)
	for _, e := range examples {
		for _, token := range parser.Tokens(e.Program) {
			words = append(words, e.Program[token.Start:token.End]+" ", "")
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := examples[random.IntN(len(examples))].Program
		for range 1 + random.IntN(3) {
			if tokens := parser.Tokens(text); len(tokens) > 0 {
				old := tokens[random.IntN(len(tokens))]
				text = text[:old.Start] + words[random.IntN(len(words))] + text[old.End:]
			}
		}
		checkAnyText(t, text)
	}
}

func checkAnyText(t *testing.T, text string) {
	end := 0
	for _, token := range parser.Tokens(text) {
		if token.Start < end || token.End > len(text) {
			t.Fatalf("%q: token %v is out of order", text, token)
		}
		end = token.End
	}
	tree, err := parse(text)
	if err != nil {
		if d := (*source.Diagnostic)(nil); !errors.As(err, &d) || d.Render(source.Style{}) == "" {
			t.Fatalf("%q: %v is not a diagnostic", text, err)
		}
		return
	}
	ast.Inspect(tree, func(n ast.Node) bool {
		if span := n.Pos(); span.File == nil || span.Start > span.End || int(span.End) > len(text) {
			t.Fatalf("%q: %T has the span %d-%d", text, n, span.Start, span.End)
		}
		return true
	})
}

func BenchmarkTenThousandLines(b *testing.B) {
	const tenLines = `def work(id: Int, ref: Ref[Int]): Task[Unit] =
  for {
    n <- ref.updateAndGet(_ + 1)
    _ <- Console.printLine(s"worker $id saw $n")
    _ <- ZIO.sleep(10.millis).when(n % 2 == 0)
  } yield ()
val size = List(1, 2, 3) match {
  case Nil => 0
  case _ :: rest => 1 + rest.length
}
`
	program := strings.Repeat(tenLines, 1000)
	for b.Loop() {
		if _, err := parse(program); err != nil {
			b.Fatal(err)
		}
	}
}

func TestBatchesKeepEveryStatementAndMistake(t *testing.T) {
	const line, lines = "  f(a, { b; c })\n", 300
	long := strings.Repeat(line, lines)
	for shape, want := range map[string]int{
		"#": 1, "object A:\n#  object B {\n#}\n#": 3, "trait A { self =>\n#}": 1, "package a\n#": 1,
		"x match {\n case 1 =>\n# case 2 => ;\n#}": 2, "val a, b = {\n#}": 2, "{\n#}.size + (x => {;#})": 2,
		"for {" + strings.Repeat("a <- b;", lines) + "} yield {\n#}": 1,
	} {
		calls := 0
		if file, err := parser.Parse(source.NewFile("long.z", strings.ReplaceAll(shape, "#", long))); err == nil {
			ast.Inspect(file, func(node ast.Node) bool {
				if _, isCall := node.(*ast.Apply); isCall {
					calls++
				}
				return true
			})
		}
		if calls != want*lines {
			t.Errorf("%.40q has %d calls, and not %d", shape, calls, want*lines)
		}
	}
	before := "object A {\n  1 = 2\n" + long + "  val "
	_, err := parser.Parse(source.NewFile("long.z", before+"= 1\n"+long+"  def\n}\nclass"))
	if d, ok := errors.AsType[*source.Diagnostic](err); !ok || int(d.Span.Start) != len(before) {
		t.Errorf("the grammar's first mistake is not the one reported: %v", err)
	}
}
