package session_test

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"zrepl/internal/recorded"
	"zrepl/internal/reference"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/check"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// maxSteps turns a program that wrongly never ends into a failure.
const maxSteps = 200_000_000

// TestRecorded runs every program that has a record of what real ZIO made of it, such as
// go test ./internal/session -run Recorded/core/race
// When all have run, it checks that between them they reached every name of zrepl doc --list.
func TestRecorded(t *testing.T) {
	data := os.DirFS("../../lang/eval/testdata")
	var reached sync.Map
	var notRun atomic.Int64
	t.Cleanup(func() {
		if notRun.Load() == 0 {
			// A spec's report varies, so the classes that run one are only in programs whose counts are ZIO's.
			for _, file := range readAll(t, "../../lang/eval/testdata/specs/*.z") {
				observe(file, session.LoadOptions{Reached: func(path string) { reached.Store(path, true) }})
			}
			checkAllReached(t, &reached)
		}
	})
	err := fs.WalkDir(data, ".", func(name string, _ fs.DirEntry, err error) error {
		if stem, isRecord := strings.CutSuffix(name, ".out"); isRecord {
			notRun.Add(1)
			t.Run(stem, func(t *testing.T) {
				t.Parallel()
				notRun.Add(-1)
				checkRecorded(t, data, stem, func(path string) { reached.Store(path, true) })
			})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// checkAllReached counts an inherited member where it is defined, and a type also by way of its own members.
func checkAllReached(t *testing.T, reached *sync.Map) {
	paths := map[string]bool{}
	for key := range reached.Range {
		for path := key.(string); path != ""; path = path[:max(strings.LastIndexAny(path, ".#"), 0)] {
			paths[path] = true
		}
	}
	for _, topic := range reference.New().Topics {
		if topic.IsListed() && !slices.ContainsFunc(topic.Declarations, func(d check.Declaration) bool { return paths[d.Path] }) {
			t.Errorf("no recorded program reaches %s", topic.Declarations[0].Path)
			paths[topic.Declarations[0].Path] = true
		}
	}
}

func checkRecorded(t *testing.T, data fs.FS, stem string, reached func(path string)) {
	read := func(name string) string {
		text, err := fs.ReadFile(data, name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	file, want := source.NewFile(path.Base(stem)+".z", read(stem+".z")), recorded.Parse(read(stem+".out"))
	if len(want) == 0 {
		t.Fatal("the record holds no outcome")
	}
	fused, stderr := observe(file, session.LoadOptions{Reached: reached})
	if !slices.Contains(want, fused.Masked()) {
		t.Fatalf("zrepl gives\n%v\n%s\nbut ZIO gave\n%v", fused.Masked(), stderr, want[0])
	}
	if unfused, stderr := observe(file, session.LoadOptions{Unfused: true}); unfused != fused {
		t.Errorf("unfused, zrepl gives\n%v\n%s\nbut fused\n%v", unfused, stderr, fused)
	}
}

// caches spares most programs from indexing the library and decoding its trees again.
var caches = sync.Pool{New: func() any { return new(check.Cache) }}

// observe runs a file with no input and with scratch files, and returns its outcome and its standard error.
func observe(file *source.File, options session.LoadOptions) (recorded.Outcome, string) {
	options.Cache = caches.Get().(*check.Cache)
	defer caches.Put(options.Cache)
	var stdout, stderr strings.Builder
	program, diagnostics := session.Load([]*source.File{file}, options)
	outcome := session.Outcome{End: session.Refused, Status: session.StatusRefused, Diagnostics: diagnostics}
	if program != nil {
		outside := &world.World{Out: &stdout, Err: &stderr, Files: new(world.Scratch)}
		outcome = program.Run(session.Options{World: outside, Start: time.Unix(1_800_000_000, 0), MaxSteps: maxSteps})
	}
	got := recorded.Of(outcome.Status, outcome.End == session.Hang, stdout.String())
	if outcome.End == session.Fault || outcome.End == session.Cut {
		got.End = outcome.End.String()
	}
	return got, stderr.String() + report.Plain(outcome.Diagnostics...)
}
