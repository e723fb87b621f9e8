// Package core is the heart of the built-in Scala library: Any, functions, tuples, Option, Either, Try,
// orderings, exceptions and Predef. Its sub-packages hold numbers and text.
package core

import (
	"embed"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = vm.Value

// Module returns the declarations of the core, and the Go behind them.
func Module() vm.Module {
	natives := vm.Natives{}
	for _, add := range []func(vm.Natives){
		addAny, addProducts, addClasses, addFunctions, addOptions, addEithers, addOrderings, addPredef,
	} {
		add(natives)
	}
	return vm.Module{Sources: sources, Natives: natives, Types: []vm.Type{
		{Sample: (*vm.Closure)(nil), Class: "scala.Function"},
		{Sample: (*vm.Tuple)(nil), Class: "scala.Tuple"},
		{Sample: (*vm.Tag)(nil), Class: "scala.reflect.ClassTag"},
		{Sample: (*runtimeClass)(nil), Class: "java.lang.Class"},
		{Sample: (*some)(nil), Class: "scala.Some"},
		{Sample: none{}, Class: "scala.None$"},
		{Sample: (*left)(nil), Class: "scala.util.Left"},
		{Sample: (*right)(nil), Class: "scala.util.Right"},
		{Sample: naturalOrdering{}, Class: "scala.math.NaturalOrdering$"},
	}}
}

// Define adds the members of one owner to natives. The prefix ends in # for a class, and in a dot for an object.
func Define(natives vm.Natives, prefix string, members vm.Natives) {
	for name, implementation := range members {
		natives[prefix+name] = implementation
	}
}

// Seq returns an immutable sequence that keeps items.
func Seq(items []Value) Value { return rt.Of(&vm.ArraySeq{Items: items}) }
