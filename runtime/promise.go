package runtime

// Promise is a result that is set once, and the Blocker of the fibers that wait for it. The zero Promise is empty.
type Promise struct {
	// Site is where it was made, and Maker the fiber that is expected to complete it, if either is known.
	Site  Site
	Maker *FiberID
	// Source is set if the promise only stands for the result of one fiber.
	Source *Fiber
	// IsAlarm is set if it stands for a sleep on a clock that the program moves itself.
	IsAlarm bool

	done    bool
	result  Next
	waiters WaitList
}

// The operations on promises. Those that complete one give whether they were the first.
var (
	// OpPromiseMake gives a new *Promise whose Maker is the operand or, if that is null, the fiber.
	OpPromiseMake = &Op{Perform: func(f *Fiber, maker, _ Value) Next { return Return(Of(f.NewPromise(maker))) }}
	// OpPromiseAwait waits for a *Promise, and goes on with its result.
	OpPromiseAwait = &Op{Perform: func(f *Fiber, promise, _ Value) Next { return promise.Ref().(*Promise).Await(f) }}
	// OpPromiseSucceed completes a *Promise with a value.
	OpPromiseSucceed = &Op{Perform: func(f *Fiber, promise, value Value) Next {
		return Return(Bool(promise.Ref().(*Promise).Complete(f, Return(value))))
	}}
	// OpPromiseCompleteWith completes a *Promise with an effect, which each waiter runs for itself.
	OpPromiseCompleteWith = &Op{Perform: func(f *Fiber, promise, effect Value) Next {
		return Return(Bool(promise.Ref().(*Promise).Complete(f, Run(f.effectOf(effect)))))
	}}
)

// NewPromise returns an empty promise that is made at f's site, in the name of a *FiberID or, if that is null, of f.
func (f *Fiber) NewPromise(maker Value) *Promise {
	f.scheduler.history.noteMade(f.site)
	return Announce(f, &Promise{Site: f.site, Maker: f.idOr(maker)})
}

// Await makes f go on with the promise's result, once it has one.
func (p *Promise) Await(f *Fiber) Next {
	if p.done {
		return f.pass(p, p.result)
	}
	p.waiters.Add(f)
	return f.Park(p)
}

// Complete sets the result, as f's doing, and wakes the waiters in order. It reports false if there already is one.
func (p *Promise) Complete(f *Fiber, result Next) bool {
	if p.done {
		f.Touch(Read, p)
		return false
	}
	f.Touch(Wrote, p)
	p.done, p.result = true, result
	p.waiters.ResumeAll(result)
	return true
}

// Poll returns the effect that the promise was completed with, or nil. The fiber is the one that asks.
func (p *Promise) Poll(f *Fiber) *Effect {
	f.Touch(Read, p)
	return p.completion()
}

func (p *Promise) completion() *Effect {
	switch {
	case !p.done:
		return nil
	case p.result.effect == nil || p.result.effect == raised:
		return p.result.exit().Effect()
	}
	return p.result.effect
}

// Cancel withdraws a waiter.
func (p *Promise) Cancel(waiter *Fiber) *Effect {
	p.waiters.Remove(waiter)
	return nil
}
