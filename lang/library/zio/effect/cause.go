package effect

import (
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// asCause returns the cause that an argument must be.
func asCause(t *vm.Thread, arg Value) *rt.Cause { return vm.As[*rt.Cause](t, arg, "a Cause") }

// maxCauseDepth keeps the recursion that walks a cause well within the Go stack, whose overflow is fatal.
const maxCauseDepth = 1_000_000

func walkable(t *vm.Thread, c *rt.Cause) *rt.Cause {
	if c.Depth() >= maxCauseDepth {
		t.Stop(vm.Limit, "stack overflow: this Cause nests a million deep", "")
	}
	return c
}

func causeNatives() vm.Natives {
	natives := vm.Natives{
		"zio.Cause.Empty.new":     func(*vm.Thread) Value { return rt.Of(rt.Empty) },
		"zio.Cause.Fail.new":      newLeaf(rt.CauseFail),
		"zio.Cause.Die.new":       newLeaf(rt.CauseDie),
		"zio.Cause.Interrupt.new": newLeaf(rt.CauseInterrupt),
		"zio.Cause.Then.new":      newBranch(rt.CauseThen),
		"zio.Cause.Both.new":      newBranch(rt.CauseBoth),
		"zio.Cause.Stackless.new": func(t *vm.Thread, cause, stackless Value) Value {
			return rt.Of(walkable(t, asCause(t, cause).Hiding(t.Bool(stackless))))
		},
		"zio.Cause.hasFailure":   func(t *vm.Thread, c Value) Value { return rt.Bool(asCause(t, c).Has(rt.CauseFail)) },
		"zio.Cause.firstFailure": func(t *vm.Thread, c Value) Value { return asCause(t, c).First(rt.CauseFail).Value },

		"zio.Cause#++": func(t *vm.Thread, c, next Value) Value {
			return rt.Of(walkable(t, asCause(t, c).Then(asCause(t, next))))
		},
		"zio.Cause#map":        mapErrors,
		"zio.Cause#flatMap":    flatMapErrors,
		"zio.Cause#mapTrace":   mapTraces,
		"zio.Cause#mapNotes":   mapNotes,
		"zio.Cause#prune":      pruneCause,
		"zio.Cause#squashWith": squash,
		"zio.Cause#equals": func(t *vm.Thread, c, other Value) Value {
			that, ok := other.Ref().(*rt.Cause)
			return rt.Bool(ok && walkable(t, asCause(t, c)).Equal(walkable(t, that), leafKeys(t)))
		},
	}
	for name, read := range causeReadings() {
		natives["zio.Cause"+name] = func(t *vm.Thread, c Value) Value { return read(t, asCause(t, c)) }
	}
	return natives
}

// causeReadings holds the members of causes that have no parameters.
func causeReadings() map[string]func(t *vm.Thread, c *rt.Cause) Value {
	type reading = func(t *vm.Thread, c *rt.Cause) Value
	content := func(_ *vm.Thread, c *rt.Cause) Value { return c.Value }
	left := func(_ *vm.Thread, c *rt.Cause) Value { return rt.Of(c.Left()) }
	right := func(_ *vm.Thread, c *rt.Cause) Value { return rt.Of(c.Right()) }
	has := func(kind rt.CauseKind) reading {
		return func(_ *vm.Thread, c *rt.Cause) Value { return rt.Bool(c.Has(kind)) }
	}
	all := func(kind rt.CauseKind) reading {
		return func(_ *vm.Thread, c *rt.Cause) Value { return collection.List(c.Values(kind)) }
	}
	return map[string]reading{
		".Fail#value": content, ".Die#value": content, ".Interrupt#fiberId": content,
		".Fail#trace": firstTrace, ".Die#trace": firstTrace, ".Interrupt#trace": firstTrace, "#trace": firstTrace,
		".Then#left": left, ".Then#right": right, ".Both#left": left, ".Both#right": right, ".Stackless#cause": left,
		"#isDie": has(rt.CauseDie), "#isInterrupted": has(rt.CauseInterrupt),
		"#failures": all(rt.CauseFail), "#defects": all(rt.CauseDie), "#interrupts": all(rt.CauseInterrupt),
		"#hashCode": hashCause, "#attached": causeNotes, "#unified": unify,

		".Stackless#stackless": func(_ *vm.Thread, c *rt.Cause) Value { return rt.Bool(c.Stackless) },
		"#isEmpty":             func(_ *vm.Thread, c *rt.Cause) Value { return rt.Bool(c.IsEmpty()) },
		"#isInterruptedOnly":   func(_ *vm.Thread, c *rt.Cause) Value { return rt.Bool(c.IsInterruptedOnly()) },
		"#stripFailures":       func(_ *vm.Thread, c *rt.Cause) Value { return rt.Of(c.StripFailures()) },
		"#keepDefects":         func(_ *vm.Thread, c *rt.Cause) Value { return optionalCause(c.KeepDefects()) },
		"#nodes":               func(_ *vm.Thread, c *rt.Cause) Value { return listOf(slices.Collect(c.Nodes())) },
		"#leaves":              func(_ *vm.Thread, c *rt.Cause) Value { return listOf(c.Leaves()) },
		"#paths":               func(t *vm.Thread, c *rt.Cause) Value { return listOf(walkable(t, c).Paths(leafKeys(t))) },
		"#toString":            func(t *vm.Thread, c *rt.Cause) Value { return vm.String(showCause(t, c)) },
		"#prettyPrint":         func(t *vm.Thread, c *rt.Cause) Value { return vm.String(prettyPrint(t, c)) },
	}
}

// listOf returns a List of Go values.
func listOf[T any](refs []*T) Value {
	items := make([]Value, len(refs))
	for i, ref := range refs {
		items[i] = rt.Of(ref)
	}
	return collection.List(items)
}

func optionalCause(c *rt.Cause) Value { return core.Option(rt.Of(c), c != nil) }

// newLeaf makes the constructor of a leaf. One without a trace still tells tools where it was made.
func newLeaf(kind rt.CauseKind) any {
	return func(t *vm.Thread, content, trace Value) Value {
		if kind == rt.CauseInterrupt {
			asFiberID(t, content)
		}
		leaf := &rt.Cause{Kind: kind, Value: content, Trace: asTrace(t, trace)}
		if !leaf.Trace.Shown {
			leaf.Trace = t.Fiber.Trace(false)
		}
		return rt.Of(leaf)
	}
}

func newBranch(kind rt.CauseKind) any {
	return func(t *vm.Thread, left, right Value) Value {
		return rt.Of(walkable(t, rt.Branch(kind, asCause(t, left), asCause(t, right))))
	}
}

func firstTrace(_ *vm.Thread, c *rt.Cause) Value {
	for node := range c.Nodes() {
		if node.Trace.Shown {
			return rt.Of(&node.Trace)
		}
	}
	return rt.Of(noTrace)
}

func mapErrors(t *vm.Thread, c, f Value) Value {
	return rt.Of(asCause(t, c).MapLeaves(func(leaf *rt.Cause) *rt.Cause {
		if leaf.Kind != rt.CauseFail {
			return leaf
		}
		return leaf.With(rt.CauseFail, t.Apply(f, leaf.Value))
	}))
}

func flatMapErrors(t *vm.Thread, c, f Value) Value {
	return rt.Of(asCause(t, c).MapLeaves(func(leaf *rt.Cause) *rt.Cause {
		if leaf.Kind != rt.CauseFail {
			return leaf
		}
		return asCause(t, t.Apply(f, leaf.Value)).Traced(leaf.Trace).Noting(leaf.Note)
	}))
}

func mapTraces(t *vm.Thread, c, f Value) Value {
	return rt.Of(asCause(t, c).MapLeaves(func(leaf *rt.Cause) *rt.Cause {
		changed := *leaf
		changed.Trace = asTrace(t, t.Apply(f, firstTrace(t, leaf)))
		return &changed
	}))
}

// mapNotes replaces the notes of each leaf by the one that f makes of that leaf.
func mapNotes(t *vm.Thread, c, f Value) Value {
	return rt.Of(asCause(t, c).MapLeaves(func(leaf *rt.Cause) *rt.Cause {
		changed := *leaf
		changed.Note = &rt.Note{Value: t.Apply(f, rt.Of(leaf))}
		return &changed
	}))
}

func causeNotes(_ *vm.Thread, c *rt.Cause) Value {
	var notes []Value
	for node := range c.Nodes() {
		notes = append(notes, node.Note.Values()...)
	}
	return collection.List(notes)
}

func pruneCause(t *vm.Thread, c, keep Value) Value {
	return optionalCause(asCause(t, c).Prune(func(end *rt.Cause) *rt.Cause {
		if kept, ok := core.AsOption(t, t.Apply(keep, rt.Of(end))); ok {
			return asCause(t, kept)
		}
		return nil
	}))
}

// leafKeys numbers leaves so that two get the same number if they are of one kind and hold equal values.
func leafKeys(t *vm.Thread) rt.LeafKey {
	var distinct []*rt.Cause
	byHash := map[int32][]int{}
	return func(leaf *rt.Cause) int {
		hash := t.Hash(leaf.Value)
		for _, key := range byHash[hash] {
			if distinct[key].Kind == leaf.Kind && t.Equal(distinct[key].Value, leaf.Value) {
				return key
			}
		}
		byHash[hash] = append(byHash[hash], len(distinct))
		distinct = append(distinct, leaf)
		return len(distinct) - 1
	}
}

// hashCause uses an operation that ignores order and repeats, as equality may.
func hashCause(t *vm.Thread, c *rt.Cause) Value {
	var hash uint32
	for _, leaf := range c.Leaves() {
		hash = max(hash, uint32(t.Hash(leaf.Value))+uint32(leaf.Kind))
	}
	return rt.Int(int(hash))
}

func causeClass(cause Value) string {
	return [...]string{
		rt.CauseEmpty:     "zio.Cause.Empty$",
		rt.CauseFail:      "zio.Cause.Fail",
		rt.CauseDie:       "zio.Cause.Die",
		rt.CauseInterrupt: "zio.Cause.Interrupt",
		rt.CauseThen:      "zio.Cause.Then",
		rt.CauseBoth:      "zio.Cause.Both",
		rt.CauseStackless: "zio.Cause.Stackless",
	}[cause.Ref().(*rt.Cause).Kind]
}
