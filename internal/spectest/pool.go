package spectest

import (
	"slices"
	"sync"
	"sync/atomic"

	"zrepl/internal/explore"
	"zrepl/internal/session"
)

// worker is one loading of the program, which only one goroutine may run at a time.
type worker struct {
	program *session.Program
	subject atomic.Pointer[explore.Subject] // that it is running, or nil
}

// pool shares jobs among workers. They have one memory limit between them.
type pool struct {
	workers []*worker
	idle    chan *worker
	load    func() *session.Program
	// Jobs hold turn for reading, or for writing when they must have the memory to themselves.
	turn        sync.RWMutex
	exhaustions atomic.Int64
}

func newPool(loaded *session.Program, size int, load func() *session.Program) *pool {
	p := &pool{idle: make(chan *worker, size), load: load}
	for range size {
		w := &worker{program: loaded}
		p.workers, loaded = append(p.workers, w), nil
		p.idle <- w
	}
	return p
}

// submit does a job once a worker is free. If memory runs out meanwhile, that may be another job's doing, so it is done again alone.
func submit[T any](p *pool, job func(*worker) T) <-chan T {
	done := make(chan T, 1)
	go func() {
		w := <-p.idle
		defer func() { p.idle <- w }()
		if w.program == nil {
			w.program = p.load()
		}
		attempt := func(lock sync.Locker) (result T, wasExhausted bool) {
			lock.Lock()
			defer lock.Unlock()
			defer w.subject.Store(nil)
			before := p.exhaustions.Load()
			return job(w), p.exhaustions.Load() != before
		}
		result, wasExhausted := attempt(p.turn.RLocker())
		if wasExhausted && len(p.workers) > 1 {
			result, _ = attempt(&p.turn)
		}
		done <- result
	}()
	return done
}

func (p *pool) exhaust() (pending func() bool) {
	p.exhaustions.Add(1)
	var stopping []func() bool
	for _, w := range p.workers {
		if subject := w.subject.Load(); subject != nil && subject.Session() != nil {
			run := subject.Session()
			isPending := run.Exhaust()
			stopping = append(stopping, func() bool { return isPending() && w.subject.Load() == subject && subject.Session() == run })
		}
	}
	return func() bool {
		return slices.ContainsFunc(stopping, func(isPending func() bool) bool { return isPending() })
	}
}
