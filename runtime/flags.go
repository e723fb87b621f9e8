package runtime

// The bits of ZIO's runtime flags that the runtime knows.
const (
	flagInterruption        = 1
	flagFiberRoots          = 32
	flagWindDown            = 64
	flagCooperativeYielding = 128
	flagEagerShiftBack      = 512
)

// Flags holds a fiber's runtime flags as an Int, but for the two that follow its region and its end.
// A join takes over the bits that the other fiber changed.
var Flags = &FiberRef{
	Initial: Int(flagFiberRoots | flagCooperativeYielding),
	Join: func(_ *Fiber, base, own, theirs Value) Value {
		changed := base.Int() ^ theirs.Int()
		return Int(own.Int()&^changed | theirs.Int()&changed)
	},
}

// Flags returns all of the fiber's runtime flags.
func (f *Fiber) Flags() int {
	flags := f.Get(Flags).Int()
	if f.interruptible {
		flags |= flagInterruption
	}
	if f.windingDown {
		flags |= flagWindDown
	}
	return flags
}

// AdoptFlags gives a fiber that has not started the flags of a ZIO Runtime, as if it had been forked with them.
func (f *Fiber) AdoptFlags(flags int) {
	if f.interruptible = flags&flagInterruption != 0; !f.interruptible {
		f.regionSite = f.site
	}
	if others := Int(flags &^ (flagInterruption | flagWindDown)); others != f.Get(Flags) {
		f.bindings = f.bindings.With(0, Flags, others)
	}
}

// IsListed reports whether the program can find a root fiber, and whether the end of the application stops it.
// That is so unless it stands for a thread, or was forked without the flag FiberRoots.
func (f *Fiber) IsListed() bool {
	flags := f.bindings.find(Flags)
	if flags != nil && flags.owner == f.id.Number {
		flags = flags.inherited
	}
	return f.role != RoleThread && flags.Get(Flags).Int()&flagFiberRoots != 0
}
