package resolve

import (
	"cmp"

	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
)

// report records an error, if a unit is being resolved.
func (r *Resolver) report(problem *source.Diagnostic) {
	if r.pass != nil {
		r.pass.diagnostics = append(r.pass.diagnostics, problem)
	}
}

func (r *Resolver) warns(s *scope) bool { return r.pass != nil && r.pass.Warnings && !s.library }

func (r *Resolver) warn(s *scope, problem *source.Diagnostic) {
	if r.warns(s) {
		problem.Severity = source.Warning
		r.report(problem)
	}
}

// refuse reports an error, and returns code that reports it too: the library is resolved while a program runs.
func (r *Resolver) refuse(s *scope, problem *source.Diagnostic) typed {
	return r.reject(call{scope: s}, problem)
}

// reject is refuse for a call, which may be only a trial.
func (r *Resolver) reject(c call, problem *source.Diagnostic) typed {
	if c.trial != nil {
		c.trial.problem = cmp.Or(c.trial.problem, problem)
	} else {
		r.report(problem)
		c.resolveAll()
	}
	return typed{expr: r.mistake(c, problem)}
}

func (r *Resolver) mistake(c call, problem *source.Diagnostic) ir.Expr {
	mistake := &ir.Mistake{Site: c.site, Message: problem.Message, Hint: problem.Hint}
	if c.scope.library && !c.linking && problem.Span.File != nil {
		mistake.Hint = "this is a fault in zrepl's library, at " + problem.Span.String()
	}
	return mistake
}
