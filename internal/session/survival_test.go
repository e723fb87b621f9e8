package session_test

import (
	"fmt"
	"strings"
	"testing"

	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// enter returns all that a prompt shows and says for an entry.
func enter(s *session.Session, said *strings.Builder, text string) string {
	said.Reset()
	outcome := s.Enter([]*source.File{source.NewFile("a.z", text)}, func(result session.Result) {
		for _, shown := range result.Shown {
			said.WriteString(shown.Text)
		}
	})
	report.Palette(nil).Write(said, outcome.Diagnostics...)
	return said.String()
}

func newPrompt(options session.Options) (*session.Session, *strings.Builder) {
	said := new(strings.Builder)
	options.Notify = func(diagnostics ...*source.Diagnostic) { report.Palette(nil).Write(said, diagnostics...) }
	return session.New(options), said
}

type brokenWriter struct{}

func (brokenWriter) Write([]byte) (int, error) { panic("broken") }

func TestPromptSurvivesItsOwnFaults(t *testing.T) {
	isBroken := false
	s, said := newPrompt(session.Options{World: &world.World{Out: brokenWriter{}}, Until: func() bool {
		if isBroken {
			isBroken = false
			panic("broken")
		}
		return false
	}})
	defer s.Close()
	enter(s, said, `val kept = 20`)
	for _, betweenSteps := range []bool{false, true} {
		isBroken = betweenSteps
		if got := enter(s, said, `println(1)`); !strings.Contains(got, "zrepl itself has failed: broken") {
			t.Errorf("the fault is reported as %q", got)
		}
		if got := enter(s, said, `succeed(kept + 1).fork.flatMap(_.join)`); got != "Success(21)" {
			t.Errorf("the next entry gives %q", got)
		}
	}
}

// A search goes by the kind, and must not call a list of outcomes complete after such a run.
func TestPanicBetweenStepsIsAnInternalFault(t *testing.T) {
	program, _ := session.Load([]*source.File{source.NewFile("app.z", "yieldNow")}, session.LoadOptions{})
	outcome := program.Run(session.Options{World: new(world.World), Until: func() bool { panic("broken") }})
	if outcome.End != session.Fault || outcome.Fault != vm.Internal {
		t.Errorf("the run ends as %+v", outcome)
	}
}

func TestDeepAndOddValues(t *testing.T) {
	t.Parallel()
	s, said := newPrompt(session.Options{World: new(world.World), MaxDepth: 1000})
	defer s.Close()
	enter(s, said, `case class Box(content: Any)
def nest[A](start: A, times: Int)(wrap: A => A): A = (1 to times).foldLeft(start)((inner, _) => wrap(inner))
def loop = { val buffer = scala.collection.mutable.ArrayBuffer[Any](); buffer += buffer }`)
	cases := map[string]string{
		`nest(Cause.fail(1), 1000000)(Cause.stackless(_)).hashCode`:                                           "stack overflow",
		`class Odd { override def toString = List[Any](this).asInstanceOf[List[String]].head }; "" + new Odd`: "expected a String",
		`nest(Iterator(1), 2000)(_.map(identity)).next()`:                                                     "stack overflow",
		`nest(LazyList(1), 2000)(_.map(identity)).head`:                                                       "stack overflow",
		`nest(LazyList(1), 2000)(_.drop(1)).isEmpty`:                                                          "stack overflow",
		`(new Semaphore {}).available`:                                                                        "does not support",
		`List("a").asInstanceOf[List[Box]].head.content`:                                                      "cannot be cast to class Box",
		`val none: Scope = null; unit.forkIn(none).catchAllDefect(succeed(_))`:                                "Success(java.lang.NullPointerException",
	}
	for _, value := range []string{"loop", "nest[Any](1, 2000)(Box(_))", "nest[Any](1, 2000)(List(_))", "nest[Any](1, 2000)(Some(_))", "nest[Any](1, 2000)((_, 1))", "nest[Any](1, 2000)(Exit.fail(_))"} {
		for _, use := range []string{".toString", ".hashCode", " == " + value} {
			cases[value+use] = "stack overflow"
		}
	}
	for text, want := range cases {
		if got := enter(s, said, "{ "+text+" }"); !strings.Contains(got, want) {
			t.Errorf("%s gives %.300q, want %q", text, got, want)
		}
	}
}

func TestLengthIsNotDepth(t *testing.T) {
	t.Parallel()
	const length = 1000
	s, said := newPrompt(session.Options{World: new(world.World), MaxDepth: 100})
	defer s.Close()
	for _, parts := range [][3]string{
		{"{ var n = 0; unit", " *> succeed(n += 1)", " *> succeed(n) }"},
		{"succeed(0)", ".map(_ + 1)", ""},
		{`{ val one = "1".toInt; succeed(0`, " + one", ") }"},
		{"for { n <- succeed(0)", "; n <- succeed(n + 1)", " } yield n"},
		{"succeed { var n = 0", "; n += 1", "; n }"},
	} {
		if got := enter(s, said, parts[0]+strings.Repeat(parts[1], length)+parts[2]); got != fmt.Sprintf("Success(%d)", length) {
			t.Errorf("%q gives %.300q", parts, got)
		}
	}
}
