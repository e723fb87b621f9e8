package parser

import (
	"errors"
	"iter"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"zrepl/lang/source"
)

// batchSize is the least number of tokens that are worth a batch of their own.
const batchSize = 500

// batch is a run of statements that the grammar reads apart from the code around it, where one token stands for it.
// The grammar is most of what parsing costs, in time and in memory. So the batches of a long file share the cores,
// and what the grammar made of each is dropped once it has been converted.
type batch struct {
	start, end int // end is the index of a separator, or of the end of input
	once       sync.Once
	matched    *statementList
	err        error
}

// startBatches cuts the tokens into batches, and has the other cores begin on them. It returns the outermost.
func (p *parse) startBatches() *batch {
	p.batches = cut(p.tokens)
	starts := slices.Sorted(maps.Keys(p.batches))
	var taken atomic.Int32
	for range min(len(starts), runtime.GOMAXPROCS(0)) - 1 {
		go func() {
			for next := int(taken.Add(1)); next < len(starts); next = int(taken.Add(1)) {
				p.await(p.batches[starts[next]])
			}
		}()
	}
	return p.batches[0]
}

// cut returns batches by their start. One is the whole text, and each other lies between two separators of a block.
func cut(tokens []token) map[int]*batch {
	type bracket struct {
		isBlock bool
		start   int // of the run so far, or 0 if there is none
	}
	batches := map[int]*batch{0: {end: len(tokens) - 1}}
	open := []bracket{{isBlock: true}}
	previous := &token{kind: keyword, text: ";"}
	for i := range tokens {
		switch t, in := &tokens[i], &open[len(open)-1]; {
		case t.isOpener():
			open = append(open, bracket{isBlock: t.is("{") && !previous.is("for")})
		case t.isCloser() && len(open) > 1:
			open = open[:len(open)-1]
		case t.is(bodyArrow), t.is("case") && !tokens[i+1].is("class") && !tokens[i+1].is("object"):
			in.start = 0 // the statements from here on belong to another list
		case !t.is(";") || !in.isBlock || previous.is(";") || previous.is("{") || previous.is(bodyArrow):
			// No statement ends here.
		case in.start == 0:
			in.start = i + 1
		case i-in.start >= batchSize:
			batches[in.start], in.start = &batch{start: in.start, end: i}, i+1
		}
		previous = &tokens[i]
	}
	return batches
}

// await returns once the grammar has read a batch, on this goroutine if no other has begun.
func (p *parse) await(b *batch) {
	b.once.Do(func() { b.matched, b.err = p.match(b) })
}

func (p *parse) match(b *batch) (*statementList, error) {
	stream, err := lexer.Upgrade(&tokenStream{tokens: p.tokens[:b.end+1], next: b.start, batches: p.batches})
	if err != nil {
		return nil, err
	}
	return grammar().ParseFromLexer(stream)
}

// take returns the statements of a batch, and forgets them.
func (p *parse) take(b *batch) []*statement {
	if p.await(b); b.err != nil {
		refuse(p.grammarMistake())
	}
	matched := b.matched
	if b.matched = nil; matched == nil {
		matched, _ = p.match(b) // for `val a, b = x`; it has been read once without a mistake
	}
	return matched.List
}

// unbatched yields the statements of a list, with those of each batch in its place.
func (p *parse) unbatched(list []*statement) iter.Seq[*statement] {
	return func(yield func(*statement) bool) {
		for i, g := range list {
			run := list[i : i+1]
			if g.Batch != nil {
				run = p.take(p.batches[g.Batch.Pos.Offset])
			}
			for _, g := range run {
				if !yield(g) {
					return
				}
			}
		}
	}
}

// grammarMistake returns the first mistake that the grammar finds in any batch, or nil.
func (p *parse) grammarMistake() *source.Diagnostic {
	var first error
	offset := func(err error) int {
		if placed, ok := errors.AsType[participle.Error](err); ok {
			return placed.Position().Offset
		}
		return 0
	}
	for _, start := range slices.Sorted(maps.Keys(p.batches)) {
		b := p.batches[start]
		if p.await(b); b.err != nil && (first == nil || offset(b.err) <= offset(first)) {
			first = b.err
		}
	}
	if first == nil {
		return nil
	}
	return p.explain(first)
}
