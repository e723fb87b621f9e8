package main

import (
	"context"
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

// hearing is one run of the differential test.
type hearing struct {
	*series
	explorer explorer
	shrinks  bool

	mutex                                       sync.Mutex
	heard, disagreements, undecided, incomplete int
	shown, listed                               int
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
	h := &hearing{series: seriesFlags(command, 3000), explorer: builtIn}
	keep := command.Flags().Bool("keep", false, "add the shrunk disagreements, and the programs that are named, to "+precedentsFile)
	command.Flags().BoolVar(&h.shrinks, "shrink", true, "look for a smaller form of each disagreement")
	zrepl := command.Flags().String("zrepl", "", "judge this `command`, and not the zrepl that is built in")
	command.RunE = func(_ *cobra.Command, named []string) error {
		if *zrepl != "" {
			h.explorer = external(*zrepl)
		}
		err := h.with(j.java, func() error {
			if len(named) > 0 {
				return h.hearNamed(named)
			}
			return h.hearRandom()
		})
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
		v, err := h.settle(term)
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
			v, err := h.settle(h.Term(index))
			if err == nil && !v.agrees() {
				h.keep(v)
			}
			return err
		})
	}
	return group.Wait()
}

// settle hears a program, and returns the smallest form of a disagreement.
func (h *hearing) settle(term sketch.Term) (verdict, error) {
	v, err := h.hear(term)
	if err == nil && v.disagrees() && h.shrinks {
		return h.shrink(v)
	}
	return v, err
}

// hear tries a program on both sides, and counts it.
func (h *hearing) hear(term sketch.Term) (verdict, error) {
	shown, err := h.recall(term)
	if err != nil {
		return verdict{}, err
	}
	v, err := shown.try(h.explorer)
	h.mutex.Lock()
	defer h.mutex.Unlock()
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

// shrinkingEffort is how many times more runs a simpler program gets, since what ZIO showed may have been rare.
const shrinkingEffort = 3

// shrink simplifies a program for as long as the two sides still disagree about it.
func (h *hearing) shrink(v verdict) (verdict, error) {
	for term := range v.term.Simpler() {
		shown, err := h.run(term, shrinkingEffort*h.runs)
		if err != nil {
			return v, err
		}
		simpler, err := shown.search(h.explorer, firstBudget)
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
	fmt.Printf("%d programs; %d new runs on ZIO, of which %d lost a signal or spun, and were left out\n", h.heard, h.made.Load(), h.leftOut.Load())
	fmt.Printf("ZIO showed %d outcomes and zrepl listed %d; %d searches were not complete\n", h.shown, h.listed, h.incomplete)
	if h.disagreements+h.undecided > 0 {
		return fmt.Errorf("%d disagreements, and %d programs that are too large to decide", h.disagreements, h.undecided)
	}
	fmt.Println("no disagreement")
	return nil
}
