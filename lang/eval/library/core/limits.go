package core

import (
	"fmt"

	"zrepl/lang/eval/vm"
)

// MaxTextSize is the length of the longest String that the library builds.
const MaxTextSize = 256 << 20

// CheckTextSize stops a program that is about to make a String longer than MaxTextSize.
func CheckTextSize(t *vm.Thread, size int) {
	if t.Afford(size); size > MaxTextSize {
		t.Stop(vm.Limit, fmt.Sprintf("this String would be longer than the limit of %d MB", MaxTextSize>>20), "")
	}
}
