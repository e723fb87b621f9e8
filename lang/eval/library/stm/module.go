// Package stm is the built-in library's software transactional memory: package zio.stm.
package stm

import (
	"embed"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = rt.Value

// Module returns the declarations of package zio.stm, and the Go behind them.
func Module() vm.Module {
	return vm.Module{
		Sources: sources,
		Natives: vm.Natives{
			"zio.stm.ZSTM#commit":          &rt.Op{Perform: commit},
			"zio.stm.ZSTM#flatMap":         binary(opFlatMap),
			"zio.stm.ZSTM#map":             binary(opMap),
			"zio.stm.ZSTM#orElse":          binary(opOrElse),
			"zio.stm.ZSTM#orTry":           binary(opOrTry),
			"zio.stm.ZSTM#withEnvironment": binary(opProvide),
			"zio.stm.ZSTM#foldSTM": func(_ *vm.Thread, self, onError, onValue Value) Value {
				return rt.Of(&transaction{opFold, self, onValue, onError})
			},
			"zio.stm.ZSTM.succeed":            unary(opSucceed),
			"zio.stm.ZSTM.suspend":            unary(opSuspend),
			"zio.stm.ZSTM.fail":               unary(opFail),
			"zio.stm.ZSTM.abort":              unary(opAbort),
			"zio.stm.ZSTM.onCommit":           unary(opOnCommit),
			"zio.stm.ZSTM.retry":              nullary(opRetry),
			"zio.stm.ZSTM.fiberId":            nullary(opFiberID),
			"zio.stm.ZSTM.currentEnvironment": nullary(opEnvironment),
			"zio.stm.TRef.make":               unary(opMake),
			"zio.stm.TRef#get":                unary(opGet),
			"zio.stm.TRef#set":                binary(opSet),
			"zio.stm.TRef#update":             binary(opUpdate),
		},
		Types: []vm.Type{
			{Sample: (*transaction)(nil), Class: "zio.stm.ZSTM"},
			{Sample: (*rt.TRef)(nil), Class: "zio.stm.TRef"},
		},
	}
}

func nullary(op operation) func(*vm.Thread) Value {
	return func(*vm.Thread) Value { return rt.Of(&transaction{op: op}) }
}

func unary(op operation) func(*vm.Thread, Value) Value {
	return func(_ *vm.Thread, a Value) Value { return rt.Of(&transaction{op: op, a: a}) }
}

func binary(op operation) func(*vm.Thread, Value, Value) Value {
	return func(_ *vm.Thread, a, b Value) Value { return rt.Of(&transaction{op: op, a: a, b: b}) }
}
