package text

import (
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
)

func addLines(natives vm.Natives) {
	core.Define(natives, "java.lang.String#", vm.Natives{
		"wholeLines": func(t *vm.Thread, s Value) Value { return stringSeq(lines(t.Text(s))) },
		"stripMargin": func(t *vm.Thread, s, marginChar Value) Value {
			margin, stripped := soughtChars(t, marginChar).String(), lines(t.Text(s))
			for i, line := range stripped {
				if rest, ok := strings.CutPrefix(strings.TrimLeftFunc(line, func(r rune) bool { return r <= ' ' }), margin); ok {
					stripped[i] = rest
				}
			}
			return vm.String(strings.Join(stripped, ""))
		},
	})
}

// lines cuts text after each LF, CR or CRLF.
func lines(text string) (cut []string) {
	for text != "" {
		end := strings.IndexAny(text, "\r\n") + 1
		if end == 0 {
			end = len(text)
		} else if strings.HasPrefix(text[end-1:], "\r\n") {
			end++
		}
		cut, text = append(cut, text[:end]), text[end:]
	}
	return cut
}

func stringSeq(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = vm.String(text)
	}
	return core.Seq(items)
}
