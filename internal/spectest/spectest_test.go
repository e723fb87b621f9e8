package spectest_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"zrepl/internal/dev/golden"
	"zrepl/internal/disk"
	"zrepl/internal/explore"
	"zrepl/internal/project"
	"zrepl/internal/spectest"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

func load(t *testing.T, program string, options spectest.Options) *spectest.Project {
	var files []*source.File
	for i, text := range strings.Split(program, "\n// next file\n") {
		files = append(files, source.NewFile(fmt.Sprintf("%c.scala", 'a'+i), "import zio._; import zio.test._; "+text))
	}
	options.Slack = explore.DefaultSlack
	project, diagnostics := spectest.Load(&explore.Subject{Files: files}, options)
	if project == nil {
		t.Fatal(diagnostics)
	}
	return project
}

func run(t *testing.T, project *spectest.Project) (results []*spectest.Result) {
	if err := project.Run(t.Context(), spectest.Events{Concluded: func(r *spectest.Result) { results = append(results, r) }}); err != nil {
		t.Fatal(err)
	}
	return results
}

func verdicts(results []*spectest.Result) (lines []string) {
	for _, r := range results {
		reason, _, _ := strings.Cut(r.Reason, "\n")
		line := fmt.Sprint(r.Spec, " ", r.Labels, ": ", r.Status, map[bool]string{true: " on every schedule"}[r.Complete], " ", reason)
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

// TestVerdicts pins the verdicts with and without a search. Each failure must come again under its token.
func TestVerdicts(t *testing.T) {
	golden.Check(t, "testdata/verdicts.txt", func(e golden.Example) string {
		var report []string
		for _, once := range []bool{true, false} {
			project := load(t, e.Program, spectest.Options{Once: once, StepLimit: 1_000_000})
			results := run(t, project)
			report = append(append(report, map[bool]string{true: "once:", false: "searched:"}[once]), verdicts(results)...)
			for _, r := range results {
				if r.Status != spectest.Failed || len(r.Labels) == 0 {
					continue
				}
				if again, err := project.Replay(t.Context(), r.Replay); err != nil || again.Status != r.Status {
					t.Errorf("%s: the token of %v gives %+v, %v", e.Name, r.Labels, again, err)
				}
			}
		}
		return strings.Join(report, "\n")
	})
}

func TestWorkersAndShardsChangeNoResult(t *testing.T) {
	var programs []string
	for _, e := range golden.Read(t, "testdata/verdicts.txt")[:4] {
		programs = append(programs, e.Program)
	}
	whole := func(options ...spectest.Options) (all []string) {
		for _, o := range options {
			for _, r := range run(t, load(t, strings.Join(programs, "\n// next file\n"), o)) {
				all = append(all, fmt.Sprint(verdicts([]*spectest.Result{r}), r.Runs, r.Replay))
			}
		}
		return slices.Sorted(slices.Values(all))
	}
	want := whole(spectest.Options{Workers: 1})
	if got := whole(spectest.Options{Workers: 4, Shard: 1, Shards: 2}, spectest.Options{Workers: 3, Shard: 2, Shards: 2}); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

var slips = flag.Int("slips", 30, "how many programs to spoil")

// TestAMistakeCostsOnlyItsOwnCode puts a wrong word into recorded programs, beside a test that does not reach them.
func TestAMistakeCostsOnlyItsOwnCode(t *testing.T) {
	names, err := filepath.Glob("../../lang/eval/testdata/language/*.z")
	if err != nil || names == nil {
		t.Fatal("there are no programs", err)
	}
	random, word := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`\b[A-Za-z]\w*`)
	for range *slips {
		text, err := os.ReadFile(names[random.IntN(len(names))])
		if err != nil {
			t.Fatal(err)
		}
		words := word.FindAllIndex(text, -1)
		at, other := words[random.IntN(len(words))], words[random.IntN(len(words))]
		spoilt := string(text[:at[0]]) + []string{"unknown", string(text[other[0]:other[1]])}[random.IntN(2)] + string(text[at[1]:])
		program := spoilt + "\n// next file\npackage apart { object Bystander extends ZIOSpecDefault { def spec = test(\"t\")(assertCompletes) } }"
		if got := verdicts(run(t, load(t, program, spectest.Options{Once: true, Main: "Bystander"}))); !slices.Equal(got, []string{"apart.Bystander [t]: passed"}) {
			t.Errorf("got %q beside\n%s", got, spoilt)
		}
	}
}

func TestASharedLayerIsNamedAsAnAssumption(t *testing.T) {
	const program = `object S extends ZIOSpecDefault { def spec = suite("s")(
		test("apart")(assertCompletes),
		suite("shared")(test("a")(assertCompletes), test("b")(assertCompletes)).provideLayerShared(ZLayer(Ref.make(0)))) }`
	var got []int
	for _, r := range run(t, load(t, program, spectest.Options{})) {
		got = append(got, len(r.Assumptions))
	}
	if want := []int{0, 1, 1}; !slices.Equal(got, want) {
		t.Errorf("the tests have %v assumptions, want %v", got, want)
	}
}

func TestASpecReadsTheResourcesBesideItsSources(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{
		"core/src/main/scala/Main.scala": {},
		"core/src/main/resources/a.txt":  {Data: []byte("main")},
		"core/src/main/resources/b.txt":  {Data: []byte("main")},
		"core/src/test/resources/a.txt":  {Data: []byte("test")},
		"core/src/test/scala/p/S.scala": {Data: []byte(`import zio.test._
			object S extends ZIOSpecDefault {
				def spec = test("t")(assertTrue(List("a.txt", "b.txt").map(scala.io.Source.fromResource(_).mkString) == List("test", "main")))
			}`)},
	}); err != nil {
		t.Fatal(err)
	}
	files, err := project.Read([]string{root}, true)
	if err != nil {
		t.Fatal(err)
	}
	tests, _ := spectest.Load(&explore.Subject{Files: files, World: world.World{Files: disk.Files{}, Resources: project.Resources(files)}}, spectest.Options{})
	if got := verdicts(run(t, tests)); !slices.Equal(got, []string{"S [t]: passed on every schedule"}) {
		t.Errorf("got %q", got)
	}
}
