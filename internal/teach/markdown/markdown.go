// Package markdown is the dialect of lessons: CommonMark with tables, and without HTML. A lesson may come from
// anyone, and `<fiber 3>` in one is text.
package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/util"
)

// Parse returns the tree of a text.
func Parse(text []byte) ast.Node {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(inOrder(
			parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
			parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(),
			parser.NewParagraphParser(),
		)...),
		parser.WithInlineParsers(inOrder(parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), parser.NewEmphasisParser())...),
		parser.WithParagraphTransformers(inOrder[parser.ParagraphTransformer](parser.LinkReferenceParagraphTransformer)...),
		parser.WithExtensions(extension.NewTableParser()),
	).Parse(text)
}

func inOrder[T any](values ...T) (ranked []util.PrioritizedValue[T]) {
	for i, value := range values {
		ranked = append(ranked, util.Prioritized(value, i))
	}
	return ranked
}

// HTML renders a text for a page. It holds no script, and no link that would run one.
func HTML(text string) string {
	var out strings.Builder
	source := []byte(text)
	_ = html.New(html.WithExtensions(extension.NewTableHTMLRenderer())).Render(&out, source, Parse(source)) // A builder cannot fail.
	return out.String()
}
