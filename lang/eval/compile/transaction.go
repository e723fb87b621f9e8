package compile

import (
	"zrepl/lang/eval/ir"
)

// A transaction that is run as soon as it is built need not be built. The library writes nearly all with two
// intrinsics, and its journal can run one in place.
const (
	journalClass = "zio.stm.ZSTM.Journal"
	andThenPath  = "zio.stm.ZSTM.runAndThen"
)

// transacting runs the value, which is a transaction, in place of a call of ir.JournalNow.
// Only one that is no intrinsic is built and passed to that.
type transacting struct {
	now    *ir.Call
	result into
}

func (g transacting) leaf(s scope, e ir.Expr) {
	journal := g.now.Args[0]
	switch stm, ok := e.(*ir.Call); {
	case !ok || !s.isBuilt(stm) || !stm.Function.Intrinsic.IsTransaction():
		s.native(&ir.Call{Function: g.now.Function, Args: []ir.Expr{journal, e}}, g.result)
	case stm.Function.Intrinsic == ir.TransactionAccess:
		s.compile(applied(stm, 0, journal), g.result)
	default:
		call := s.linker.Static(andThenPath, []ir.Expr{journal, stm.Args[0], stm.Args[1]}).(*ir.Call)
		call.Site = stm.Site
		s.compile(call, g.result)
	}
}
