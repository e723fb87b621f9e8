package step

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"zrepl/internal/explore"
	"zrepl/internal/explore/replay"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Prompt asks for a command.
const Prompt = "step> "

// Config sets up a Stepper.
type Config struct {
	Subject *explore.Subject
	// Schedule proposes each step, until the user departs from it.
	Schedule replay.Schedule
	Out      io.Writer
	Palette  report.Palette
}

// Stepper carries out a user's commands on a program.
type Stepper struct {
	Config
	program *session.Program
	run     *run
	history []move
	stop    atomic.Bool
	left    bool
}

// New loads a program. The Stepper is nil if any diagnostic is an error.
func New(config Config) (*Stepper, []*source.Diagnostic) {
	program, diagnostics := session.Load(config.Subject.Files, config.Subject.Load)
	if program == nil {
		return nil, diagnostics
	}
	return &Stepper{Config: config, program: program}, diagnostics
}

// Pause ends the command that is running, if any. Any goroutine may call it.
func (s *Stepper) Pause() { s.stop.Store(true) }

// Lines is where commands come from. Between End and Begin, the input is the program's.
type Lines interface {
	Begin()
	End()
	// Next returns io.EOF at the end. Any other error discards the line.
	Next(prompt, indent string) (string, error)
}

// Read carries out commands until their end or `q`.
func (s *Stepper) Read(lines Lines) {
	s.printf("You are the scheduler. Enter runs the fiber at ▸, and N runs fiber N; ? for help.\n")
	s.rewind(nil)
	defer func() { s.run.Close() }()
	for s.show(); !s.left; {
		lines.Begin()
		text, err := lines.Next(Prompt, "")
		if lines.End(); errors.Is(err, io.EOF) {
			return
		}
		if s.stop.Store(false); err == nil {
			err = s.enter(text)
			s.complain(err)
		}
	}
}

func (s *Stepper) complain(err error) {
	if err != nil {
		s.printf("%s\n", s.Palette.Paint(report.Doubtful, report.Inert(err.Error())))
	}
}

// rewind starts the program afresh, runs up to its first line, and makes some moves again in silence.
func (s *Stepper) rewind(history []move) {
	if s.run != nil {
		s.run.Close()
	}
	r := startRun(s.Subject, s.program, s.Schedule, new(atomic.Bool))
	r.proceed(nil, func() bool { return r.main.NextSite() != 0 || r.narrator.count > 0 || r.ready().Len() != 1 })
	r.narrator.outputOnly = true
	for _, m := range history {
		r.make(m)
		r.narrator.take()
	}
	r.narrator.outputOnly = false
	s.run, s.history, r.stop = r, history, &s.stop
}

type command struct {
	name, argument, help string
	// moves is set if it needs a program that has not ended.
	moves bool
	run   func(s *Stepper, f *rt.Fiber) error
}

func commands() []command {
	return []command{
		{"next", "[N]", "run the fiber at ▸, or fiber N, to its next line or event; also just Enter, or N", true, (*Stepper).next},
		{"step", "[N]", "run it to the next point at which another fiber can come in", true, (*Stepper).step},
		{"late", "[N]", "run it for a step that began just before its interrupt came", true, (*Stepper).late},
		{"pass", "N", "pass on to fiber N the interrupt that its parent has for several children", true, (*Stepper).pass},
		{"interrupt", "[N]", "interrupt fiber N, or the main fiber as Ctrl-C would", true, (*Stepper).interrupt},
		{"time", "", "move the clock to the next timer", true, (*Stepper).advanceClock},
		{"continue", "", "run to the end; Ctrl-C pauses", true, (*Stepper).finish},
		{"back", "", "undo the last command", false, (*Stepper).back},
		{"restart", "", "undo them all", false, (*Stepper).restart},
		{"help", "", "list the commands; also ?", false, (*Stepper).help},
		{"quit", "", "leave; also Ctrl-D", false, (*Stepper).quit},
	}
}

// enter carries out one line: a command or the start of one, a fiber's number, or both.
func (s *Stepper) enter(text string) error {
	text = strings.TrimPrefix(strings.TrimSpace(text), ":")
	word := strings.TrimRight(text, "0123456789")
	argument := text[len(word):]
	if word = strings.ToLower(strings.TrimSpace(word)); word == "?" {
		word = "help"
	}
	all := commands()
	at := slices.IndexFunc(all, func(c command) bool { return strings.HasPrefix(c.name, word) })
	switch {
	case at < 0:
		return fmt.Errorf("there is no command `%s`; ? lists them", word)
	case argument != "" && all[at].argument == "":
		return fmt.Errorf("`%s` takes no number", all[at].name)
	case all[at].moves && s.run.isEnded():
		return errors.New("the program has ended; `b` goes back, `r` restarts and `q` quits")
	case argument == "":
		return all[at].run(s, nil)
	}
	number, _ := strconv.ParseInt(argument, 10, 32) // One that is too large is nobody's either.
	f := s.run.fiber(int32(number))
	if f == nil {
		return fmt.Errorf("no fiber %s is alive", argument)
	}
	return all[at].run(s, f)
}

