package runtime

// pair carries the second and third operand of an operation that has three.
type pair struct{ first, second Value }

// atThree is At for an operation that has three operands. It takes one allocation.
func (op *Op) atThree(site Site, a, b, c Value) *Effect {
	node := &struct {
		Effect
		rest pair
	}{Effect{op: op, a: a, site: site}, pair{b, c}}
	node.b = Of(&node.rest)
	return &node.Effect
}

// Mismatch is what an operation panics with when an operand is not of the type that it needs.
type Mismatch struct {
	Wanted string // such as "a Scope"
	Got    Value
}

// operand evaluates a by-name operand that must hold a T.
func operand[T any](f *Fiber, byName Value, wanted string) T {
	if content, ok := byName.Ref().(T); ok {
		return content
	}
	value := f.Force(byName)
	content, ok := value.Ref().(T)
	if !ok {
		panic(Mismatch{wanted, value})
	}
	return content
}

// effectOf builds a by-name effect without running it.
func (f *Fiber) effectOf(byName Value) *Effect {
	built := f.Force(byName)
	if e := built.Effect(); e != nil {
		return e
	}
	return OpSuspend.Of(built, Value{}) // which has the host refuse it
}
