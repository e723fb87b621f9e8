package session

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/zio/service"
	rt "zrepl/runtime"
)

// SetPaced changes whether sleeps take real time.
func (s *Session) SetPaced(paced bool) {
	s.options.Paced = paced
	s.Scheduler().SetPaced(paced)
}

// SetChooser changes the order in which fibers run. Nil is the default order.
func (s *Session) SetChooser(chooser rt.Chooser) {
	s.options.Chooser = chooser
	s.Scheduler().SetChooser(chooser)
}

// SetObserver changes who hears what fibers do. It may be nil.
func (s *Session) SetObserver(observer rt.Observer) {
	s.options.Observer = observer
	s.Scheduler().SetObserver(observer)
}

// SeedRandom starts the program's random numbers afresh.
func (s *Session) SeedRandom(seed int64) {
	s.compute(func(t *vm.Thread) { service.Reseed(t, seed) })
}
