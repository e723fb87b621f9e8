package explore

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"zrepl/internal/explore/replay"
	"zrepl/internal/explore/search"
	"zrepl/internal/recorded"
	"zrepl/internal/session"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

func programsIn(t *testing.T, folder string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", folder, "*.z"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	return paths
}

func TestRandomOrdersHaveTheSameSwitchPoints(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"glued-fork-then-end", "glued-stm-commit-map-var", "bulk-parent-interrupt-two", "late-step-after-signal"} {
		subject := newSubject(readFile(t, "testdata/races/"+name+".z"))
		program, _ := session.Load(subject.Files, subject.Load)
		unseen := recorded.Parse(readFile(t, "testdata/races/"+name+".out"))
		for seed := uint64(0); seed < 5000 && len(unseen) > 0; seed++ {
			var out strings.Builder
			options := subject.Options(new(replay.Driver), &out, io.Discard)
			options.Chooser = rt.RandomOrder(seed)
			status := program.Run(options).Status
			unseen = slices.DeleteFunc(unseen, func(o recorded.Outcome) bool { return o == recorded.Of(status, false, out.String()).Masked() })
		}
		if len(unseen) > 0 {
			t.Errorf("%s: no seed gives %q", name, unseen)
		}
	}
}

func TestPlantedBugsAreFoundEarly(t *testing.T) {
	t.Parallel()
	for _, path := range programsIn(t, "bugs") {
		subject := newSubject(readFile(t, path))
		report := searchFor(t, subject, Options{Slack: DefaultSlack, First: true})
		if report.AllSucceed() || report.Limit != search.First || report.Runs > 3000 {
			t.Errorf("%s gives\n%s", path, render(report))
		}
		checkTokens(t, subject, report)
	}
}

func TestSlackBoundsWhatTimersOvertake(t *testing.T) {
	t.Parallel()
	const thrice = "foreach(1 to 3)(_ => sleep(99ms).timeout(100ms)).map(_.count(_.isEmpty))"
	for _, c := range []struct {
		text, want string
		options    Options
	}{
		{thrice, "0", Options{}},
		{thrice, "0 1 2", Options{Slack: DefaultSlack}},
		{"sleep(50ms).timeout(100ms)", "None Some(())", Options{Slack: DefaultSlack}},
		{"sleep(50ms).timeout(101ms)", "Some(())", Options{Slack: DefaultSlack}},
		{"sleep(1s).timeout(2s)", "None Some(())", Options{Slack: 20 * DefaultSlack}},
		{"Ref.make(0).flatMap(r => r.set(1).fork *> sleep(10ms) *> sleep(10ms) *> r.get)", "0 1", Options{Slack: DefaultSlack}},
		{"Ref.make(0).flatMap(r => (r.set(1) *> never).fork.flatMap(_.interrupt.delay(10ms)) *> r.get)", "0 1", Options{Slack: DefaultSlack}},
		{"succeed { val a = java.lang.System.nanoTime; java.lang.System.nanoTime > a }", "false true", Options{Slack: DefaultSlack}},
		{"unit.repeat(Schedule.spaced(1s) && Schedule.recurs(2) *> Schedule.elapsed).map(_._2 > 2s)", "false true", Options{Slack: DefaultSlack}},
	} {
		subject := newSubject("(" + c.text + ").debug")
		report := searchFor(t, subject, c.options)
		var got []string
		for _, o := range report.Outcomes {
			got = append(got, strings.TrimSpace(o.Stdout))
		}
		if slices.Sort(got); strings.Join(got, " ") != c.want || !report.Complete {
			t.Errorf("%s, slack %v: got\n%s", c.text, c.options.Slack, render(report))
		}
		checkTokens(t, subject, report)
	}
}

func TestVerdictNamesOnlyTheAssumptionsThatWereUsed(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"debug(1).zipPar(debug(2))":                                                                     "",
		"Queue.bounded[Int](1).flatMap(q => q.offer(1) *> q.take)":                                      "",
		"unit.repeat(Schedule.recurs(2))":                                                               "",
		"unit.repeat(Schedule.spaced(1s) && Schedule.recurs(2))":                                        "timers fire",
		"unit.fork.map(_.id.id > 0)":                                                                    "their numbers",
		"succeed(new Object().hashCode > 0)":                                                            "identity hash",
		"Clock.nanoTime":                                                                                "the clock",
		"never.fork.flatMap(_.status).unit":                                                             "Suspended",
		"Queue.bounded[Int](1).flatMap(q => q.offer(1).zipPar(q.take))":                                 "a queue",
		"zio.concurrent.CyclicBarrier.make(1).flatMap(_.await)":                                         "CyclicBarrier",
		"val list = new java.util.ArrayList[Int]\nsucceed(list.add(1)).zipPar(succeed(list.add(2)))":    "collection",
		"zio.stm.TRef.makeCommit(0).flatMap(t => t.set(1).commit.zipPar(t.get.map(println(_)).commit))": "side effects",
	} {
		got := searchFor(t, newSubject(text), Options{Slack: DefaultSlack}).Assumptions
		if len(got) != min(len(want), 1) || !strings.Contains(strings.Join(got, ""), want) {
			t.Errorf("%s\nassumes %q, want %q", text, got, want)
		}
	}
}

func TestStoriesNameTheFileOfEachLine(t *testing.T) {
	t.Parallel()
	subject := newSubject("object App extends ZIOAppDefault {\n  def run = Work.start *> debug(2) *> sleep(1s)\n}")
	subject.Files = append(subject.Files, source.NewFile("src/work.z", "object Work {\n\n  def start = debug(1).fork\n}"))
	const want = "fiber 3 (forked on line 3 of work.z) runs while the main fiber is at `debug` on line 2 of app.z"
	if got := render(searchFor(t, subject, Options{})); !strings.Contains(got, want) {
		t.Errorf("got\n%s", got)
	}
}
