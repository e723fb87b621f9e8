package learn

import (
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
)

func TestMarkdown(t *testing.T) {
	golden.Check(t, "testdata/markdown.txt", func(example golden.Example) string {
		var out strings.Builder
		page{out: &out}.text(example.Program)
		return strings.TrimPrefix(out.String(), "\n")
	})
}
