package explore

import (
	"cmp"
	"slices"

	"zrepl/internal/explain"
	"zrepl/internal/explore/replay"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

const (
	// watchedTurns is how long a livelock is watched, to see which lines it goes through.
	watchedTurns = 20_000
	maxLoopLines = 8
)

// explainLivelock follows a run into its cycle, lets the fibers take turns there, and says where they go.
func explainLivelock(runner *replay.Runner, run *replay.Result) []*source.Diagnostic {
	d, order := &runner.Driver, rt.RandomOrder(0)
	livelock := &source.Diagnostic{
		Message: "the program is in a livelock: its fibers keep running, but no schedule gets them any further",
		Hint:    "look for a loop that polls for something which no fiber is left to do",
	}
	var lines []source.Span
	runner.Run(run.Schedule, func(ready *rt.Ready, choice rt.Choice) rt.Choice {
		if d.Turns < run.Turns {
			return choice
		}
		if d.Turns >= run.Turns+watchedTurns {
			runner.Drop()
		}
		choice = order.Choose(ready)
		f, words := ready.At(choice.Index), explain.Words{Sites: d.Thread().Sites}
		if span := words.Span(f.NextSite()); span.File != nil && len(lines) < maxLoopLines {
			number, _ := span.Position()
			if line := span.File.Line(number); !slices.Contains(lines, line) {
				lines = append(lines, line)
				livelock = livelock.WithNote(span, "%s goes round here", explain.Name(f.ID().Number))
			}
		}
		return choice
	}, nil)
	slices.SortStableFunc(livelock.Notes, func(a, b source.Note) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return []*source.Diagnostic{livelock}
}
