package repl

import (
	"fmt"
	"strconv"
	"time"

	"zrepl/internal/session"
	rt "zrepl/runtime"
)

func (r *REPL) clock(mode string) error {
	switch mode {
	case "":
	case "real", "instant":
		r.Paced = mode == "real"
		r.Session().SetPaced(r.Paced)
	default:
		return usageError("clock")
	}
	if r.Paced {
		r.println("the clock is real: sleeps take their time")
	} else {
		r.println("the clock is instant: sleeps are skipped")
	}
	scheduler := r.Session().Scheduler()
	if deadline, ok := scheduler.NextDeadline(); ok {
		r.println(fmt.Sprintf("the next timer is due in %v", (deadline - scheduler.LogicalTime()).Round(time.Millisecond)))
	}
	return nil
}

func (r *REPL) seed(argument string) error {
	switch seed, err := strconv.ParseInt(argument, 10, 64); {
	case argument == "":
	case argument == "off":
		r.Chooser = nil
		r.Session().SetChooser(nil)
	case err != nil:
		return usageError("seed")
	default:
		r.Chooser = rt.RandomOrder(uint64(seed))
		r.Session().SetChooser(r.Chooser)
		r.Session().SeedRandom(seed)
	}
	if r.Chooser == nil {
		r.println("fibers run in the default order")
	} else {
		r.println(fmt.Sprintf("fibers run in a random order, from seed %d", r.World.Seed))
	}
	return nil
}

func (r *REPL) reset(string) error {
	r.conclude(r.Session().Leave())
	r.current.Store(session.New(r.Options))
	r.past = past{loaded: r.loaded}
	r.println("the session is empty again")
	return nil
}
