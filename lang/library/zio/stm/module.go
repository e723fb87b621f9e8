// Package stm is the built-in library's software transactional memory: package zio.stm.
package stm

import (
	"embed"
	"maps"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = rt.Value

// Module returns the declarations of package zio.stm, and the Go behind them.
func Module() vm.Module {
	natives := vm.Natives{
		"zio.stm.ZSTM#commit":          &opCommit,
		"zio.stm.ZSTM#commitMasked":    &opCommitMasked,
		"zio.stm.ZSTM#flatMap":         vm.Intrinsic{Form: ir.TransactionFlatMap, Native: binary(opFlatMap)},
		"zio.stm.ZSTM#orElse":          binary(opOrElse),
		"zio.stm.ZSTM#orTry":           binary(opOrTry),
		"zio.stm.ZSTM#withEnvironment": binary(opProvide),
		"zio.stm.ZSTM#foldSTM": func(_ *vm.Thread, self, onError, onValue Value) Value {
			return rt.Of(&transaction{opFold, self, rt.Of(&handlers{onError, onValue})})
		},
		"zio.stm.ZSTM.access":             vm.Intrinsic{Form: ir.TransactionAccess, Native: unary(opAccess)},
		"zio.stm.ZSTM.fail":               unary(opFail),
		"zio.stm.ZSTM.abort":              unary(opAbort),
		"zio.stm.ZSTM.onCommit":           unary(opOnCommit),
		"zio.stm.ZSTM.retry":              constant(opRetry, Value{}),
		"zio.stm.ZSTM.fiberId":            constant(opFiberID, Value{}),
		"zio.stm.ZSTM.currentEnvironment": constant(opEnvironment, Value{}),
		"zio.stm.TRef.make":               unary(opMake),
	}
	maps.Copy(natives, journalNatives())
	return vm.Module{
		Sources: sources,
		Natives: natives,
		Types: []vm.Type{
			{Sample: (*transaction)(nil), Class: "zio.stm.ZSTM"},
			{Sample: (*rt.TRef)(nil), Class: "zio.stm.TRef"},
			{Sample: (*attempt)(nil), Class: "zio.stm.ZSTM.Journal"},
		},
	}
}
