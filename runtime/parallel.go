package runtime

import "math"

// Values is a list of values, as an operand or a result.
type Values struct{ Items []Value }

// Parallel is the Blocker of a fiber that waits until all its branches have succeeded, or one has failed.
// The branches are daemons, and the caller stays masked except while it waits.
type Parallel struct {
	Branches []*Fiber

	items   []Value
	fn      Value
	each    func(f *Fiber, fn, item Value) Next
	results []Value // nil unless they are wanted

	heir     *Fiber
	bindings *Bindings // that the caller had
	caller   *Fiber    // set while it waits

	width   int32 // how many branches there are to be
	taken   int32 // how many items have been given to a branch
	running int32
	handled int32 // how many branches have been told to stop, and after that how many have been awaited

	// zips is set for the two sides of ZipWithPar, whose results fn combines.
	zips          bool
	first         uint8 // which of those sides ended first
	interruptible bool  // the status that the caller had
	failed        bool
	reason        Reason // for stopping the branches
}

// The operations that run the effect that a function makes of each item of a *Values, on as many fibers as
// Parallelism allows. After a failure or an interrupt they stop all those fibers, and wait for them.
var (
	// OpForeachPar gives the results, in order, as a *Values.
	OpForeachPar = foreachInParallel(true)
	// OpForeachParDiscard gives unit.
	OpForeachParDiscard = foreachInParallel(false)
)

func foreachInParallel(collects bool) *Op {
	return &Op{Perform: func(f *Fiber, items, fn Value) Next {
		p := &Parallel{items: items.Ref().(*Values).Items, fn: fn, each: (*Fiber).Continue}
		if collects {
			p.collect(f)
		}
		return f.foreachPar(p, f.parallelism())
	}}
}

func (f *Fiber) parallelism() int {
	if limit := f.Get(Parallelism); !limit.IsNull() {
		return limit.Int()
	}
	return math.MaxInt
}

// collect has f give the results as a *Values in place of unit.
func (p *Parallel) collect(f *Fiber) {
	p.results = make([]Value, len(p.items))
	f.Push(replaceValue, Of(&Values{p.results}))
}

func (f *Fiber) foreachPar(p *Parallel, limit int) Next {
	if branches := min(limit, len(p.items)); branches > 1 {
		return p.start(f, make([]*Fiber, branches))
	}
	return p.work(f)
}

// The stages of a Parallel, which is their operand, data or listener. Those that lead back to themselves are filled in by init.
var (
	parallelBranch = Do(func(f *Fiber) Next { return f.listener.(*Parallel).runBranch(f) })
	parallelEnded  = always(func(f *Fiber, p Value, result Next) Next { return p.Ref().(*Parallel).end(f, result) })
	itemDone       = &Handler{Local: true, OnValue: func(f *Fiber, slot, result Value) Next {
		*slot.Ref().(*Value) = result
		return f.Repeat(Return(Unit()))
	}}

	opForkBranches, opSignalBranches          Op
	workerItemDone, workGoesOn, branchAwaited Handler
)

func init() {
	opForkBranches.Perform = func(f *Fiber, p, _ Value) Next { return p.Ref().(*Parallel).forkBranches(f) }
	opSignalBranches.Perform = func(f *Fiber, p, _ Value) Next { return p.Ref().(*Parallel).signalBranches(f) }
	branchAwaited.OnValue = func(f *Fiber, p, _ Value) Next { return p.Ref().(*Parallel).awaitBranches(f) }
	workerItemDone.OnValue = func(f *Fiber, p, result Value) Next { return p.Ref().(*Parallel).keepAndWork(f, result) }
	workGoesOn.OnValue = func(f *Fiber, p, _ Value) Next { return p.Ref().(*Parallel).work(f) }
}

// start forks as many branches as there is room for.
func (p *Parallel) start(f *Fiber, room []*Fiber) Next {
	f.Touch(Made, p)
	p.interruptible, p.heir, p.bindings = f.Mask().Interruptible, f.Supervisor(), f.bindings
	p.Branches, p.width, p.running = room[:0], int32(len(room)), int32(len(room))
	return p.forkBranches(f)
}

// pooled reports whether each branch is a worker that takes one item after another.
func (p *Parallel) pooled() bool { return int(p.width) < len(p.items) }

func (p *Parallel) forkBranches(f *Fiber) Next {
	role := RoleBranch
	if p.pooled() {
		role = RoleWorker
	}
	for i := len(p.Branches); i < int(p.width); i++ {
		if f.mustYield() {
			return f.Yield(Run(opForkBranches.Of(Of(p), Value{})))
		}
		p.Branches = append(p.Branches, f.spawnFor(p, i, role, parallelBranch, nil))
	}
	f.Push(parallelEnded, Of(p))
	switch {
	case !f.EnterRegion(p.interruptible):
		return f.Deliver()
	case p.failed || p.running == 0:
		return f.pass(p, Return(Unit()))
	}
	p.caller = f
	return f.Park(p)
}

func (p *Parallel) runBranch(f *Fiber) Next {
	f.Push(bequeath, Of(p.heir))
	switch {
	case !f.EnterRegion(p.interruptible):
		return f.Deliver()
	case p.pooled():
		return p.work(f)
	}
	if p.results != nil {
		f.Push(itemDone, Of(&p.results[f.index]))
	}
	return p.each(f, p.fn, p.items[f.index])
}

