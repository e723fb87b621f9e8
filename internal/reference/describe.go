package reference

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mitchellh/go-wordwrap"

	"zrepl/internal/report"
	"zrepl/lang/check/advice"
	"zrepl/lang/source"
)

const (
	width  = 96
	indent = "  "
	// maxShown is how many owners of a bare name are shown in full. The rest are only named.
	maxShown = 3
)

// Describe returns what a terminal shows for a name, which may be bare, have an owner, or have a package too.
// With no name it lists ZIO's types. An error is a *source.Diagnostic.
func (r *Reference) Describe(name string, palette report.Palette) (string, error) {
	if name == "" {
		types := r.where(func(t *Topic) bool { return t.Owner == "" && t.isType() && strings.HasPrefix(t.Package, "zio") })
		return "Name one of these types, or a member such as ZIO#timeout or ZIO.sleep.\n\n" + wrapped(strings.Join(spelt(types, (*Topic).Name), " ")), nil
	}
	found := r.find(name)
	if len(found) == 0 {
		return "", r.unknown(name)
	}
	shown := 1
	for shown < min(len(found), maxShown) && rank(found[shown]) == rank(found[0]) {
		shown++
	}
	var sections []string
	for _, t := range found[:shown] {
		sections = append(sections, r.sections(t, palette)...)
	}
	if others := found[shown:]; len(others) > 0 {
		sections = append(sections, palette.Paint(report.Faint, "See also")+"\n"+wrapped(strings.Join(spelt(others, (*Topic).title), " ")))
	}
	return strings.Join(sections, "\n\n"), nil
}

// title is a name that finds the topic alone, or at least first.
func (t *Topic) title() string {
	if t.isCore() {
		return t.Name()
	}
	return t.path()
}

// find returns the topics that a name may mean, likeliest first. A dot serves for # if need be, and the reverse.
func (r *Reference) find(name string) []*Topic {
	for _, spell := range []func(string) string{strings.Clone, strings.NewReplacer("#", ".").Replace} {
		suffix := spell(name)
		found := r.where(func(t *Topic) bool {
			return t.Member == name && !t.inherited ||
				len(name) > len(t.Member) && strings.HasSuffix(spell("."+t.path()), "."+suffix)
		})
		if len(found) > 0 {
			slices.SortStableFunc(found, func(a, b *Topic) int { return cmp.Compare(rank(a), rank(b)) })
			return slices.CompactFunc(found, func(a, b *Topic) bool { // The second is under an alias of the first's owner.
				return a.Owner == b.Owner && a.Declarations[0].Path == b.Declarations[0].Path
			})
		}
	}
	return nil
}

// rank puts ZIO before the rest of the library, and within each, types and the effect type's members first.
func rank(t *Topic) int {
	tier := 2
	switch t.Owner {
	case "":
		tier = 0
	case "ZIO#", "ZIO.", "Fiber#":
		tier = 1
	}
	if t.Package != "zio" {
		tier += 3
	}
	return tier
}

func (r *Reference) unknown(name string) *source.Diagnostic {
	problem := source.Errorf(source.Span{}, "the reference has nothing called `%s`", name)
	parts := strings.FieldsFunc(name, func(c rune) bool { return c == '.' || c == '#' })
	for _, part := range parts {
		if what, ok := advice.Unsupported(part); ok {
			return problem.WithHint("zrepl leaves it out: %s", what)
		}
	}
	topics, spell := slices.Clone(r.Topics), (*Topic).Name
	slices.SortStableFunc(topics, func(a, b *Topic) int { return cmp.Compare(rank(a), rank(b)) })
	if len(parts) == 1 {
		spell = func(t *Topic) string { return t.Member }
	}
	if len(parts) > 0 {
		if hint, ok := advice.ForName(parts[len(parts)-1]); ok {
			return problem.WithHint("%s", hint)
		}
	}
	if nearest, ok := advice.Nearest(name, spelt(topics, spell)); ok {
		return problem.WithHint("did you mean `%s`?", nearest)
	}
	return problem.WithHint("`zrepl doc --list` prints ZIO's names")
}

func (r *Reference) sections(t *Topic, palette report.Palette) []string {
	sections := []string{palette.Paint(report.Strong, t.title())}
	add := func(label, text string) {
		if text != "" {
			sections = append(sections, palette.Paint(report.Faint, label)+"\n"+text)
		}
	}
	for _, d := range t.Declarations {
		c := commentOf(d)
		sections = append(sections, indent+palette.Code(d.Signature)+"\n"+wrapped(c.sentence))
		add("Rule", wrapped(c.rule))
		add("Example", indented(c.example))
		add("Definition", indented(palette.Code(definition(d))))
	}
	for _, sign := range []string{"#", "."} {
		members := r.where(func(m *Topic) bool { return m.Package == t.Package && m.Owner == t.Name()+sign })
		add("Members, written "+t.Name()+sign+"name", wrapped(strings.Join(spelt(members, func(m *Topic) string { return m.Member }), " ")))
	}
	return sections
}

func wrapped(text string) string { return indented(wordwrap.WrapString(text, width)) }

func indented(text string) string {
	if text == "" {
		return ""
	}
	return indent + strings.ReplaceAll(text, "\n", "\n"+indent)
}
