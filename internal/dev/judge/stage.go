package main

import (
	"bufio"
	"cmp"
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

// stage is a JVM that runs terms on ZIO. It ends with its input.
type stage struct {
	mutex     sync.Mutex
	process   *exec.Cmd
	questions io.WriteCloser
	answers   *bufio.Reader
}

func (j *judge) openStage() (*stage, error) {
	program := &zio.Program{Name: "Stage", Text: sketch.Stage()}
	if err := cmp.Or(zio.Compile(j.java, program), refusal(program)); err != nil {
		return nil, err
	}
	line := program.Command(zio.Brief(j.java))
	process := exec.Command(line[0], line[1:]...)
	process.Stderr = os.Stderr
	questions, inErr := process.StdinPipe()
	answers, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &stage{process: process, questions: questions, answers: bufio.NewReader(answers)}, process.Start()
}

func (s *stage) close() error { return errors.Join(s.questions.Close(), s.process.Wait()) }

// run returns what ZIO makes of a term, and how many runs it left out because ZIO lost a signal in them.
func (s *stage) run(term sketch.Term, runs int) (shown precedent, leftOut int, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, err := fmt.Fprintln(s.questions, runs, term); err != nil {
		return precedent{}, 0, err
	}
	answer, err := s.answers.ReadString('\f')
	if err != nil {
		return precedent{}, 0, fmt.Errorf("the JVM gave no answer for %q: %w", term, err)
	}
	count, record, _ := strings.Cut(strings.TrimSuffix(answer, "\f"), "\n")
	leftOut, err = strconv.Atoi(count)
	outcomes := recorded.Parse(record)
	slices.SortFunc(outcomes, func(a, b recorded.Outcome) int { return cmp.Compare(a.String(), b.String()) })
	return precedent{term, outcomes}, leftOut, err
}
