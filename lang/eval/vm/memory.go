package vm

import "fmt"

// DefaultMaxMemory leaves room for ten million nested flatMaps.
const DefaultMaxMemory = 2_000_000_000

// Afford is called before a value of so many bytes is made in one go. Memory is otherwise checked only between
// steps, and a value that keeps doubling would outrun that.
func (t *Thread) Afford(bytes int) {
	if bytes > 0 && uint64(bytes) > t.MaxMemory/4 {
		panic(t.OutOfMemory())
	}
}

// OutOfMemory returns the fault of a program that has reached MaxMemory, at the place where it last ran.
func (t *Thread) OutOfMemory() *Fault {
	message := fmt.Sprintf("out of memory: the program has outgrown its limit of %d MB", t.MaxMemory/1e6)
	const hint = "look for a recursion, a fork or a value that grows without end; --max-memory sets the limit"
	if t.Fiber == nil {
		return &Fault{Kind: Limit, Message: message, Hint: hint}
	}
	return t.fault(Limit, message, hint)
}
