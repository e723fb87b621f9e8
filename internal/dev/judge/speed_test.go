package main

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"zrepl/internal/dev/judge/zio"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

func TestAMeasurementIsTheMedianOfTheLastRounds(t *testing.T) {
	const rounds = "a b 900\na b 800\na b 7\na b 1\na b 6\na b 2\na b 5\na b 3\na b 4\n"
	got, err := execution{stdout: "first words\n" + rounds + "last\n", took: 1800}.measurement(0)
	if err != nil || got.round != 4 || !slices.Equal(got.results, []string{"a b "}) || got.output != "first words\nlast\n" {
		t.Errorf("got %+v, %v", got, err)
	}
	for why, refused := range map[string]execution{
		"too few rounds":       {stdout: "a 1\n"},
		"no timing":            {stdout: strings.Repeat("done\n", steadyRounds)},
		"time unaccounted for": {stdout: rounds, took: time.Second},
	} {
		if _, err := refused.measurement(0); err == nil {
			t.Errorf("%s: accepted", why)
		}
	}
}

func workloads(t testing.TB) []string {
	files, err := programsIn([]string{"workloads"}, func(string) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func load(t testing.TB, file string) *session.Program {
	text, err := zio.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	program, diagnostics := session.Load([]*source.File{source.NewFile(file, text.Text)}, session.LoadOptions{})
	if program == nil {
		t.Fatalf("%s is refused: %v", file, diagnostics)
	}
	return program
}

func TestEveryWorkloadLoads(t *testing.T) {
	for _, file := range workloads(t) {
		load(t, file)
	}
}

// BenchmarkWorkloads runs all the rounds of each workload, for profiling:
// go test ./internal/dev/judge -run '^$' -bench Workloads/fibers-race -cpuprofile cpu.out
func BenchmarkWorkloads(b *testing.B) {
	for _, file := range workloads(b) {
		b.Run(strings.TrimSuffix(filepath.Base(file), ".z"), func(b *testing.B) {
			program := load(b, file)
			b.ReportAllocs()
			for b.Loop() {
				outcome := program.Run(session.Options{World: &world.World{Out: io.Discard, Err: io.Discard}, Paced: true})
				if outcome.End != session.Success {
					b.Fatalf("%v: %v", outcome.End, outcome.Diagnostics)
				}
			}
		})
	}
}
