package compile

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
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

// transacting runs the value, which is a transaction, in place of a call of nowNative.
// Only one that is no primitive is built and passed to that.
type transacting struct {
	now    *ir.Call
	result into
}

func (g transacting) leaf(s scope, e ir.Expr) {
	journal := g.now.Args[0]
	if stm, ok := e.(*ir.Call); ok && s.isBuilt(stm) && isTransaction(stm.Function) {
		s.compile(s.journalCall(stm.Site, memberName(stm.Function)+"Now", journal, stm.Args...), g.result)
		return
	}
	s.native(&ir.Call{Function: g.now.Function, Args: []ir.Expr{journal, e}}, g.result)
}

// journalCall calls a method with arguments as they are. The linker sees only stand-ins for them, since it would take
// a thunk for a value.
func (s scope) journalCall(site rt.Site, name string, journal ir.Expr, args ...ir.Expr) *ir.Call {
	standIns := slices.Repeat([]ir.Expr{constant(rt.Value{})}, len(args))
	method := s.linker.Link(sendOf(journal, name, standIns), s.Class(journalClass)).(*ir.Call).Function
	return &ir.Call{Site: site, Function: method, Args: append([]ir.Expr{journal}, args...)}
}
