package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"zrepl/internal/explore"
	"zrepl/internal/recorded"
	"zrepl/lang/source"
)

// How many steps the search of one program may take at first, and if it has then missed an outcome.
const firstBudget, secondBudget = 300_000, 20_000_000

// explorer searches the schedules of a program.
type explorer func(program string, budget int64) (*explore.Report, error)

func builtIn(program string, budget int64) (*explore.Report, error) {
	subject := &explore.Subject{Files: []*source.File{source.NewFile("sketch.z", program)}}
	report, diagnostics := explore.Explore(context.Background(), subject, explore.Options{Budget: budget, Slack: explore.DefaultSlack})
	if report == nil {
		return nil, fmt.Errorf("%v", diagnostics)
	}
	return report, nil
}

// external returns the explorer of another build of zrepl, which gets some more environment variables.
func external(zrepl string, variables ...string) explorer {
	return func(program string, budget int64) (*explore.Report, error) {
		report := new(explore.Report)
		return report, withFolder(func(folder string) error {
			file := filepath.Join(folder, "sketch.z")
			if err := os.WriteFile(file, []byte(program), 0o600); err != nil {
				return err
			}
			command := exec.Command(zrepl, "explore", "--json", "--budget", strconv.FormatInt(budget, 10), file)
			command.Env, command.Stderr = append(os.Environ(), variables...), os.Stderr
			// The status is 1 if an outcome is a hang, so only the report tells whether the search worked.
			stdout, status := command.Output()
			if err := json.Unmarshal(stdout, report); err != nil {
				return errors.Join(status, err)
			}
			return nil
		})
	}
}

// verdict sets what zrepl lists for a program beside a precedent.
type verdict struct {
	precedent
	listed   []recorded.Outcome // by zrepl
	missed   []recorded.Outcome // shown by ZIO, and not listed
	complete bool
}

func (p precedent) try(e explorer) (verdict, error) {
	v, err := p.search(e, firstBudget)
	if err != nil || v.complete || v.agrees() {
		return v, err
	}
	return p.search(e, secondBudget)
}

func (p precedent) search(e explorer, budget int64) (verdict, error) {
	report, err := e(p.term.Source(), budget)
	if err != nil {
		return verdict{}, fmt.Errorf("zrepl cannot search %q: %w", p.term, err)
	}
	v := verdict{precedent: p, complete: report.Complete}
	for _, found := range report.Outcomes {
		v.listed = append(v.listed, recorded.Of(found.Status, found.End == explore.Hang, strings.TrimSuffix(found.Stdout, "\n")))
	}
	v.missed = slices.DeleteFunc(slices.Clone(p.outcomes), func(o recorded.Outcome) bool { return slices.Contains(v.listed, o) })
	return v, nil
}

func (v verdict) agrees() bool { return len(v.missed) == 0 }

// disagrees reports whether no schedule at all gives some outcome. A verdict may neither agree nor disagree.
func (v verdict) disagrees() bool { return v.complete && !v.agrees() }

func (v verdict) String() string {
	search := "zrepl lists only"
	if !v.complete {
		search = "zrepl's search, which is not complete, lists"
	}
	return fmt.Sprintf("%v\n%s\nZIO shows\n%s%s\n%s", v.term, v.term.Expression(), listed(v.missed), search, listed(v.listed))
}
