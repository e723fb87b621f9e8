// Package reference is the manual of the built-in library, for zrepl doc and for docs/reference. All of it comes
// from the library's declarations.
package reference

//go:generate go test . -run TestPagesAreFresh -update

import (
	"cmp"
	"slices"
	"strings"

	"zrepl/lang/check"
	"zrepl/lang/check/index"
	"zrepl/lang/eval"
	"zrepl/lang/library"
)

// Reference holds every public name of the library.
type Reference struct {
	// Topics is sorted by name.
	Topics []*Topic
}

// Topic is one name of one owner: a method with its overloads, or a class with its companion.
type Topic struct {
	Package string
	// Owner is like ZIO# or Fiber.Status., and empty for a name that the package holds.
	Owner        string
	Member       string
	Declarations []check.Declaration

	inherited bool // from a type that has the topic too
}

// New reads the library.
func New() *Reference {
	ref, pkg := new(Reference), ""
	owners := eval.New(library.Modules(), nil).Checker.Catalogue()
	var packages []string
	for _, owner := range owners {
		if owner.IsPackage {
			packages = append(packages, owner.Prefix)
		}
		for _, prefix := range packages { // An outer package comes before those within it.
			if strings.HasPrefix(owner.Prefix, prefix) {
				pkg = prefix
			}
		}
		var last *Topic
		for _, d := range owner.Members {
			if last == nil || last.Member != d.Name {
				last = &Topic{Package: strings.TrimSuffix(pkg, "."), Owner: owner.Prefix[len(pkg):], Member: d.Name}
				ref.Topics = append(ref.Topics, last)
			}
			last.Declarations = append(last.Declarations, d)
			if last.Package == "zio" && last.Owner == "" && d.Entry.Kind == index.Extension {
				last.Owner = extended(d.Signature)
			}
		}
	}
	slices.SortStableFunc(ref.Topics, func(a, b *Topic) int { return cmp.Compare(a.Name(), b.Name()) })
	ref.markInherited()
	return ref
}

// markInherited counts Duration's members as its own, although ZIO borrows the class from Java.
func (r *Reference) markInherited() {
	paths := map[string]bool{}
	for _, t := range r.Topics {
		paths[t.path()] = true
	}
	for _, t := range r.Topics {
		t.inherited = t.path() != "zio.Duration#"+t.Member &&
			!slices.ContainsFunc(t.Declarations, func(d check.Declaration) bool { return d.Path == t.path() || !paths[d.Path] })
	}
}

func (t *Topic) path() string { return t.Package + "." + t.Name() }

// extended returns the owner of an extension method. ZIO's name for a number that a unit follows is DurationSyntax.
func extended(signature string) string {
	if strings.HasSuffix(signature, ": Duration") {
		return "DurationSyntax#"
	}
	_, receiver, _ := strings.Cut(signature[strings.IndexByte(signature, '('):], ": ")
	return receiver[:strings.IndexAny(receiver, "[)")] + "#"
}

// Name is like ZIO#timeout or ZIO.sleep.
func (t *Topic) Name() string { return t.Owner + t.Member }

var listedPackages = []string{"zio", "zio.concurrent", "zio.metrics", "zio.stm", "zio.stream", "zio.test"}

// IsListed reports whether the topic is a member that ZIO gives one of its types, in one of the listed packages.
// What Scala gives them, and the implicits that nobody calls by name, are left out.
func (t *Topic) IsListed() bool {
	return slices.Contains(listedPackages, t.Package) && t.Owner != "" && !t.isUniversal() && slices.ContainsFunc(t.Declarations, func(d check.Declaration) bool {
		return !strings.HasPrefix(d.Path, "scala.") && !strings.HasPrefix(d.Path, "java.lang.") && !strings.HasPrefix(d.Signature, "implicit ")
	})
}

func (t *Topic) isCore() bool { return t.Package == "zio" || t.Package == "zio.stm" }

// isUniversal reports whether every value has a member of this name.
func (t *Topic) isUniversal() bool {
	return t.Member == "toString" || t.Member == "equals" || t.Member == "hashCode"
}

func (t *Topic) isType() bool {
	return slices.ContainsFunc(t.Declarations, func(d check.Declaration) bool {
		return d.Entry != nil && (d.Entry.IsTemplate() || d.Entry.Kind == index.Type || d.Entry.Kind == index.Export)
	})
}

func (r *Reference) where(keep func(*Topic) bool) []*Topic {
	return slices.DeleteFunc(slices.Clone(r.Topics), func(t *Topic) bool { return !keep(t) })
}

// Names returns the names of the listed topics.
func (r *Reference) Names() []string { return spelt(r.where((*Topic).IsListed), (*Topic).Name) }

func spelt(topics []*Topic, spell func(*Topic) string) []string {
	names := make([]string, len(topics))
	for i, t := range topics {
		names[i] = spell(t)
	}
	return slices.Compact(names)
}

// comment is a doc comment, taken apart.
type comment struct{ sentence, rule, example string }

func commentOf(d check.Declaration) comment {
	prose, example, _ := strings.Cut(d.Doc, "{{{\n")
	example, after, _ := strings.Cut(example, "}}}")
	sentence, rule, _ := strings.Cut(prose+"\n"+after, "\n\n")
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return comment{oneLine(sentence), oneLine(rule), strings.TrimRight(example, "\n")}
}

// definition returns the source of a member that has to do with interruption, unless Go implements it.
func definition(d check.Declaration) string {
	if d.Entry == nil || d.Entry.Kind != index.Def || !d.Entry.HasBody() || !strings.HasPrefix(d.Path, "zio.") ||
		commentOf(d).example == "" && !strings.Contains(strings.ToLower(d.Name+d.Doc), "interrupt") {
		return ""
	}
	span := d.Entry.Span()
	if strings.HasSuffix(span.Text(), "= native") {
		return ""
	}
	_, column := span.Position()
	return strings.ReplaceAll(span.Text(), "\n"+strings.Repeat(" ", column-1), "\n")
}
