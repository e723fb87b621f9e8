// Package number is the built-in library's numbers: the JVM's primitives, BigInt, BigDecimal and scala.math.
// Each operation is written once, over all the kinds of number that have it.
package number

import (
	"embed"
	"math/big"

	"zrepl/lang/eval/vm"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = vm.Value

// Module returns the declarations of the numbers, and the Go behind them.
func Module() vm.Module {
	natives := vm.Natives{}
	for _, add := range []func(vm.Natives){
		addOperators, addBits, addConversions, addUniversal, addParsing, addCharacters, addMath, addBigInt, addBigDecimal,
	} {
		add(natives)
	}
	return vm.Module{Sources: sources, Natives: natives, Types: []vm.Type{
		{Sample: (*big.Int)(nil), Class: "scala.math.BigInt"},
		{Sample: (*bigDecimal)(nil), Class: "scala.math.BigDecimal"},
	}}
}

const (
	arithmeticException   = "java.lang.ArithmeticException"
	numberFormatException = "java.lang.NumberFormatException"
)
