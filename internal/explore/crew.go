package explore

import (
	"sync"

	"zrepl/internal/session"
)

// crew is the workers of a search. All but the first are hired when there turns out to be enough to do.
type crew struct {
	workers []*worker
	size    int
}

func (c *crew) hire(program *session.Program, like *worker) {
	c.workers = append(c.workers, &worker{
		subject: like.subject, program: program, maxSteps: like.maxSteps, slack: like.slack, stopped: like.stopped,
		reverser: reverser{catalogue: catalogue{}}, masks: masks{},
	})
}

// each does a job for every index below count, on as many workers as there are.
func (c *crew) each(count int, job func(w *worker, index int)) {
	workers := c.workers[:min(len(c.workers), max(count, 1))]
	var mutex sync.Mutex
	dealt := 0
	// Neighbouring runs have the most in common, so they are dealt in stretches, which shrink to even out the end.
	deal := func() (from, to int) {
		mutex.Lock()
		defer mutex.Unlock()
		from, dealt = dealt, min(dealt+(count-dealt)/(2*len(workers))+1, count)
		return from, dealt
	}
	work := func(w *worker) {
		defer w.leftovers.Discard()
		if w.program == nil {
			w.program, _ = session.Load(w.subject.Files, w.subject.Load) // The first worker has loaded the same.
		}
		for from, to := deal(); from < to; from, to = deal() {
			for index := from; index < to; index++ {
				job(w, index)
			}
		}
	}
	var group sync.WaitGroup
	for _, w := range workers[1:] {
		group.Go(func() { work(w) })
	}
	work(workers[0])
	group.Wait()
}
