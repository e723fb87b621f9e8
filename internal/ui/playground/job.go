// Package playground serves the requests of the browser's page. It is plain Go: wasm/ connects it to a worker,
// site/ is the page, and build/ puts them together.
package playground

import (
	"context"
	"io"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"zrepl/internal/explore"
	"zrepl/internal/memory"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/internal/teach/course"
	"zrepl/internal/timeline"
	"zrepl/lang/check"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

const (
	// WebAssembly has one thread and no preemption, so a busy job must pause to hear from the page.
	pauseEvery = 50 * time.Millisecond
	// maxMemory leaves the collector room within the 4 GB that WebAssembly can address.
	maxMemory = course.MaxMemory
)

// Job is one request. Interrupt and Input may be called from any goroutine.
type Job struct {
	// Pause returns once the page's messages have had their turn.
	Pause func()

	request Request
	own     *source.File // the editor's text
	subject *explore.Subject
	attempt *course.Attempt // if there is an exercise
	console *console

	context     context.Context
	cancel      func()
	interrupted atomic.Bool
	pausedAt    time.Time
}

// NewJob returns a job whose replies go to send, one at a time. Jobs that follow each other share a cache.
func NewJob(request Request, cache *check.Cache, send func(Reply)) *Job {
	j := &Job{Pause: runtime.Gosched, request: request, own: source.NewFile("program.z", request.Text), console: &console{send: send}}
	j.context, j.cancel = context.WithCancel(context.Background())
	j.subject = &explore.Subject{Files: []*source.File{j.own}, MaxMemory: maxMemory}
	if exercise := request.Exercise; exercise != nil {
		j.own.Name = "your file" // as reports call it beside those of the check
		j.attempt = exercise.Attempt(j.own)
		j.subject, j.attempt.Attend = j.attempt.Subject, func() { j.pauseIfDue() }
	}
	j.subject.Load.Cache = cache
	return j
}

// Do carries out the request. Its last reply has an End.
func (j *Job) Do() {
	defer j.cancel()
	j.pausedAt = time.Now()
	action := map[Action]func() Reply{
		Run: j.run, Trace: j.trace, Explore: j.explore, Judge: j.judge, Lint: j.lint, Complete: j.complete, Describe: j.describe,
	}[j.request.Action]
	j.console.reply(action())
}

// Interrupt is Ctrl-C. It answers the first one at once, since finalizers may take their time.
func (j *Job) Interrupt() {
	if !j.interrupted.Swap(true) {
		j.console.reply(Reply{Progress: "Interrupting… Stop again skips the finalizers."})
	}
	j.cancel()
	// A search stops between two runs, so that it reports no outcome which Stop itself has caused.
	if run, action := j.subject.Session(), j.request.Action; run != nil && (action == Run || action == Trace) {
		run.Interrupt()
	}
}

// Input answers a reply that wants input.
func (j *Job) Input(line string) { j.console.answer(line, nil) }

// EndInput says that no more lines will come.
func (j *Job) EndInput() { j.console.answer("", io.EOF) }

// pauseIfDue lets the page be heard and stops a program that holds too much. It reports whether it was time to.
func (j *Job) pauseIfDue() bool {
	if time.Since(j.pausedAt) < pauseEvery {
		return false
	}
	j.Pause()
	if memory.Exceeds(maxMemory) {
		// The figure may still count what an earlier run held.
		if runtime.GC(); memory.Exceeds(maxMemory) {
			j.subject.Session().Exhaust()
		}
	}
	j.pausedAt = time.Now()
	return true
}

// attend makes a run hear from the page, and tell it what goes on.
func (j *Job) attend(options *session.Options) {
	options.World.Out, options.World.Err = j.stdout(), stream{j.console, roleName(report.Bad)}
	options.Notify = j.notify
	options.Until = func() bool {
		j.pauseIfDue()
		return false
	}
}

func (j *Job) notify(diagnostics ...*source.Diagnostic) {
	if len(diagnostics) > 0 {
		j.console.reply(Reply{Diagnostics: present(j.own, diagnostics)})
	}
}

func (j *Job) ended(outcome session.Outcome) Reply {
	return Reply{End: outcome.End.String(), Status: outcome.Status, Diagnostics: present(j.own, outcome.Diagnostics)}
}

func (j *Job) refused(diagnostics ...*source.Diagnostic) Reply {
	return j.ended(session.Outcome{End: session.Refused, Diagnostics: diagnostics})
}

func (j *Job) stdout() io.Writer { return stream{j.console, ""} }

func (j *Job) run() Reply {
	if reply, isSpec := j.test(); isSpec {
		return reply
	}
	program, diagnostics := session.Load(j.subject.Files, j.subject.Load)
	if program == nil {
		return j.refused(diagnostics...)
	}
	j.notify(diagnostics...)
	outside := &world.World{Input: j.console, Files: &world.Scratch{}, Seed: rand.Int64()}
	options := session.Options{World: outside, Paced: j.request.Paced, AwaitInterrupt: j.request.Paced, MaxMemory: maxMemory}
	j.attend(&options)
	run := j.subject.Start(program, options)
	defer run.Close()
	return j.ended(run.Wait())
}

func (j *Job) trace() Reply {
	recorded, diagnostics := j.record()
	if recorded == nil {
		return j.refused(diagnostics...)
	}
	reply := j.ended(recorded.Outcome)
	reply.Timeline = recorded.HTML(timeline.View{})
	return reply
}

func (j *Job) record() (*timeline.Timeline, []*source.Diagnostic) {
	if j.attempt != nil {
		return j.attempt.Trace(j.request.Replay, j.stdout())
	}
	return timeline.Replay(j.subject, j.request.Replay, j.attend)
}
