package parser

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/alecthomas/participle/v2/lexer"
)

// batchSize is the least number of tokens in a batch that is not the last.
const batchSize = 2000

// batch is a run of top-level statements. The grammar is most of what parsing costs, so the batches of a long
// file share the cores.
type batch struct {
	start, end int // end is the index of a separator, or of the end of input
	matched    *program
	err        error
}

// match runs the grammar over the tokens.
func (p *parse) match() []*statement {
	batches := p.batches()
	var taken atomic.Int32
	work := func() {
		for next := int(taken.Add(1)); next <= len(batches); next = int(taken.Add(1)) {
			batches[next-1].match(p.tokens)
		}
	}
	var others sync.WaitGroup
	for range min(len(batches), runtime.GOMAXPROCS(0)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	var all []*statement
	for _, b := range batches {
		if b.err != nil {
			refuse(p.explain(b.err))
		}
		all = append(all, b.matched.List...)
	}
	return all
}

func (b *batch) match(tokens []token) {
	var stream *lexer.PeekingLexer
	if stream, b.err = lexer.Upgrade(&tokenStream{tokens: tokens[:b.end+1], next: b.start}); b.err == nil {
		b.matched, b.err = grammar().ParseFromLexer(stream)
	}
}

// batches cuts the tokens at separators that are outside all brackets.
func (p *parse) batches() []batch {
	var batches []batch
	start, depth := 0, 0
	for i := range p.tokens {
		switch t := &p.tokens[i]; t.symbol() {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		case bodyArrow:
			if depth == 0 {
				depth++ // the rest of the file is the body of a lambda
			}
		case ";":
			if depth == 0 && i-start >= batchSize {
				batches, start = append(batches, batch{start: start, end: i}), i+1
			}
		}
	}
	return append(batches, batch{start: start, end: len(p.tokens) - 1})
}
