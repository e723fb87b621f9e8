package vm

import "zrepl/lang/eval/ir"

// Tag is a written type as a value: what a Tag or ClassTag parameter receives.
type Tag struct {
	Class *ir.Class
	Alias string // of an opaque or abstract type, which is not the Class that represents it
	Args  []*Tag // nil where an argument is unknown
	Parts []*Tag // of an intersection, which has no Class
	Bases []*Tag // of a user's class: its generic ancestors, with the arguments that it gives them
}
