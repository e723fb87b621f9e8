package parser

import "zrepl/lang/source"

// recognizeSlip explains the unexpected token at i as a typical mistake, or returns nil.
func (p *parse) recognizeSlip(i int, wanted string) *source.Diagnostic {
	return nil
}