func (s *Stepper) record(m move) error {
	if m.kind != takeSteps || m.steps > 0 {
		s.history = append(s.history, m)
	}
	s.show()
	return nil
}

// runFiber lets a fiber, or else the proposed one, make a move. If none is ready, it moves the clock.
func (s *Stepper) runFiber(f *rt.Fiber, proceed func(f *rt.Fiber) move) error {
	switch {
	case f != nil && s.run.indexOf(f) < 0:
		return fmt.Errorf("%s is waiting, and cannot run; `i %d` interrupts it", name(f), f.ID().Number)
	case f != nil:
		return s.record(proceed(f))
	case s.run.proposed() != nil:
		return s.record(proceed(s.run.proposed()))
	}
	return s.advanceClock(nil)
}

func (s *Stepper) next(chosen *rt.Fiber) error {
	return s.runFiber(chosen, func(f *rt.Fiber) move { return s.run.stride(f, chosen == nil) })
}

func (s *Stepper) step(chosen *rt.Fiber) error {
	return s.runFiber(chosen, func(f *rt.Fiber) move { return s.run.proceed(f, func() bool { return true }) })
}

func (s *Stepper) late(chosen *rt.Fiber) error {
	f := cmp.Or(chosen, s.run.proposed())
	if f == nil || !f.MayBeLate() {
		return errors.New("that is for a fiber that was sent an interrupt while it was ready for a step")
	}
	s.run.variant = new(rt.Late)
	return s.step(f)
}

func (s *Stepper) pass(recipient *rt.Fiber) error {
	for sender := range s.run.Scheduler().Fibers() {
		if at := slices.Index(sender.Recipients(), recipient); at >= 0 {
			s.run.variant = &at
			return s.step(sender)
		}
	}
	return errors.New("name a fiber that another has yet to signal")
}

func (s *Stepper) interrupt(f *rt.Fiber) error {
	m := move{kind: interrupt, fiber: rt.MainFiber}
	if f != nil {
		m.fiber = f.ID().Number
	}
	s.run.make(m)
	return s.record(m)
}

var errHangs = errors.New("the program hangs; `i N` interrupts a fiber, and `b` goes back")

func (s *Stepper) advanceClock(*rt.Fiber) error {
	if s.run.outcome != nil {
		return errHangs
	}
	if _, sleeps := s.run.Scheduler().NextDeadline(); !sleeps {
		return errors.New("no fiber is sleeping")
	}
	m := move{kind: advanceClock}
	s.run.make(m)
	return s.record(m)
}

// maxContinue is how many steps `continue` takes before it pauses by itself.
const maxContinue = 5_000_000

func (s *Stepper) finish(*rt.Fiber) error {
	r := s.run
	if r.outcome != nil {
		return errHangs
	}
	limit := replay.Effort(r.Scheduler()) + maxContinue
	r.narrator.outputOnly = true
	m := r.proceed(nil, func() bool { return replay.Effort(r.Scheduler()) >= limit })
	if r.narrator.outputOnly = false; r.outcome == nil {
		r.narrator.tell(report.Doubtful, "paused, with the program still going")
	}
	return s.record(m)
}

func (s *Stepper) back(*rt.Fiber) error {
	if len(s.history) == 0 {
		return errors.New("this is the start")
	}
	s.rewind(s.history[:len(s.history)-1])
	s.show()
	return nil
}

func (s *Stepper) restart(*rt.Fiber) error {
	s.rewind(nil)
	s.show()
	return nil
}

func (s *Stepper) help(*rt.Fiber) error {
	for _, c := range commands() {
		s.printf("%s%s\n", s.Palette.Paint(report.Accent, fmt.Sprintf("%-15s", c.name+" "+c.argument)), c.help)
	}
	s.printf("\nThe first letter is enough. » marks where a fiber is in its line, and ┃ what the program prints.\n")
	return nil
}

func (s *Stepper) quit(*rt.Fiber) error {
	s.left = true
	return nil
}
