package ir

// Intrinsic names a member of the library that the compiler makes instructions of. The library says which member is
// which, in its table of natives; see vm.Intrinsic. The zero Intrinsic is any other function.
type Intrinsic uint8

// The effects that are operations of the runtime too. Compiled, each gives the same frames, and the same chances
// for an interrupt to land, as its operation.
const (
	Succeed Intrinsic = iota + 1
	Suspend
	Fail // any operation that evaluates its operand and raises a cause
	FlatMap
	Map
	Fold
	Uninterruptible
	Interruptible
	Restore
	Mask

	// The loops of effects, which exist only as compiled code. The native of the first two starts the pass over a collection.
	Traverse
	FoldOver
	Iterate
	RepeatN
	Forever

	// The plain loops that most others are written with. The native of each starts the pass.
	Foreach
	FoldLeft

	// The uses of a Ref.
	RefGet
	RefReplace  // gives the new value
	RefExchange // gives the first of a pair, and stores the second

	// The two transactions that most others are written with, and the method of a journal that runs one next.
	TransactionFlatMap
	TransactionAccess
	JournalNow
)

// IsEffect reports whether it is one of the effects.
func (i Intrinsic) IsEffect() bool { return Succeed <= i && i <= Forever }

// IsLoop reports whether it is a loop of effects.
func (i Intrinsic) IsLoop() bool { return Traverse <= i && i <= Forever }

// IsTransaction reports whether it builds a transaction.
func (i Intrinsic) IsTransaction() bool { return i == TransactionFlatMap || i == TransactionAccess }
