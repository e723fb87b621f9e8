package compile

import (
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// A transaction that is run as soon as it is built need not be built. The library's Journal has, for each of the
// commonest primitives, a method that does at once what that primitive describes. Its name ends in Now.
const (
	journalClass = "zio.stm.ZSTM.Journal"
	// nowNative takes a transaction that is to be run next.
	nowNative = journalClass + "#now"
)

// isTransaction reports whether fn is one of those primitives.
func isTransaction(fn *ir.Function) bool {
	if fn.Native == nil {
		return false
	}
	switch strings.TrimPrefix(fn.Name, "zio.stm.") {
	case "ZSTM#flatMap", "ZSTM#map", "ZSTM#as", "ZSTM#zipRight", "ZSTM#retryUntil",
		"ZSTM.succeed", "ZSTM.suspend", "ZSTM.check", "ZSTM.unit", "ZSTM.direct", "TRef#get", "TRef#set", "TRef#update":
		return true
	}
	return false
}

// transacting compiles the body of a function that gives a transaction, to run that with the journal in a variable.
func (s scope) transacting(journal *ir.Var, body ir.Expr) vm.Eval {
	return s.now(s.journalCall(0, "now", &ir.Local{Var: journal}, body))
}

// now compiles a call of nowNative. Only a transaction that is no primitive is built and passed to it.
func (s scope) now(call *ir.Call) vm.Eval {
	s.isTail = false
	return form[vm.Value]{leaf: func(s scope, e ir.Expr) vm.Eval {
		journal := call.Args[0]
		if stm, ok := e.(*ir.Call); ok && s.isBuilt(stm) && isTransaction(stm.Function) {
			return s.eval(s.journalCall(stm.Site, memberName(stm.Function)+"Now", journal, stm.Args...))
		}
		return s.native(&ir.Call{Function: call.Function, Args: []ir.Expr{journal, e}})
	}}.compile(s, call.Args[1])
}

// journalCall calls a method with arguments as they are, so that a by-name one is not wrapped a second time.
func (s scope) journalCall(site rt.Site, name string, journal ir.Expr, args ...ir.Expr) *ir.Call {
	method := s.linker.Link(sendOf(journal, name, args), s.Class(journalClass)).(*ir.Call).Function
	return &ir.Call{Site: site, Function: method, Args: append([]ir.Expr{journal}, args...)}
}
