package main

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"zrepl/internal/dev/judge/zio"
)

// steadyRounds is how many of a workload's last rounds count. The earlier ones warm it up.
const steadyRounds = 7

func (j *judge) speedCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "speed [PATH...]",
		Short: "Time zrepl beside warmed-up ZIO",
		Long: `Time zrepl beside warmed-up ZIO, on the project's workloads unless others are named.

A workload prints a line for each round: its result, then the nanoseconds that it took. Both sides must give the same
results, and the figure is the median of the last seven rounds. Lines that do not end in a number are the workload's
own output, which must be the same too. The first word of a file's name is its group.
The last figure is the time from saving a 20-line program to seeing all its output.`,
		RunE: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				paths = []string{filepath.Join(home, "workloads")}
			}
			files, err := programsIn(paths, func(string) bool { return true })
			if err != nil {
				return err
			}
			return withFolder(func(folder string) error {
				// The README's build, which loads no C library.
				zrepl, err := build(folder, "./cmd/zrepl", "-tags", "netgo")
				if err != nil {
					return err
				}
				if err := j.timeWorkloads(zrepl, files); err != nil {
					return err
				}
				return j.timeEdit(zrepl, filepath.Join(home, "testdata", "edit.z"))
			})
		},
	}
}

func (j *judge) timeWorkloads(zrepl string, files []string) error {
	programs, err := j.compile(files)
	if err != nil {
		return err
	}
	groups := map[string][]float64{}
	fmt.Printf("%-28s%10s%10s%10s\n", "workload", "ZIO ms", "zrepl ms", "speed-up")
	for i, program := range programs {
		if err := program.Err(); err != nil {
			return err
		}
		theirs, theirErr := measure(program.Command(zio.Tuned(j.java)), 10*time.Second)
		ours, ourErr := measure([]string{zrepl, "run", files[i]}, 30*time.Millisecond)
		if err := errors.Join(theirErr, ourErr); err != nil {
			return fmt.Errorf("%s: %w", program.Name, err)
		}
		if !slices.Equal(ours.results, theirs.results) {
			return fmt.Errorf("%s: zrepl gives %q, but ZIO %q", program.Name, ours.results, theirs.results)
		}
		if ours.output != theirs.output {
			return fmt.Errorf("%s: zrepl and ZIO print different lines", program.Name)
		}
		ratio := float64(theirs.round) / float64(ours.round)
		group, _, _ := strings.Cut(program.Name, "-")
		groups[group] = append(groups[group], ratio)
		fmt.Printf("%-28s%10.1f%10.1f%10.2f\n", program.Name, millis(theirs.round), millis(ours.round), ratio)
	}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		fmt.Printf("%s: geometric mean %.2f, worst %.2f\n", group, geometricMean(groups[group]), slices.Min(groups[group]))
	}
	return nil
}

func (j *judge) timeEdit(zrepl, file string) error {
	const tries = 5
	programs, err := j.compile([]string{file})
	if err != nil {
		return err
	}
	program, jvm := programs[0], zio.Brief(j.java)
	if err := program.Err(); err != nil {
		return err
	}
	var compiling, running, interpreting []time.Duration
	for range tries {
		compiled, compileErr := execute(program.CompilerCommand(jvm))
		theirs, theirErr := execute(program.Command(jvm))
		ours, ourErr := execute([]string{zrepl, "run", file})
		if err := errors.Join(compileErr, theirErr, ourErr); err != nil {
			return err
		}
		if ours.stdout != theirs.stdout {
			return fmt.Errorf("%s: zrepl prints %q, but ZIO %q", file, ours.stdout, theirs.stdout)
		}
		compiling, running, interpreting = append(compiling, compiled.took), append(running, theirs.took), append(interpreting, ours.took)
	}
	scalac, java, ours := millis(median(compiling)), millis(median(running)), millis(median(interpreting))
	fmt.Printf("edit to answer: scalac %.0f ms + JVM %.0f ms, zrepl %.1f ms, speed-up %.0f\n", scalac, java, ours, (scalac+java)/ours)
	return nil
}

// measurement is an execution of a workload.
type measurement struct {
	execution
	results []string // the distinct ones, sorted
	output  string   // the lines that are not rounds
	round   time.Duration
}

// measure runs a workload, whose own timings must account for most of the time that passes after start-up.
func measure(line []string, startUp time.Duration) (measurement, error) {
	done, err := execute(line)
	if err != nil {
		return measurement{}, err
	}
	return done.measurement(startUp)
}

func (e execution) measurement(startUp time.Duration) (measurement, error) {
	var results []string
	var rounds []time.Duration
	var total time.Duration
	var output strings.Builder
	for line := range strings.Lines(e.stdout) {
		split := strings.LastIndex(line, " ") + 1
		nanos, err := strconv.ParseInt(strings.TrimSpace(line[split:]), 10, 64)
		if err != nil {
			output.WriteString(line)
			continue
		}
		results, rounds, total = append(results, line[:split]), append(rounds, time.Duration(nanos)), total+time.Duration(nanos)
	}
	if len(rounds) < steadyRounds {
		return measurement{}, fmt.Errorf("there are %d rounds, and %d are needed", len(rounds), steadyRounds)
	}
	if total < e.took*4/5-startUp {
		return measurement{}, fmt.Errorf("the rounds add up to %v, but %v passed", total, e.took)
	}
	slices.Sort(results)
	return measurement{e, slices.Compact(results), output.String(), median(rounds[len(rounds)-steadyRounds:])}, nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func millis(d time.Duration) float64 { return d.Seconds() * 1000 }

func geometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}
