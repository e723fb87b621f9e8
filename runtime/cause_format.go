package runtime

import (
	"fmt"
	"strings"
)

func (k CauseKind) String() string {
	return [...]string{"Empty", "Fail", "Die", "Interrupt", "Then", "Both", "Stackless"}[k]
}

// Format prints the tree as ZIO does, given the text between each leaf's brackets.
func (c *Cause) Format(content func(leaf *Cause) string) string {
	var text strings.Builder
	c.format(&text, content)
	return text.String()
}

func (c *Cause) format(text *strings.Builder, content func(leaf *Cause) string) {
	if text.WriteString(c.Kind.String()); c.Kind == CauseEmpty {
		return
	}
	text.WriteByte('(')
	switch c.Kind {
	case CauseStackless:
		c.Left().format(text, content)
		fmt.Fprintf(text, ",%t", c.Stackless)
	case CauseThen, CauseBoth:
		c.Left().format(text, content)
		text.WriteByte(',')
		c.right.format(text, content)
	default:
		text.WriteString(content(c))
	}
	text.WriteByte(')')
}

// String prints the tree without traces: Then(Fail(boom),Interrupt(Runtime(2,...))).
func (c *Cause) String() string {
	return c.Format(func(leaf *Cause) string { return leaf.Value.String() })
}
