// Package stage runs sketches on real ZIO, on threads that are parked at random. One JVM serves all of them.
package stage

import (
	"bufio"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"

	"zrepl/internal/dev/judge/sketch"
	"zrepl/internal/dev/judge/zio"
	"zrepl/internal/recorded"
)

var (
	//go:embed main.scala
	mainText string
	//go:embed run.scala
	runText string
	//go:embed threads.scala
	threadsText string
	//go:embed instrumenter.scala
	instrumenterText string
)

// Stage is a JVM, which starts when it is first needed.
type Stage struct {
	// Java is the command that starts it.
	Java string

	mutex     sync.Mutex
	process   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
}

func (s *Stage) start() error {
	text := strings.Replace(mainText, "  // INTERPRETER\n", sketch.Interpreter(), 1) + runText + threadsText + instrumenterText
	program := &zio.Program{Name: "Stage", Text: text}
	if err := cmp.Or(zio.Compile(s.Java, program), program.Err()); err != nil {
		return err
	}
	line := program.Command(zio.Brief(s.Java))
	process := exec.Command(line[0], line[1:]...)
	process.Stderr = os.Stderr
	questions, inErr := process.StdinPipe()
	answers, outErr := process.StdoutPipe()
	if err := cmp.Or(inErr, outErr, process.Start()); err != nil {
		return err
	}
	s.process, s.questions, s.answers = process, questions, bufio.NewReader(answers)
	return nil
}

// Close ends the JVM, if it was started.
func (s *Stage) Close() error {
	if s.process == nil {
		return nil
	}
	return errors.Join(s.questions.Close(), s.process.Wait())
}

// Run returns the outcomes of some runs of a term, and how many runs it left out because ZIO lost a signal or spun.
func (s *Stage) Run(term sketch.Term, runs int) (outcomes []recorded.Outcome, leftOut int, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.process == nil {
		if err := s.start(); err != nil {
			return nil, 0, err
		}
	}
	if _, err := fmt.Fprintln(s.questions, runs, term); err != nil {
		return nil, 0, err
	}
	answer, err := s.answers.ReadString('\f')
	if err != nil {
		return nil, 0, fmt.Errorf("the JVM gave no answer for %q: %w", term, err)
	}
	count, record, _ := strings.Cut(strings.TrimSuffix(answer, "\f"), "\n")
	leftOut, err = strconv.Atoi(count)
	outcomes = recorded.Parse(record)
	slices.SortFunc(outcomes, func(a, b recorded.Outcome) int { return cmp.Compare(a.String(), b.String()) })
	return outcomes, leftOut, err
}
