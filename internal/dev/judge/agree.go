package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"zrepl/internal/dev/judge/sketch"
)

// series says which random programs to make, and how often ZIO runs each.
type series struct {
	seed, programs uint64
	fibers         uint
	runs           int
}

func seriesFlags(command *cobra.Command, programs uint64) *series {
	s, flags := new(series), command.Flags()
	flags.Uint64Var(&s.seed, "seed", 1, "which series of programs to make")
	flags.Uint64Var(&s.programs, "programs", programs, "how many programs to make")
	flags.UintVar(&s.fibers, "fibers", 4, "the most fibers that a program may start")
	flags.IntVar(&s.runs, "runs", 300, "how many times to run each program on ZIO")
	return s
}

func (s *series) term(index uint64) sketch.Term { return sketch.Random(s.seed, index, s.fibers) }

// hearing is one run of the differential test.
type hearing struct {
	*series
	stage *stage

	mutex                                       sync.Mutex
	heard, disagreements, undecided, incomplete int
	leftOut, shown, listed                      int
	// kept holds the smallest form of each disagreement, and each program that was named.
	kept []precedent
}

func (j *judge) agreeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "agree [TERM...]",
		Short: "Check that zrepl lists every outcome that ZIO shows, for random programs",
		Long: `Check that zrepl lists every outcome that ZIO shows, for random programs or for those that are named.
A term is the names of a program's forms, in prefix order, such as "race sleep1 masked never".`,
	}
	h := &hearing{series: seriesFlags(command, 2000)}
	keep := command.Flags().Bool("keep", false, "add the shrunk disagreements, and the programs that are named, to "+precedentsFile)
	command.RunE = func(_ *cobra.Command, named []string) (err error) {
		if h.stage, err = j.openStage(); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, h.stage.close()) }()
		if len(named) > 0 {
			err = h.hearNamed(named)
		} else {
			err = h.hearRandom()
		}
		if err == nil && *keep {
			err = addPrecedents(filepath.Join(home, precedentsFile), h.kept)
		}
		if err != nil {
			return err
		}
		return h.conclude()
	}
	return command
}

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show TERM",
		Short: "Print a program of `agree` in full",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, names []string) error {
			term, err := sketch.Parse(strings.Join(names, " "))
			if err == nil {
				fmt.Print(term.Source())
			}
			return err
		},
	}
}

func (h *hearing) hearNamed(named []string) error {
	for _, text := range named {
		term, err := sketch.Parse(text)
		if err != nil {
			return err
		}
		v, err := h.hear(term)
		if err != nil {
			return err
		}
		h.keep(v)
	}
	return nil
}

func (h *hearing) hearRandom() error {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(runtime.GOMAXPROCS(0) + 1) // One is mostly waiting for the JVM.
	for index := uint64(0); index < h.programs && failed.Err() == nil; index++ {
		group.Go(func() error {
			v, err := h.hear(h.term(index))
			if err == nil && v.disagrees() {
				v, err = h.shrink(v)
			}
			if err == nil && !v.agrees() {
				h.keep(v)
			}
			return err
		})
	}
	return group.Wait()
}

// hear tries a program on both sides, and counts it.
func (h *hearing) hear(term sketch.Term) (verdict, error) {
	shown, leftOut, err := h.stage.run(term, h.runs)
	if err != nil {
		return verdict{}, err
	}
	v, err := shown.try()
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.leftOut += leftOut
	h.shown += len(v.outcomes)
	h.listed += len(v.listed)
	if v.disagrees() {
		h.disagreements++
	} else if !v.agrees() {
		h.undecided++
	}
	if !v.complete {
		h.incomplete++
	}
	if h.heard++; h.heard%250 == 0 {
		fmt.Fprintf(os.Stderr, "%d programs so far\n", h.heard)
	}
	return v, err
}

// keep takes note of a program that is new, and reports it unless the two sides agree.
func (h *hearing) keep(v verdict) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if slices.ContainsFunc(h.kept, v.isOfSameTerm) {
		return
	}
	if h.kept = append(h.kept, v.precedent); !v.agrees() {
		fmt.Println(v)
	}
}

// shrink simplifies a program for as long as the two sides still disagree about it.
func (h *hearing) shrink(v verdict) (verdict, error) {
	for term := range v.term.Simpler() {
		shown, _, err := h.stage.run(term, h.runs)
		if err != nil {
			return v, err
		}
		simpler, err := shown.search(firstBudget)
		if err != nil {
			return v, err
		}
		if simpler.disagrees() {
			return h.shrink(simpler)
		}
	}
	return v, nil
}

func (h *hearing) conclude() error {
	fmt.Printf("%d programs, %d runs on ZIO, of which %d lost a signal and were left out\n", h.heard, h.heard*h.runs, h.leftOut)
	fmt.Printf("ZIO showed %d outcomes and zrepl listed %d; %d searches were not complete\n", h.shown, h.listed, h.incomplete)
	if h.disagreements+h.undecided > 0 {
		return fmt.Errorf("%d disagreements, and %d programs that are too large to decide", h.disagreements, h.undecided)
	}
	fmt.Println("no disagreement")
	return nil
}

func addPrecedents(file string, added []precedent) error {
	precedents, err := readPrecedents(file)
	if err != nil {
		return err
	}
	for _, p := range added {
		precedents = append(slices.DeleteFunc(precedents, p.isOfSameTerm), p)
	}
	return writePrecedents(file, precedents)
}
