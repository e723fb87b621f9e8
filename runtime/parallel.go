package runtime

import "math"

// Values is a list of values, as an operand or a result.
type Values struct{ Items []Value }

// Parallel is the Blocker of a fiber that waits until all its branches have succeeded, or one has failed.
// The branches are daemons, and the caller stays masked except while it waits.
type Parallel struct {
	Branches []*Fiber

	items    []Value
	fn       Value
	each     func(f *Fiber, fn, item Value) Next
	collects bool
	// zips is set for the two sides of ZipWithPar, whose results fn combines.
	zips bool

	results       []Value
	width         int // how many branches there are to be
	taken         int // how many items have been given to a branch
	signalled     int // how many branches have been told to stop
	awaited       int // how many branches are known to be done
	running       int
	interruptible bool // the status that the caller had
	failed        bool
	reason        Reason // for stopping the branches
	first         *Fiber // the branch that ended first
	heir          *Fiber
	bindings      *Bindings // that the caller had
	caller        *Fiber    // set while it waits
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
	return &Op{func(f *Fiber, items, fn Value) Next {
		p := &Parallel{items: items.Ref().(*Values).Items, fn: fn, each: (*Fiber).Continue, collects: collects}
		return f.foreachPar(p, f.parallelism())
	}}
}

func (f *Fiber) parallelism() int {
	if limit := f.Get(Parallelism); !limit.IsNull() {
		return limit.Int()
	}
	return math.MaxInt
}

func (f *Fiber) foreachPar(p *Parallel, limit int) Next {
	if p.collects {
		p.results = make([]Value, len(p.items))
		f.Push(replaceValue, Of(&Values{p.results}))
	}
	if branches := min(limit, len(p.items)); branches > 1 {
		return p.start(f, branches)
	}
	return p.work(f)
}

// ZipWithPar runs an effect and a by-name effect on two fibers, and combines their values with a function.
// If either fails, it stops the other and waits for it.
func ZipWithPar(left *Effect, right, combine Value) *Effect {
	return opZipPar.Of(left.Value(), Of(&pair{right, combine}))
}

var opZipPar = &Op{func(f *Fiber, left, operands Value) Next {
	right, combine := f.effectOf(operands.Ref().(*pair).first), operands.Ref().(*pair).second
	// Beside a literal nothing is forked, but the other side still runs restored inside the operator's mask.
	alone := func(side *Effect, finish func(Value) Value) Next {
		found := f.Mask()
		f.Then(func(result Value) Next { return Return(finish(result)) })
		return f.within(found.Interruptible, side.Value())
	}
	if value, ok := literal(left.Effect()); ok {
		return alone(right, func(other Value) Value { return f.Call2(combine, value, other) })
	}
	if value, ok := literal(right); ok {
		return alone(left.Effect(), func(other Value) Value { return f.Call2(combine, other, value) })
	}
	p := &Parallel{items: []Value{left, right.Value()}, fn: combine, each: runSide, zips: true}
	return p.start(f, 2)
}}

func literal(e *Effect) (Value, bool) { return e.a, e.op == opSuccess }

func runSide(_ *Fiber, _, effect Value) Next { return Run(effect.Effect()) }

// The stages of a Parallel, which is their operand, data or listener. Those that lead back to themselves are filled in by init.
var (
	parallelBranch = Do(func(f *Fiber) Next { return f.listener.(*Parallel).runBranch(f) })
	parallelEnded  = always(func(f *Fiber, p Value, result Next) Next { return p.Ref().(*Parallel).end(f, result) })

	opForkBranches, opSignalBranches Op
	itemDone, workerItemDone         Handler
	branchAwaited                    Handler
)

func init() {
	opForkBranches.Perform = func(f *Fiber, p, _ Value) Next { return p.Ref().(*Parallel).forkBranches(f) }
	opSignalBranches.Perform = func(f *Fiber, p, _ Value) Next { return p.Ref().(*Parallel).signalBranches(f) }
	branchAwaited.OnValue = func(f *Fiber, p, _ Value) Next { return p.Ref().(*Parallel).awaitBranches(f) }
	itemDone.OnValue = func(f *Fiber, p, result Value) Next {
		_, index := f.pop()
		p.Ref().(*Parallel).results[index.Int()] = result
		return f.Repeat(Return(Unit()))
	}
	workerItemDone.OnValue = func(f *Fiber, p, _ Value) Next { return p.Ref().(*Parallel).work(f) }
}