// work runs the items that no other fiber has taken. A worker keeps the index of its present item as its own.
func (p *Parallel) work(f *Fiber) Next {
	if p.width > 0 {
		f.Touch(Wrote, &p.taken)
		f.index = p.taken
	}
	if int(p.taken) == len(p.items) {
		return Return(Unit())
	}
	p.taken++
	f.Push(&workerItemDone, Of(p))
	return p.each(f, p.fn, p.items[p.taken-1])
}

// keepAndWork takes the result of an item. To keep it is a step, unless it is the only one.
func (p *Parallel) keepAndWork(f *Fiber, result Value) Next {
	if p.results == nil {
		return p.work(f)
	}
	index := f.index
	if p.width == 0 {
		index = p.taken - 1
	}
	if p.results[index] = result; len(p.items) == 1 || f.Step() {
		return p.work(f)
	}
	f.Push(&workGoesOn, Of(p))
	return f.Repeat(Return(Unit()))
}

// fiberDone wakes the caller at the first failure, or at the last success.
func (p *Parallel) fiberDone(branch *Fiber) {
	if branch.scheduler.searcher != nil {
		p.declareEnd(branch)
	}
	if p.zips && p.running == p.width {
		p.first = uint8(branch.index)
	}
	p.running--
	p.failed = p.failed || !branch.succeeded()
	if p.caller != nil && (p.failed || p.running == 0) {
		p.caller.Resume(Return(Unit()))
		p.caller = nil
	}
}

// declareEnd says which ends do not commute: the first failure, and two sides whose FiberRefs are inherited in order.
func (p *Parallel) declareEnd(branch *Fiber) {
	if p.failed || branch.succeeded() {
		branch.Touch(Read, p)
	} else {
		branch.Touch(Wrote, p)
	}
	if p.zips && branch.bindings != p.bindings {
		branch.Touch(Wrote, &p.first)
	}
}

// Cancel leaves the branches to the caller, which stops them as it unwinds.
func (p *Parallel) Cancel(*Fiber) *Effect {
	p.caller = nil
	return nil
}

// end takes the result of the caller's wait.
func (p *Parallel) end(f *Fiber, waited Next) Next {
	own := waited.Raised()
	if own == nil && !p.failed {
		return p.succeed(f)
	}
	if p.reason = ReasonCallerInterrupted; own == nil {
		own, p.reason = Empty, ReasonSiblingFailed
	}
	f.Push(spacer, Of(own))
	return p.signalBranches(f)
}

func (p *Parallel) succeed(f *Fiber) Next {
	if p.zips {
		return p.combine(f)
	}
	for _, branch := range p.Branches {
		f.Inherit(branch.bindings)
	}
	return f.Repeat(Return(Unit()))
}

// signalBranches interrupts one branch in each step. In foreachPar ZIO forks a helper to interrupt each,
// of which only the id can be seen in any one order.
func (p *Parallel) signalBranches(f *Fiber) Next {
	if !p.zips && f.scheduler.searcher != nil {
		p.forkHelpers(f)
	}
	// The signals end up in one cause, so they may as well be made together.
	signals, trace := make([]helperSignal, min(p.width-p.handled, int32(f.budget)+1)), f.Trace(true).For(p.reason)
	for i := range signals {
		signal, by := &signals[i], f.ID()
		if !p.zips {
			signal.helper, by = FiberID{Number: f.scheduler.nextNumber(), Site: f.site}, &signal.helper
		}
		signal.Kind, signal.Value, signal.Trace = CauseInterrupt, Of(by), trace
		f.Signal(p.Branches[p.handled], &signal.Cause)
		if p.handled++; !f.Step() {
			return Run(opSignalBranches.Of(Of(p), Value{}))
		}
	}
	p.handled = 0
	return p.awaitBranches(f)
}

type helperSignal struct {
	Cause
	helper FiberID
}

// forkHelpers has real helpers send the signals, so that a search can give them in any order.
// They go to the front of the queue, which keeps the default order as it is without them.
func (p *Parallel) forkHelpers(f *Fiber) {
	type errand struct {
		branch *Fiber
		trace  Trace
	}
	for _, branch := range p.Branches {
		f.SpawnAs(RoleWorker, DoWith(errand{branch, f.Trace(true).For(p.reason)}, func(helper *Fiber, e errand) Next {
			helper.Signal(e.branch, Interrupt(helper.ID(), e.trace))
			return Return(Unit())
		}), nil)
	}
	f.scheduler.ready.promote(len(p.Branches))
	p.handled = p.width
}

// awaitBranches waits for all the branches, and then fails with the caller's own cause beside theirs.
func (p *Parallel) awaitBranches(f *Fiber) Next {
	for p.handled < p.width {
		branch := p.Branches[p.handled]
		if p.handled++; !branch.IsDone() || f.scheduler.searcher != nil {
			return f.after(branch, &branchAwaited, Of(p))
		}
	}
	causes := p.failures()
	own := f.pop().data
	return f.Repeat(Raise(both(own.Ref().(*Cause), causes)))
}

// failures joins the causes of the branches that have failed, or returns nil. Its nodes are made together.
func (p *Parallel) failures() (causes *Cause) {
	var nodes []Cause
	for i, branch := range p.Branches {
		switch cause := branch.next.Raised(); {
		case cause == nil:
		case causes == nil:
			causes = cause
		default:
			if len(nodes) == 0 {
				nodes = make([]Cause, min(len(p.Branches)-i, nodesAtOnce))
			}
			causes, nodes = nodes[0].join(CauseBoth, causes, cause), nodes[1:]
		}
	}
	return causes
}

const nodesAtOnce = 32

// both is Both for causes that may be nil.
func both(left, right *Cause) *Cause {
	switch {
	case left == nil:
		return right
	case right == nil:
		return left
	}
	return left.Both(right)
}
