package parser_test

import (
	"testing"

	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

func TestDialect(t *testing.T) {
	for want, programs := range map[ast.Dialect][]string{
		ast.UnknownDialect: {
			"import a.*\nobject A {\n  def f =\n    if (a)\n      b\n    else\n      c\n}", "trait A { self: B => }", "f(using a)",
			"for (a <- b) c", "object A { def f() { if a then b } }", "val s = \"\"\"\n//> using scala 3\n\"\"\"",
			"object A {\n  def f =\n    a\n    val _ = b\n}", "object A {\n  def f: Unit =\n    a\n    val b = c\n}",
		},
		ast.Scala2: {
			"// A.\n//> using scala \"2.13.16\"\nif a then b", "do a while (b)", "def f() { a }", "f { x: Int => x }",
			"object A {\n  val a =\n    b\n    val c = d\n}",
		},
		ast.Scala3: {
			"//> using scala 3\ndo a while (b)", "if a then b", "while a do b", "object A:\n  b", "enum A { case B }", "given A = b",
			"def f(using a: A) = a", "@main def f() = a", "def f =\n  val a = b\n  a", "a match\n  case b => c", "for\n  a <- b\nyield a",
			"f(x =>\n  a\n  b)", "{\n  if (a)\n    b\n    c\n  else d\n}",
		},
	} {
		for _, program := range programs {
			if file, err := parse(program); err != nil || file.Dialect != want {
				t.Errorf("%q: got %+v, %v, want dialect %d", program, file, err, want)
			}
		}
	}
}

func TestAnAmbiguousScalaFileGetsAWarning(t *testing.T) {
	const program = "object A {\n  if (a)\n    b\n    c\n}"
	for file, want := range map[*source.File]int{
		source.NewFile("A.scala", program):                       1,
		source.NewFile("a.z", program):                           0,
		source.NewFile("A.scala", "//> using scala 3\n"+program): 0,
		source.NewFile("A.scala", program+"\ngiven A = b"):       0,
	} {
		if tree, warnings := parser.Diagnose(file); tree == nil || len(warnings) != want {
			t.Errorf("%s %q: got %v", file.Name, file.Text, warnings)
		}
	}
}
