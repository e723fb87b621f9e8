package sketch

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	//go:embed prelude.scala
	prelude string
	//go:embed streams.scala
	streamsPrelude string
)

// Source returns the term as an application, which both scalac and zrepl accept.
func (t Term) Source() string {
	used := slices.DeleteFunc(slices.Clone(things), func(thing *shared) bool { return !t.uses(thing) })
	imports, helpers := "import zio._\nimport zio.stm._\n", prelude
	if slices.ContainsFunc(t, func(f *form) bool { return f.streams }) {
		imports, helpers = imports+"import zio.stream._\n", helpers+streamsPrelude
	}
	return imports + "\nobject MainApp extends ZIOAppDefault {\n" + helpers +
		"\n  def run = " + play(used, t.Expression(), func(*shared) string { return "" }) + "}\n"
}

// Expression returns the part of Source that is the term's own.
func (t Term) Expression() string { return t.expression(0) }

func (t Term) expression(at int) string {
	bounds := t.bounds(at)
	return fill(t[at].scala, strconv.Itoa(at+1), func(part int) string { return t.expression(bounds[part]) })
}

// play returns an effect that makes things, runs a body on a fiber of its own, and prints how that fiber and the things
// end up. The sleep lets daemons do all that they can.
func play(things []*shared, body string, suffix func(*shared) string) string {
	var lines []string
	for _, thing := range things {
		lines = append(lines, thing.generators...)
	}
	lines = append(lines, "result <- scope.extend[Any](("+body+").fork.flatMap(_.await))", "_ <- say(show(result))", "_ <- ZIO.sleep(1.minute)")
	for _, thing := range things {
		if thing.lastState != "" {
			lines = append(lines, fmt.Sprintf(`_ <- %s.exit.flatMap(last => say("%s " + show(last)))%s`, thing.lastState, thing.names[0], suffix(thing)))
		}
	}
	return "for {\n    " + strings.Join(lines, "\n    ") + "\n    _ <- exit(ExitCode.success)\n  } yield ()\n"
}

// numbered finds a string literal that holds $n.
var numbered = regexp.MustCompile(`"([\w ]*)\$n([\w ]*)"`)

// Interpreter returns the members of a Scala class whose `run(words)` is the effect that Source writes out for the term
// with those names. It is made of the same expressions, so one compilation serves any number of programs.
// The class must define `println` and `exit`.
func Interpreter() string {
	var arities []string
	var cases [len(kinds)]string
	for _, f := range forms {
		scala := fill(numbered.ReplaceAllString(f.scala, `("$1" + $$n + "$2")`), "term.n", func(part int) string {
			return fmt.Sprintf("make%s(term.parts(%d), fiber, restore, pool)", kinds[f.parts[part]].scala, part)
		})
		arities = append(arities, fmt.Sprintf("      case %q => %d\n", f.name, len(f.parts)))
		cases[f.kind] += fmt.Sprintf("        case %q => %s\n", f.name, scala)
	}
	body := "{\n"
	for made, k := range kinds {
		body += fmt.Sprintf(maker, k.scala, cases[made])
	}
	body += "      makeStep(parse(words.iterator.zipWithIndex), null, null, null)\n    }"
	ifUsed := func(thing *shared) string {
		var users []string
		for _, f := range forms {
			if slices.Contains(f.uses, thing) {
				users = append(users, strconv.Quote(f.name))
			}
		}
		return ".when(words.exists(Set(" + strings.Join(users, ", ") + ")))"
	}
	return prelude + streamsPrelude + fmt.Sprintf(parser, strings.Join(arities, "")) + "\n  def run(words: Seq[String]) = " + play(things, body, ifUsed)
}

const maker = `      def make%[1]s(term: Term, fiber: Fiber.Runtime[String, Any], restore: ZIO.InterruptibilityRestorer, pool: ZPool[String, Any]): %[1]s = term.form match {
%[2]s      }
`

const parser = `
  final class Term(val form: String, val n: Int, val parts: Vector[Term])

  def parse(words: Iterator[(String, Int)]): Term = {
    val (form, index) = words.next()
    val arity = form match {
%s    }
    new Term(form, index + 1, Vector.fill(arity)(parse(words)))
  }
`
