//go:build checked

package runtime

// checkBounds catches a fault of the compiler, in a build with the tag checked.
func checkBounds(w Window, r Register) {
	if r < Nth(1) || r >= Nth(w.Size()) {
		panic("runtime: a register lies outside its window")
	}
}
