package markdown

import (
	"strings"
	"testing"
)

func TestHTML(t *testing.T) {
	for text, want := range map[string]string{
		"1. one\n2. two":                  "<ol>\n<li>one</li>\n<li>two</li>\n</ol>",
		"| a | b |\n|---|---|\n| 1 | 2 |": "<td>2</td>",
		"a *> b *> c":                     "<p>a *&gt; b *&gt; c</p>",
		"<script>alert(1)</script>":       "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>",
		"it is <b onclick=x>":             "<p>it is &lt;b onclick=x&gt;</p>",
		"[go](javascript:alert(1))":       `<a href="">go</a>`,
		"<javascript:alert(1)>":           `<a href="">`,
	} {
		if got := HTML(text); !strings.Contains(got, want) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
