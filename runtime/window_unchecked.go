//go:build !checked

package runtime

func checkBounds(Window, Register) {}
