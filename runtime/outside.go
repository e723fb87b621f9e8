package runtime

import (
	"sync"
	"sync/atomic"
)

// outside is the scheduler's door to other goroutines, through which come typed lines and Ctrl-C.
type outside struct {
	expected int
	arrived  chan struct{}

	anyPosted atomic.Bool
	mutex     sync.Mutex
	posted    []func()
}

// Post has the scheduler call action between two turns. Any goroutine may call it.
func (o *outside) Post(action func()) {
	o.mutex.Lock()
	o.posted = append(o.posted, action)
	o.anyPosted.Store(true)
	o.mutex.Unlock()
	select {
	case o.arrived <- struct{}{}:
	default:
	}
}

// Expect declares that a Post is coming. Until done is called, a scheduler with nothing to run waits for it
// and is not stuck, and an unpaced clock does not jump.
func (o *outside) Expect() (done func()) {
	o.expected++
	return sync.OnceFunc(func() { o.expected-- })
}

func (o *outside) runPosted() {
	if !o.anyPosted.Load() {
		return
	}
	o.mutex.Lock()
	actions := o.posted
	o.posted = nil
	o.anyPosted.Store(false)
	o.mutex.Unlock()
	for _, action := range actions {
		action()
	}
}
