package reference

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// minPage is how many topics give a type a page of its own. Smaller types share that of their package.
const minPage = 25

const introduction = `# Reference

These pages are made from the library's declarations by ` + "`go generate ./internal/reference`" + `, and hold what ` + "`zrepl doc`" + ` shows
of ZIO's packages. An inherited member is given once, under the type that defines it.

`

// Page is one Markdown file.
type Page struct{ Name, Text string }

// Pages returns the pages for ZIO's packages, and last their index.
func (r *Reference) Pages() (pages []Page) {
	topics := r.where(func(t *Topic) bool { return strings.HasPrefix(t.Package, "zio") && !t.inherited && !t.isUniversal() })
	sizes := map[string]int{}
	for _, t := range topics {
		sizes[t.outermost()]++
	}
	byPage := map[string][]*Topic{}
	var names []string
	for _, t := range topics {
		name := t.outermost()
		if sizes[name] < minPage {
			name = t.Package
		}
		if byPage[name] = append(byPage[name], t); len(byPage[name]) == 1 {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	contents := introduction
	for _, name := range names {
		pages = append(pages, Page{name + ".md", page(name, byPage[name])})
		contents += fmt.Sprintf("- [%s](%s.md)\n", name, name)
	}
	return append(pages, Page{"README.md", contents})
}

// outermost returns the path of the top-level type that the topic is, or lies within.
func (t *Topic) outermost() string {
	return t.Package + "." + cmp.Or(t.Owner[:max(strings.IndexAny(t.Owner, ".#"), 0)], t.Member)
}

func page(title string, topics []*Topic) string {
	var text strings.Builder
	text.WriteString("# " + title + "\n")
	slices.SortStableFunc(topics, func(a, b *Topic) int { return cmp.Compare(a.Owner, b.Owner) })
	for i, t := range topics {
		if i == 0 || t.Owner != topics[i-1].Owner {
			text.WriteString("\n")
			if t.Owner != "" {
				text.WriteString("## `" + t.Owner + "`\n\n")
			}
		}
		for _, d := range t.Declarations {
			c := commentOf(d)
			text.WriteString(strings.TrimSpace("- `"+d.Signature+"` "+c.sentence+" "+c.rule) + "\n")
			if c.example != "" {
				text.WriteString(indented("```text\n"+c.example+"\n```") + "\n")
			}
		}
	}
	return text.String()
}
