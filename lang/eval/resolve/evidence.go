package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
)

// proof is what an implicit parameter of type `From <:< To` claims. It tells what the type parameters in To are.
type proof struct{ from, to *typ }

// proofOf reports whether a parameter is evidence that one type is another.
func (r *Resolver) proofOf(node *ast.Param, s *scope) (proof, bool) {
	if claim, ok := node.Type.(*ast.InfixType); ok && (claim.Op == "<:<" || claim.Op == "=:=") {
		return proof{r.typeFrom(claim.Left, s), r.typeFrom(claim.Right, s)}, true
	}
	return proof{}, false
}

// noteProofs adds the proofs of a parameter list to a signature. It reports whether that is all that is needed of
// the list, as in the library, whose code never uses them.
func (r *Resolver) noteProofs(sig *signature, list *ast.ParamList) bool {
	before := len(sig.proofs)
	for _, node := range list.List {
		if claim, ok := r.proofOf(node, sig.scope); ok {
			sig.proofs = append(sig.proofs, claim)
		}
	}
	return sig.scope.library && list.Implicit && len(sig.proofs)-before == len(list.List)
}

// assume takes in what the proofs of a method show.
func (in *inference) assume(proofs []proof) {
	for _, claim := range proofs {
		in.learn(claim.to, in.solved(claim.from))
	}
}

// trivialEvidence stands for an implicit argument of no known type, such as a `<:<`, which can only be applied.
func trivialEvidence(s *scope) ir.Expr {
	value := &ir.Var{Name: "value"}
	return &ir.Lambda{Function: s.function([]*ir.Var{value}, local(value))}
}

// isOmittedEvidence reports whether an argument list passes what the library leaves out of its signatures.
func (r *Resolver) isOmittedEvidence(list argumentList) bool {
	return len(list.items) > 0 && !slices.ContainsFunc(list.items, func(arg *argument) bool {
		if arg.lower != nil && !isPath(arg.node) {
			return true
		}
		c := arg.resolve(nil).typ.classOrNil()
		return c == nil || c.path != "zio.Trace" && c.path != "zio.Unsafe"
	})
}