func (p *Parallel) start(f *Fiber, branches int) Next {
	f.Touch(Made, p)
	p.interruptible, p.heir, p.bindings = f.Mask().Interruptible, f.Supervisor(), f.bindings
	p.width, p.Branches, p.running = branches, make([]*Fiber, 0, branches), branches
	return p.forkBranches(f)
}

// pooled reports whether each branch is a worker that takes one item after another.
func (p *Parallel) pooled() bool { return p.width < len(p.items) }

func (p *Parallel) forkBranches(f *Fiber) Next {
	role := RoleBranch
	if p.pooled() {
		role = RoleWorker
	}
	for i := len(p.Branches); i < p.width; i++ {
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
	return p.runItem(f, f.index)
}

func (p *Parallel) runItem(f *Fiber, index int) Next {
	if p.collects {
		f.Push(spacer, Int(index))
		f.Push(&itemDone, Of(p))
	}
	return p.each(f, p.fn, p.items[index])
}

// work runs the items that no other fiber has taken.
func (p *Parallel) work(f *Fiber) Next {
	if p.width > 0 {
		f.Touch(Wrote, &p.taken)
	}
	if p.taken == len(p.items) {
		return Return(Unit())
	}
	p.taken++
	f.Push(&workerItemDone, Of(p))
	return p.runItem(f, p.taken-1)
}

// fiberDone wakes the caller at the first failure, or at the last success.
func (p *Parallel) fiberDone(branch *Fiber) {
	if branch.scheduler.searcher != nil {
		p.declareEnd(branch)
	}
	if p.first == nil {
		p.first = branch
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
	if !p.zips {
		for _, branch := range p.Branches {
			f.Inherit(branch.bindings)
		}
		return f.Repeat(Return(Unit()))
	}
	left, right := p.Branches[0], p.Branches[1]
	last := right
	if p.first == right {
		last = left
	}
	f.Inherit(p.first.bindings)
	f.Inherit(last.bindings)
	return f.Repeat(Return(f.Call2(p.fn, left.next.value, right.next.value)))
}

// signalBranches interrupts one branch in each step. In foreachPar ZIO forks a helper to interrupt each,
// of which only the id can be seen in any one order.
func (p *Parallel) signalBranches(f *Fiber) Next {
	if !p.zips && f.scheduler.searcher != nil {
		p.forkHelpers(f)
	}
	for p.signalled < len(p.Branches) {
		branch, by := p.Branches[p.signalled], f.ID()
		if !p.zips {
			by = &FiberID{Number: f.scheduler.nextNumber(), Site: f.site}
		}
		f.Signal(branch, Interrupt(by, f.Trace(true).For(p.reason)))
		if p.signalled++; !f.Step() {
			return Run(opSignalBranches.Of(Of(p), Value{}))
		}
	}
	return p.awaitBranches(f)
}

// forkHelpers has real helpers send the signals, so that a search can give them in any order.
// They go to the front of the queue, which keeps the default order as it is without them.
func (p *Parallel) forkHelpers(f *Fiber) {
	trace := f.Trace(true).For(p.reason)
	for _, branch := range p.Branches {
		f.SpawnAs(RoleWorker, Do(func(helper *Fiber) Next {
			helper.Signal(branch, Interrupt(helper.ID(), trace))
			return Return(Unit())
		}), nil)
	}
	f.scheduler.ready.promote(len(p.Branches))
	p.signalled = len(p.Branches)
}

// awaitBranches waits for all the branches, and then fails with the caller's own cause beside theirs.
func (p *Parallel) awaitBranches(f *Fiber) Next {
	for ; p.awaited < len(p.Branches); p.awaited++ {
		if branch := p.Branches[p.awaited]; !branch.IsDone() || f.scheduler.searcher != nil {
			p.awaited++
			return f.after(branch, &branchAwaited, Of(p))
		}
	}
	var causes *Cause
	for _, branch := range p.Branches {
		causes = both(causes, branch.next.Raised())
	}
	_, own := f.pop()
	return f.Repeat(Raise(both(own.Ref().(*Cause), causes)))
}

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
