package timeline

import (
	"io"
	"slices"

	"zrepl/internal/explore"
	"zrepl/internal/explore/replay"
	"zrepl/internal/session"
	"zrepl/internal/spectest"
	"zrepl/lang/source"
)

// Replay records the run of a program or of a test that a token stands for or, with no token, the default order. It
// never folds what sets that run apart from the default order. Unless adjust says otherwise, the output is only in the
// timeline. That is nil if the program or the token is refused, and the diagnostics then say why.
func Replay(subject *explore.Subject, token string, adjust func(*session.Options)) (*Timeline, []*source.Diagnostic) {
	plan, err := spectest.NewReplay(subject, token)
	if err != nil {
		return nil, []*source.Diagnostic{source.Errorf(source.Span{}, "%v", err)}
	}
	load := plan.Subject.Load
	load.Cache = subject.Load.Cache
	program, diagnostics := session.Load(subject.Files, load)
	if program == nil {
		return nil, diagnostics
	}
	options := plan.Options(io.Discard, io.Discard)
	adjust(&options)
	t := Record(program, options, subject.Follow)
	if !plan.Schedule.IsDefault() && t.Outcome.End != session.Interrupted && t.hasFolds() {
		usual := plan.Subject.Options(replay.NewDriver(replay.Schedule{}), io.Discard, io.Discard)
		usual.MaxSteps, usual.Until = options.MaxSteps, options.Until
		t.contrast(Record(program, usual, subject.Follow))
	}
	return t, diagnostics
}

// maxContrasts is how many events, and how many lines of output, are kept in view for differing from the usual run.
const maxContrasts = 12

// contrast pins the first events, and the first output, that are not as in another run.
func (t *Timeline) contrast(usual *Timeline) {
	for _, counts := range []func(*entry) bool{
		func(e *entry) bool { return !e.internal && e.needs == nil },
		func(e *entry) bool { return e.mark == printed },
	} {
		own, other := t.entriesThat(counts), usual.entriesThat(counts)
		isSame := func(a, b *entry) bool { return a.lane.number == b.lane.number && a.text == b.text }
		for len(own) > 0 && len(other) > 0 && isSame(own[len(own)-1], other[len(other)-1]) {
			own, other = own[:len(own)-1], other[:len(other)-1]
		}
		left := maxContrasts
		for i, e := range own {
			if left > 0 && (i >= len(other) || !isSame(e, other[i])) {
				e.pinned, left = true, left-1
			}
		}
	}
}

func (t *Timeline) entriesThat(count func(*entry) bool) (entries []*entry) {
	for i := range t.entries {
		if e := &t.entries[i]; count(e) {
			entries = append(entries, e)
		}
	}
	return entries
}

// hasFolds reports whether the smallest drawing, which is the text, would fold anything.
func (t *Timeline) hasFolds() bool {
	rows, _ := t.layOut(View{}, t.fold(View{}), textLimits())
	return slices.ContainsFunc(rows, row.isFold)
}
