package explore

import (
	"bytes"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"zrepl/internal/recorded"
	"zrepl/internal/session"
	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// maxOutput is how many bytes a run may print before it is cut short.
const maxOutput = 4 << 20

// worker runs the program, on one goroutine.
type worker struct {
	subject  *Subject
	program  *session.Program
	maxSteps int64
	stopped  *atomic.Bool

	conductor Conductor
	reverser  reverser
	audience  rt.Observer
	out       bytes.Buffer
	cutShort  []unfinished
	masked    map[string]string
}

// unfinished is a fiber that was ready when the run ended.
type unfinished struct {
	id identity
	readiness
}

// result is what became of one run.
type result struct {
	key      key
	stdout   string
	outcome  session.Outcome
	schedule Schedule
	// interruptedAt is where the main fiber was when it was interrupted from outside.
	interruptedAt ir.Origin
	steps, events int64
	epochs        int
	contested     bool
}

func (r *result) cost() int64 { return runOverhead + max(r.steps, r.events/eventsPerStep) }

// key is what makes an outcome a different one.
type key struct {
	end         End
	status      int
	interrupted bool
	stdout      string
}

// run follows a schedule, or else override. The conductor keeps the trace.
func (w *worker) run(schedule Schedule, override func(*rt.Ready, int) int) result {
	c := &w.conductor
	c.prepare(schedule)
	c.Override = override
	w.out.Reset()
	options := w.subject.Options(c, &w.out, io.Discard)
	options.MaxSteps = w.maxSteps
	options.Until, options.Observer = w.mustStop, w.audience
	s := w.subject.Start(w.program, options)
	defer s.Close()
	outcome := s.Wait()
	r := result{outcome: outcome, schedule: schedule, contested: c.contested, events: s.Scheduler().Events()}
	r.stdout, r.steps, r.epochs = w.out.String(), max(s.Scheduler().Steps(), int64(c.count)), c.epochs
	r.schedule.switches = slices.Clone(c.taken)
	r.key = key{end: endOf(r.outcome), status: r.outcome.Status, interrupted: c.interruptedAt != none}
	if r.key.end != Cut {
		r.key.stdout = w.mask(r.stdout)
	}
	if r.key.interrupted {
		r.interruptedAt, _ = c.thread.Sites.Origin(c.interruptedAt)
	}
	w.noteEnd(r.outcome.End, s.Scheduler().Ready())
	return r
}

func (w *worker) mustStop() bool { return w.stopped.Load() || w.out.Len() > maxOutput }

func (w *worker) spanOf(site rt.Site) source.Span {
	origin, _ := w.conductor.thread.Sites.Origin(site)
	return origin.Span
}

// noteEnd records that the last step ends the process, and so could keep other fibers from theirs.
func (w *worker) noteEnd(end session.End, ready *rt.Ready) {
	c := &w.conductor
	w.cutShort = w.cutShort[:0]
	if !c.isRecording() || end == session.Cut || end == session.Hang {
		return
	}
	c.endAll()
	for i := range ready.Len() {
		if f := c.fiberOf(ready.At(i)); f != c.current {
			cut := extend(&w.cutShort)
			cut.id = f.id
			c.noteReadiness(&cut.readiness, f)
		}
	}
}

func endOf(outcome session.Outcome) End {
	switch {
	case outcome.End == session.Hang:
		return Hang
	case outcome.End == session.Cut:
		return Cut
	case outcome.Status == session.StatusSuccess:
		return Success
	}
	return Failure
}

var fiberNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(fibers: |#N, )#\d+|<fiber \d+>`) })

// mask hides the fiber numbers and timestamps in some output.
func (w *worker) mask(stdout string) string {
	const maxRemembered = 1000
	varies := func(mark string) bool { return strings.Contains(stdout, mark) }
	if !varies("fiber") && !varies("Runtime(") && !varies("timestamp=") && !varies("ZScheduler-") && !varies("zio-default-") {
		return stdout
	}
	masked, known := w.masked[stdout]
	if known {
		return masked
	}
	for next := recorded.Mask(stdout); next != masked; {
		masked, next = next, fiberNumber().ReplaceAllString(next, "$1#N")
	}
	if len(w.masked) < maxRemembered && len(stdout) < 1<<14 {
		w.masked[stdout] = masked
	}
	return masked
}

// crew is the workers of a search. All but the first are hired when there turns out to be enough to do.
type crew struct {
	workers []*worker
	size    int
}

func (c *crew) hire(program *session.Program, like *worker) {
	c.workers = append(c.workers, &worker{
		subject: like.subject, program: program, maxSteps: like.maxSteps, stopped: like.stopped,
		reverser: reverser{catalogue: catalogue{}}, masked: map[string]string{},
	})
}

// each does a job for every index below count, on as many workers as there are.
func (c *crew) each(count int, job func(w *worker, index int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	work := func(w *worker) {
		if w.program == nil {
			w.program, _ = session.Load(w.subject.Files, w.subject.Load) // The first worker has loaded the same.
		}
		for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
			job(w, index)
		}
	}
	for _, w := range c.workers[1:min(len(c.workers), max(count, 1))] {
		group.Go(func() { work(w) })
	}
	work(c.workers[0])
	group.Wait()
}
