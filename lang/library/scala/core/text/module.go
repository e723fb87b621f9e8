// Package text is the built-in library's strings: String, its builders, formatting, regular expressions and
// character sets. As on the JVM, lengths and indices count UTF-16 units.
package text

import (
	"embed"

	"zrepl/lang/eval/vm"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = vm.Value

// Module returns the declarations of the strings, and the Go behind them.
func Module() vm.Module {
	natives := vm.Natives{}
	for _, add := range []func(vm.Natives){addStrings, addSearching, addLines, addBuilders, addFormat, addPatterns, addCharsets} {
		add(natives)
	}
	return vm.Module{Sources: sources, Natives: natives, Types: []vm.Type{
		{Sample: "", Class: "java.lang.String"},
		{Sample: (*vm.WideString)(nil), Class: "java.lang.String"},
		{Sample: (*builder)(nil), Variant: builderClass},
		{Sample: (*Bytes)(nil), Class: "java.nio.charset.Bytes"},
		{Sample: (*decoder)(nil), Class: "java.nio.charset.Decoder"},
		{Sample: (*pattern)(nil), Class: "java.util.regex.Pattern"},
		{Sample: (*match)(nil), Class: "scala.util.matching.Regex.Match"},
	}}
}

const (
	illegalArgument   = "java.lang.IllegalArgumentException"
	indexOutOfBounds  = "java.lang.IndexOutOfBoundsException"
	stringOutOfBounds = "java.lang.StringIndexOutOfBoundsException"
)
