package explain

// counterpart is the kind of call that would end a wait for a promise, a queue or the like. Nobody owns those, so who
// would have made the call can only be read from the source. Where that leaves a doubt, the report names nobody.
type counterpart struct {
	operators []string
	deed      string
	// caller is set if the call may have been made already, without ending this wait. It names a fiber that makes it.
	caller        string
	verdict, hint string
}

var (
	completing = counterpart{
		operators: []string{"succeed", "fail", "failCause", "die", "done", "complete", "completeWith", "interrupt", "intoPromise"},
		deed:      "complete it",
		verdict:   "a promise is never completed",
		hint:      "some fiber must complete the promise on every path. `zrepl trace` shows how each fiber ended, and whether it ever started.",
	}
	countingDown = counterpart{
		operators: []string{"countDown"},
		deed:      "count it down",
		caller:    "a fiber that counts it down",
		verdict:   "a latch never opens",
		hint:      "`countDown` must run as many times as the latch was made with.",
	}
	offering = counterpart{
		operators: []string{"offer", "offerAll"},
		deed:      "add an item",
		caller:    "a producer",
		verdict:   "nothing is added to an empty queue",
		hint:      "each `take` needs an item of its own. A producer that is done can call `shutdown`, which interrupts those that wait.",
	}
	publishing = counterpart{
		operators: []string{"publish", "publishAll", "offer", "offerAll"},
		deed:      "publish one",
		caller:    "a publisher",
		verdict:   "nothing more is published to a subscriber",
		hint:      "each `take` needs an item of its own. A publisher that is done can call `shutdown`, which interrupts those that wait.",
	}
	taking = counterpart{
		operators: []string{"take", "takeAll", "takeUpTo", "takeN", "takeBetween", "poll"},
		deed:      "make room",
		caller:    "a consumer",
		verdict:   "nothing is taken from a full queue",
		hint:      "a consumer must go on taking for as long as items are offered. A `sliding` or `dropping` queue never makes a producer wait.",
	}
	reading = counterpart{
		deed:    "make room",
		verdict: "a subscriber takes nothing from a full hub",
		hint:    "a bounded hub waits for its slowest subscriber. Close the scope of a subscription that is done, or use a `sliding` or `dropping` hub.",
	}
	notifying = counterpart{
		operators: []string{"notify", "notifyAll"},
		deed:      "notify it",
		caller:    "a fiber that notifies",
		verdict:   "a `wait` is never notified",
		hint:      "only a `notify` that comes after the `wait` ends it. Keep the news in a variable, and wait in a loop: `while (!ready) lock.wait()`.",
	}
	shuttingDown = counterpart{
		operators: []string{"shutdown"},
		deed:      "shut it down",
		verdict:   "a queue is never shut down",
		hint:      "call `shutdown` when the queue's work is done.",
	}
)
