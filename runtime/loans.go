package runtime

import (
	"cmp"
	"maps"
	"slices"
)

// Loans says who has the items that a pool has lent. Only reports read it, so its changes are not declared.
type Loans struct {
	Made  Site // where the pool was made
	open  map[any]Loan
	count int
}

// Loan is one item that is out of its pool.
type Loan struct {
	Borrower *Fiber
	Site     Site // where it was asked for
	number   int
}

// KeepLoans marks q as the place where a pool keeps its idle items.
func (q *Queue) KeepLoans(made Site) { q.loans = &Loans{Made: made, open: map[any]Loan{}} }

// Loans returns those of the pool whose items q holds, and nil for any other queue.
func (q *Queue) Loans() *Loans { return q.loans }

// Open records that an item has been lent.
func (l *Loans) Open(item any, borrower *Fiber, site Site) {
	l.count++
	l.open[item] = Loan{borrower, site, l.count}
}

// Close records that an item is back.
func (l *Loans) Close(item any) { delete(l.open, item) }

// All returns the open loans, oldest first.
func (l *Loans) All() []Loan {
	return slices.SortedFunc(maps.Values(l.open), func(a, b Loan) int { return cmp.Compare(a.number, b.number) })
}
