package vm

// form is how an opcode is written, and which fields of an Instr it uses.
type form struct {
	name string
	uses fields
}

type fields uint16

const (
	writesTo fields = 1 << iota
	readsTo
	readsA
	mayReadA // unless that is zero
	readsB
	hasNumber
	hasNext
	hasElse
	hasOther

	gives    = writesTo | hasNext
	branches = readsA | hasNext | hasElse
	computes = gives | readsA | readsB | hasOther
)

var forms = [...]form{
	OpJump:   {"jump", hasNext},
	OpLoop:   {"loop", hasNext},
	OpMove:   {"move", gives | readsB},
	OpEval:   {"eval", gives},
	OpSwitch: {"switch", readsA},

	OpIncrease:  {"increase", gives | readsA | hasNumber | hasOther},
	OpAdd:       {"add", computes},
	OpSubtract:  {"subtract", computes},
	OpMultiply:  {"multiply", computes},
	OpDivide:    {"divide", computes},
	OpRemainder: {"remainder", computes},

	OpIfWithin:   {"if-within", branches | hasNumber | readsB | hasOther},
	OpIfNumber:   {"if-number", branches},
	OpIfCompare:  {"if-compare", branches | readsB | hasOther},
	OpIfEqual:    {"if-equal", branches | readsB},
	OpIfTrue:     {"if-true", branches},
	OpIfInstance: {"if-instance", branches},
	OpIfShape:    {"if-shape", branches},
	OpIfVariant:  {"if-variant", branches},

	OpField:     {"field", gives | readsA | hasNumber},
	OpSelect:    {"select", gives | readsA | hasOther},
	OpGlobal:    {"global", gives | hasOther},
	OpLoad:      {"load", gives | readsA},
	OpStore:     {"store", readsA | readsB | hasNext},
	OpNext:      {"next", writesTo | branches},
	OpRefGet:    {"ref-get", gives | readsA},
	OpRefCommit: {"ref-commit", readsTo | readsB | branches},

	OpNative1: {"native", gives | readsB},
	OpNative2: {"native", gives | readsA | readsB},
	OpNativeN: {"native", gives},
	OpNode:    {"node", gives | mayReadA | readsB},
	OpCall:    {"call", gives},
	OpReturn:  {"return", readsB},

	OpStep:      {"step", hasNext},
	OpPush:      {"push", hasNumber | hasNext},
	OpPushAhead: {"push-ahead", hasNumber | hasNext},
	OpPop:       {"pop", hasNext},
	OpMask:      {"mask", gives},
	OpRegion:    {"region", readsB | hasNext},
	OpSucceed:   {"succeed", readsB},
	OpPerform:   {"perform", mayReadA | readsB},
	OpFinish:    {"finish", 0},
	OpRun:       {"run", readsB},
	OpContinue:  {"continue", readsA},
	OpTailCall:  {"tail-call", 0},
}

func (in *Instr) uses(some fields) bool { return forms[in.Op].uses&some != 0 }

func (in *Instr) isGuard() bool { return OpIfInstance <= in.Op && in.Op <= OpIfVariant }

// args returns what an instruction reads besides A and B.
func (in *Instr) args() []Operand {
	if call, ok := in.Data.(*Call); ok {
		return call.Args
	}
	if in.Note != nil {
		return in.Note.Args
	}
	return nil
}

// edges calls visit for each instruction that can follow this one in its activation, with the name of the way there.
func (in *Instr) edges(visit func(way string, to *Instr)) {
	if in.uses(hasNext) {
		visit("next", in.Next)
	}
	if in.uses(hasElse) {
		visit("else", in.Else)
	}
	if in.uses(hasOther) {
		visit("other", in.Other)
	}
	if at, pushes := in.Data.(*Resumption); pushes {
		visit("value", at.next)
		if at.onCause != nil {
			visit("cause", at.onCause.next)
		}
		if in.Op == OpPushAhead {
			visit("built", at.Built)
		}
	}
}
