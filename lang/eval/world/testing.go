package world

// Testing says which tests of a spec to run, and for whom. A position lists the index of a test in each suite around
// it, with a dot after each, so that of a suite is a prefix of those of its tests.
type Testing struct {
	// Within is the position of the part that is run.
	Within string
	// Target, unless empty, is the position of the one test that matters. The program then prints why that fails, and
	// exits with its verdict.
	Target string
	// Without lists the positions of parts that are left out.
	Without []string
	// Serial runs the tests of every suite one after another.
	Serial bool
	// Searched says that many schedules are tried, so that repeating a test adds nothing.
	Searched bool
	// Listener may be nil.
	Listener TestListener
}

// IsSolo reports whether the target is searched with no other test beside it.
func (t *Testing) IsSolo() bool { return t != nil && t.Searched && t.Target == t.Within }

// TestListener follows the run of a spec.
type TestListener interface {
	// Admit hears that a part is about to begin, and reports whether it may.
	Admit(part TestPart) bool
	Conclude(outcome TestOutcome)
	// Close hears that what several tests shared has been released.
	Close(position string)
	// MayFail hears that an aspect gives a failing test further runs.
	MayFail()
	// Overdue hears that the target's time is up, just before it fails for that.
	Overdue()
}

// TestPart is a test, or the setup that several share.
type TestPart struct {
	Position string
	Labels   []string
	IsSetup  bool
	// IsOrdered says that its suite is sequential, so that later tests may count on it.
	IsOrdered bool
}

// TestOutcome is how a test ended, or a setup that failed.
type TestOutcome struct {
	Position        string
	Labels          []string
	Failed, Ignored bool
	// Remarks are its annotations, and Lines say why it failed.
	Remarks, Lines []string
}
