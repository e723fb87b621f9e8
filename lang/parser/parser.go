// Package parser turns Scala 2.13 and Scala 3 source text into a syntax tree.
//
// It works in four stages. The scanner splits the text into tokens; the layout pass rewrites line
// breaks, indentation and the two dialects into one bracketed form; a participle grammar reads that form;
// and conversion builds the tree of package ast. The first mistake that a stage finds ends the parse;
// Diagnose then looks for more, one statement at a time.
package parser

import (
	"cmp"
	"errors"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// Parse parses a whole file. The error is a *source.Diagnostic.
func Parse(file *source.File) (*ast.File, error) {
	return ParseRange(file, 0, len(file.Text))
}

// ParseRange parses the statements in file.Text[start:end], which may all be indented. Spans refer to the
// whole file, and the cost depends only on the size of the range.
func ParseRange(file *source.File, start, end int) (*ast.File, error) {
	tree, mistake := (&parse{file: file}).run(start, end)
	if mistake != nil {
		return nil, mistake
	}
	return tree, nil
}

func (p *parse) run(start, end int) (tree *ast.File, mistake *source.Diagnostic) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			// Conversion begins before the grammar has read every batch, but the grammar's mistakes come first.
			mistake = cmp.Or(p.grammarMistake(), r.diagnostic)
		default:
			panic(r)
		}
	}()
	p.tokenize(start, end)
	stmts := p.statements(p.take(p.startBatches()))
	return &ast.File{Loc: at(p.file.Span(start, end)), Stmts: stmts, Dialect: p.dialect}, nil
}

// Incomplete reports whether err, from Parse, says only that the text stopped too early, so that a prompt
// should ask for another line.
func Incomplete(err error) bool {
	d, ok := errors.AsType[*source.Diagnostic](err)
	return ok && d.Span.File != nil && strings.TrimSpace(d.Span.File.Text[d.Span.Start:]) == ""
}

// parse is the state of one reading of a range.
type parse struct {
	file     *source.File
	tokens   []token // after the layout pass
	docs     map[int32]string
	brackets brackets
	batches  map[int]*batch // by their start
	dialect  ast.Dialect
	warnings []*source.Diagnostic

	isFragment bool // the range may be inside braces
	isText     bool // it is neither too large nor binary

	placeholders     []*ast.Param // the underscores that no expression has bound yet
	placeholderCount int
	copiedTokens     int // `val a, b = x` converts x once for each name
}

// refusal is the panic that carries a mistake out to run.
type refusal struct{ diagnostic *source.Diagnostic }

func refuse(d *source.Diagnostic) { panic(refusal{d}) }

func (p *parse) tokenize(start, end int) {
	if end-start > maxBytes {
		refuse(tooLarge(p.file.Span(start, start)))
	}
	if text := p.file.Text[start:end]; strings.Contains(text, "\x00") {
		refuse(notText(p.file.Span(start, start), text))
	}
	p.isText = true
	seen := p.scanAndLayOut(start, end)
	if p.dialect != ast.UnknownDialect {
		return
	}
	switch p.dialect = seen.dialect(); {
	case seen.ambiguous == nil:
	case seen.scala2:
		p.dialect = cmp.Or(p.dialect, ast.Scala3)
		p.scanAndLayOut(start, end)
	case !seen.scala3 && strings.HasSuffix(p.file.Name, ".scala"):
		p.warnings = append(p.warnings, bothReadings(p.span(seen.ambiguous)))
	}
}

func (p *parse) scanAndLayOut(start, end int) (seen evidence) {
	s := scan(p.file, start, end, false)
	if s.err != nil {
		refuse(s.err)
	}
	p.dialect = cmp.Or(p.dialect, dialectOf(p.file.Version(p.file.Text[start:s.tokens[0].start])))
	p.brackets, p.docs = brackets{}, s.docs
	p.matchBrackets(s.tokens)
	p.tokens, seen = p.layOut(s.tokens)
	return seen
}

func (p *parse) span(t *token) source.Span {
	return source.Span{File: p.file, Start: t.start, End: t.end}
}
