// Package collection is the part of the built-in library that holds Scala's collections and zio.Chunk.
package collection

import "zrepl/lang/eval/vm"

// Value is any value of the language.
type Value = vm.Value
