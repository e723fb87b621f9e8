package runtime

import (
	"testing"
	"testing/synctest"
	"time"
)

// busy stands for a built-in call that takes a while. The tests run on synctest's clock, so it takes just that long.
func busy(took time.Duration) *Effect {
	return Do(func(f *Fiber) Next {
		time.Sleep(took)
		if synctest.Wait(); f.HasTicked() {
			f.KeepTime()
		}
		return Return(Unit())
	})
}

func times(n int, e *Effect) *Effect {
	if n == 1 {
		return e
	}
	return e.AndThen(times(n-1, e))
}

func forked(e *Effect, then func(child *Fiber) *Effect) *Effect {
	return Do(func(f *Fiber) Next { return Run(then(f.Spawn(e, f))) })
}

func awaiting(child *Fiber) *Effect { return Do(func(f *Fiber) Next { return f.WaitFor(child) }) }

func TestTimeInCallsCountsTowardsTimeouts(t *testing.T) {
	const limit, ms = 50 * time.Millisecond, time.Millisecond
	ticker := times(1000, Sleep(ms))
	for name, c := range map[string]struct {
		effect  *Effect
		expires bool
		within  time.Duration
	}{
		"many calls":         {times(100, busy(26*ms)).Timeout(limit), true, 250 * ms},
		"many short calls":   {times(2000, busy(ms)).Timeout(limit), true, 150 * ms},
		"one long call":      {busy(time.Second).Timeout(limit), true, time.Second},
		"a race with sleep":  {busy(time.Second).Race(Sleep(limit).AndThen(Succeed(Expired()))), true, time.Second},
		"a join":             {forked(busy(time.Second), func(child *Fiber) *Effect { return awaiting(child).Timeout(limit) }), true, time.Second},
		"beside a ticker":    {ticker.Race(times(100, busy(26*ms)).Timeout(limit)), true, 250 * ms},
		"time enough":        {times(3, busy(time.Second)).Timeout(4 * time.Second), false, 3 * time.Second},
		"a moment's hold-up": {busy(20 * ms).AndThen(UnitEffect).Timeout(ms), false, 20 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				began := time.Now()
				exit, err := Execute(c.effect, Config{Paced: true})
				if err != nil {
					t.Fatal(err)
				}
				if expired, took := exit.Result() == Expired(), time.Since(began); expired != c.expires || took > c.within {
					t.Errorf("expired is %t after %v", expired, took)
				}
			})
		})
	}
}

func TestHeadStartShortensNoSleepThatIsTimed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const nap = 300 * time.Millisecond
		var slept time.Duration
		timed := Do(func(f *Fiber) Next {
			began := f.Scheduler().Elapsed()
			f.Then(func(v Value) Next {
				slept = f.Scheduler().Elapsed() - began
				return Return(v)
			})
			return f.Sleep(nap)
		})
		both := forked(busy(time.Second), func(*Fiber) *Effect { return forked(timed, awaiting) })
		if _, err := Execute(both, Config{Paced: true}); err != nil || slept != nap {
			t.Errorf("slept for %v, and the error is %v", slept, err)
		}
	})
}
