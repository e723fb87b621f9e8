// Package core is the heart of the built-in Scala library: Any, functions, tuples, Option, Either, Try,
// orderings, exceptions and Predef. Its sub-packages hold numbers and text.
package core

import "zrepl/lang/eval/vm"

// Value is any value of the language.
type Value = vm.Value
