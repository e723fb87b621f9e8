package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"zrepl/internal/explore"
	"zrepl/internal/memory"
	"zrepl/internal/project"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/internal/spectest"
	"zrepl/lang/source"
)

// testRun is one use of the test command.
type testRun struct {
	*cli
	options spectest.Options
	paths   []string
	asJSON  bool
	junit   string
	loaded  atomic.Pointer[spectest.Project]
}

func (c *cli) testCommand() *cobra.Command {
	t := &testRun{cli: c, options: spectest.Options{Slack: explore.DefaultSlack}}
	command := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run a project's zio-test specs under many schedules",
		Long: `Runs each test alone under every schedule that can make a difference, as far as a small budget goes. A test that
fails comes with a token that replays it. A path is a file or a folder, and the default is the current folder.

The exit status is 1 if a test failed, else 2 if one was unsupported or none was found.`,
		Example: `  zrepl test                       search all the tests of the project
  zrepl test --once                run them as ZIO's runner would
  zrepl test -t expire --budget 50M   search some of them further
  zrepl trace --replay TOKEN .     see how a failure comes about`,
		RunE: func(command *cobra.Command, args []string) error {
			if t.paths = c.splitArgs(command, args); len(t.paths) == 0 {
				t.paths = []string{"."}
			}
			// These are the arguments that sbt passes on to ZIO's runner.
			if err := command.Flags().Parse(c.args); err != nil || command.Flags().NArg() > 0 && len(c.args) > 0 {
				return errors.New("a spec takes no arguments but -t TEXT (see zrepl test --help)")
			}
			if isProgramName(t.junit) {
				return fmt.Errorf("--junit takes the name of the report to write, and %s looks like a program", t.junit)
			}
			c.args, t.options.Main = nil, c.main
			return t.start()
		},
	}
	c.addRepeatFlags(command)
	addSearchFlags(command, &t.options.Slack, &t.options.Budget, spectest.DefaultBudget)
	set := command.Flags()
	set.Lookup("main").Usage = "run only the spec called `NAME`"
	set.Lookup("replay").Usage = "run the test of a `TOKEN`, under its schedule"
	set.Lookup("budget").Usage += " in each test"
	set.BoolVar(&t.options.Once, "once", false, "run each test as ZIO's runner would, with no search")
	set.StringArrayVarP(&t.options.Labels, "test", "t", nil, "run only the tests and suites with `TEXT` in their label; may be repeated")
	set.BoolVar(&c.watch, "watch", false, "run again whenever a file changes")
	set.BoolVar(&t.asJSON, "json", false, "print one JSON object")
	set.StringVar(&t.junit, "junit", "", "also save a JUnit report in `FILE`")
	set.Func("shard", "run only part `I/N` of the tests, counting from 1", func(text string) error {
		o := &t.options
		if _, err := fmt.Sscanf(text+"\n", "%d/%d\n", &o.Shard, &o.Shards); err != nil || o.Shard < 1 || o.Shard > o.Shards {
			return errors.New("it must be such as 2/4, from 1/4 to 4/4")
		}
		return nil
	})
	return command
}

func (t *testRun) start() error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	t.onSignal(func(os.Signal) { stop() })
	memory.Watch(t.maxMemory, func() func() bool {
		if loaded := t.loaded.Load(); loaded != nil {
			return loaded.Exhaust()
		}
		return func() bool { return false }
	}, func() {
		t.abort(source.Errorf(source.Span{}, "out of memory in one step of a test; --max-memory sets the limit"))
	})
	if !t.watch {
		return t.run(ctx)
	}
	return t.watchPaths(ctx, t.paths, func(current context.Context) {
		if err := t.run(current); err != nil {
			t.complain(err)
			t.status = session.StatusRefused
		}
	})
}

func (t *testRun) run(ctx context.Context) error {
	results, err := t.results(ctx)
	if t.status = spectest.Count(results).ExitStatus(); ctx.Err() != nil {
		t.status = session.StatusInterrupted
	} else if err == nil && len(results) == 0 && t.options.Shards > 1 && t.options.Labels == nil {
		t.status = session.StatusSuccess // There are more shards than the tests can fill.
	} else if err == nil && len(results) == 0 {
		err = errors.New("no test was found, or none has such a label")
	}
	if t.asJSON {
		err = errors.Join(err, json.NewEncoder(t.output.Out).Encode(map[string]any{"tests": append([]*spectest.Result{}, results...)}))
	}
	if t.junit != "" && err == nil {
		err = t.saveJUnit(results)
	}
	return err
}

func (t *testRun) results(ctx context.Context) (results []*spectest.Result, err error) {
	files, err := project.Read(t.paths, true)
	if err != nil {
		return nil, err
	}
	tests, diagnostics := spectest.Load(t.subject(files), t.options)
	if tests == nil {
		t.diagnose(diagnostics...)
		return nil, errors.New("the tests could not be loaded")
	}
	t.loaded.Store(tests)
	printer := &spectest.Printer{Out: t.output.Out, Palette: t.color.Palette(os.Stdout), Searched: !t.options.Once && t.replay == "", Commands: t.replayCommands}
	progress := t.newProgressLine()
	conclude := func(result *spectest.Result) {
		progress.erase()
		if results = append(results, result); !t.asJSON {
			printer.Print(result)
		}
	}
	if t.replay != "" {
		var result *spectest.Result
		if result, err = tests.Replay(ctx, t.replay); err == nil {
			conclude(result)
		}
	} else {
		err = tests.Run(ctx, spectest.Events{
			Printed:   func(output string) { progress.erase(); t.passOn(output) },
			Concluded: conclude,
			Waiting:   func(now spectest.Progress) { progress.show(now.String()) },
		})
		progress.erase()
	}
	if len(results) > 0 && !t.asJSON {
		printer.Summarise(results)
	}
	t.remarkOnErrors(diagnostics, results)
	return results, err
}

// passOn shows what a spec printed. In a search that is only one schedule's output, and is left out.
func (t *testRun) passOn(output string) {
	switch {
	case !t.options.Once:
	case t.asJSON:
		write(t.output.Err, report.Inert(output))
	default:
		write(t.output.Out, report.Inert(output))
	}
}

// remarkOnErrors shows the program's errors if they may be why no test ran, and else only counts them.
func (t *testRun) remarkOnErrors(diagnostics []*source.Diagnostic, results []*spectest.Result) {
	refused := slices.DeleteFunc(diagnostics, func(d *source.Diagnostic) bool { return d.Severity != source.Error })
	if len(results) == 0 {
		t.diagnose(refused...)
	} else if len(refused) > 0 {
		t.remark("zrepl refuses the code in " + english.Plural(len(refused), "place", "") + ", which costs only the tests that reach it; `zrepl check` lists them")
	}
	if whole := project.Around(t.paths[0]); whole != "" && len(refused) > 0 && len(t.paths) == 1 {
		t.remark("only that part of the project was read; `" + commandLine([]string{"zrepl", "test", whole}) + "` reads it all, and --main picks a spec")
	}
}

func (t *testRun) replayCommands(token string) []string {
	return []string{commandLine(append([]string{"zrepl", "test", "--replay", token}, t.paths...)), "or `trace` or `step` in place of `test`"}
}

func (t *testRun) saveJUnit(results []*spectest.Result) error {
	text, err := spectest.JUnit(results, t.replayCommands)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(t.junit), 0o777); err != nil {
		return err
	}
	return save(t.junit, text)
}
