package runtime

import "slices"

// TRef is a variable that only transactions read and write.
type TRef struct {
	value    Value
	version  uint64
	watchers []*Retry // including some that are over, until the slice is next full
}

// NewTRef returns a variable that f has made.
func NewTRef(f *Fiber, value Value) *TRef { return Announce(f, &TRef{value: value}) }

// Journal is one attempt at a transaction. Its writes stay private until Commit. An attempt normally takes a single
// step, but plain code in it can block or spin, so it must be checked with IsValid before anything is made of it.
type Journal struct {
	entries []entry
	index   map[*TRef]int // of entries, once they are too many to search
	undo    []overwritten // from the first Mark on
	marked  bool
}

type entry struct {
	ref     *TRef
	version uint64
	value   Value
	written bool
}

type overwritten struct {
	slot    int
	value   Value
	written bool
}

const maxSearchedEntries = 8

func (j *Journal) slot(f *Fiber, ref *TRef) int {
	if j.index != nil {
		if slot, ok := j.index[ref]; ok {
			return slot
		}
	} else {
		for slot := range j.entries {
			if j.entries[slot].ref == ref {
				return slot
			}
		}
	}
	f.Touch(Read, ref)
	if j.entries = append(j.entries, entry{ref: ref, version: ref.version, value: ref.value}); len(j.entries) > maxSearchedEntries {
		j.extendIndex()
	}
	return len(j.entries) - 1
}

func (j *Journal) extendIndex() {
	if j.index == nil {
		j.index = map[*TRef]int{}
	}
	for slot := len(j.index); slot < len(j.entries); slot++ {
		j.index[j.entries[slot].ref] = slot
	}
}

// Get returns the value of ref as the transaction sees it.
func (j *Journal) Get(f *Fiber, ref *TRef) Value {
	slot := j.slot(f, ref)
	return j.entries[slot].value
}

// Set writes ref for the transaction.
func (j *Journal) Set(f *Fiber, ref *TRef, value Value) {
	slot := j.slot(f, ref)
	e := &j.entries[slot]
	if j.marked {
		j.undo = append(j.undo, overwritten{slot, e.value, e.written})
	}
	e.value, e.written = value, true
}

// Mark returns a point that Rewind can go back to.
func (j *Journal) Mark() int {
	j.marked = true
	return len(j.undo)
}

// Rewind undoes the writes since a mark. What was read stays on record, so that Await watches it too.
func (j *Journal) Rewind(mark int) {
	for _, old := range slices.Backward(j.undo[mark:]) {
		j.entries[old.slot].value, j.entries[old.slot].written = old.value, old.written
	}
	j.undo = j.undo[:mark]
}

// Reset empties the journal for another attempt.
func (j *Journal) Reset() {
	j.entries, j.undo, j.index, j.marked = j.entries[:0], j.undo[:0], nil, false
}

// IsValid reports whether no other transaction has changed what this one has used.
func (j *Journal) IsValid() bool {
	for i := range j.entries {
		if e := &j.entries[i]; e.version != e.ref.version {
			return false
		}
	}
	return true
}

// Commit publishes the writes of a valid journal, and wakes the transactions that watch them.
func (j *Journal) Commit(f *Fiber) {
	for i := range j.entries {
		e := &j.entries[i]
		if !e.written {
			continue
		}
		f.Touch(Wrote, e.ref)
		e.ref.value = e.value
		e.ref.version++
		for _, watcher := range e.ref.watchers {
			if waiter := watcher.waiter; waiter != nil {
				watcher.waiter = nil
				waiter.Resume(Run(&watcher.again))
				if waiter.inbox != nil && f.IsSplit() && !waiter.IsMidStep() {
					waiter.marks |= mayBeLate // ZIO tries again on another thread, which an unread signal does not stop.
				}
			}
		}
		e.ref.watchers = e.ref.watchers[:0]
	}
}

// Retry is the Blocker of a transaction that waits for a change to one of the variables that it has used.
type Retry struct {
	Refs   []*TRef
	waiter *Fiber // nil once the wait is over
	again  Effect
	few    [4]*TRef // room for Refs
}

// Await makes f wait until one of the variables in a valid journal is written, and then perform an operation.
// The first wait of a transaction adds the frames that ZIO keeps around them all.
func (j *Journal) Await(f *Fiber, isFirst bool, again *Op, operand Value) Next {
	if isFirst && !f.guardWait() {
		return f.Deliver()
	}
	retry := &Retry{waiter: f}
	retry.again.op, retry.again.a, retry.Refs = again, operand, slices.Grow(retry.few[:0], len(j.entries))
	for i := range j.entries {
		ref := j.entries[i].ref
		retry.Refs = append(retry.Refs, ref)
		ref.watch(retry)
	}
	return f.Park(retry)
}

func (r *TRef) watch(retry *Retry) {
	if len(r.watchers) == cap(r.watchers) {
		live := slices.DeleteFunc(r.watchers, func(watcher *Retry) bool { return watcher.waiter == nil })
		r.watchers = slices.Grow(live, len(live))
	}
	r.watchers = append(r.watchers, retry)
}

// Cancel ends the wait.
func (r *Retry) Cancel(waiter *Fiber) *Effect {
	for _, ref := range r.Refs {
		waiter.Touch(Read, ref)
	}
	r.waiter = nil
	return nil
}
