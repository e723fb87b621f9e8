package main

import (
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"zrepl/internal/dev/judge/sketch"
	"zrepl/internal/dev/judge/stage"
)

// series is some random programs, and what ZIO makes of them.
type series struct {
	sketch.Series
	programs  uint64
	runs      int
	storeFile string

	stage         stage.Stage
	made, leftOut atomic.Int64 // runs

	storeMutex sync.Mutex
	known      map[string]precedent
	store      io.Writer
}

func seriesFlags(command *cobra.Command, programs uint64) *series {
	s, flags := new(series), command.Flags()
	flags.Uint64Var(&s.Seed, "seed", 1, "which series of programs to make")
	flags.Uint64Var(&s.programs, "programs", programs, "how many programs to make")
	flags.IntVar(&s.Size, "size", 9, "the most random forms that a program may have")
	flags.UintVar(&s.Fibers, "fibers", 4, "the most fibers that a program may start")
	flags.BoolVar(&s.Streams, "streams", false, "make programs about the concurrent operators of streams, and pools")
	flags.IntVar(&s.runs, "runs", 300, "how many times to run each program on ZIO")
	flags.StringVar(&s.storeFile, "store", "", "keep ZIO's outcomes in this `file`, and do not run again the programs that it has")
	return s
}

// with opens the store for the time of a use, and then ends the JVM.
func (s *series) with(java string, use func() error) (err error) {
	s.stage.Java, s.known, s.store = java, map[string]precedent{}, io.Discard
	defer func() { err = errors.Join(err, s.stage.Close()) }()
	if s.storeFile == "" {
		return use()
	}
	file, err := os.OpenFile(s.storeFile, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return err
	}
	stored, err := readPrecedents(s.storeFile)
	if err == nil {
		for _, p := range stored {
			s.known[p.term.String()] = p
		}
		s.store = file
		err = use()
	}
	return errors.Join(err, file.Close())
}

// recall returns the outcomes that ZIO has shown for a term, and runs it only if there are none yet.
func (s *series) recall(term sketch.Term) (precedent, error) {
	s.storeMutex.Lock()
	defer s.storeMutex.Unlock()
	if shown, ok := s.known[term.String()]; ok {
		return shown, nil
	}
	shown, err := s.run(term, s.runs)
	if err == nil {
		s.known[term.String()] = shown
		_, err = io.WriteString(s.store, shown.String())
	}
	return shown, err
}

func (s *series) run(term sketch.Term, runs int) (precedent, error) {
	outcomes, leftOut, err := s.stage.Run(term, runs)
	s.made.Add(int64(runs))
	s.leftOut.Add(int64(leftOut))
	return precedent{term, outcomes}, err
}
