//go:build !checked

package runtime

import "unsafe"

// At returns the address of a register.
func (w Window) At(r Register) *Value { return (*Value)(unsafe.Add(unsafe.Pointer(w.header), r)) }
