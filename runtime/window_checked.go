//go:build checked

package runtime

// At returns the address of a register. In a build with the tag checked, one outside the window is a panic.
func (w Window) At(r Register) *Value { return &w.Values()[r/Nth(1)-1] }
