// Package advice knows what a learner may have meant by a name that zrepl does not have.
package advice

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"
)

// Each line of a table is some names, a tab, and what to say about them.
var (
	//go:embed members.tsv
	members string
	//go:embed names.tsv
	names string
	//go:embed units.tsv
	units string
	//go:embed unsupported.tsv
	unsupported string
)

// ForMember returns a hint for a member that ZIO 1 or cats-effect has, and ZIO 2 calls something else.
func ForMember(name string) (hint string, ok bool) { return find(members, name) }

// ForName returns a hint for an unqualified name from another library or language.
func ForName(name string) (hint string, ok bool) {
	if hint, ok = find(names, name); ok {
		return hint, true
	}
	return ForMember(name)
}

// Unit returns the unit of time that a name is short for.
func Unit(name string) (unit string, ok bool) { return find(units, name) }

// Unsupported says what a name belongs to, if that is a part of ZIO or Scala which zrepl leaves out.
func Unsupported(name string) (what string, ok bool) { return find(unsupported, name) }

func find(table, name string) (string, bool) {
	for line := range strings.Lines(table) {
		if keys, text, _ := strings.Cut(line, "\t"); slices.Contains(strings.Fields(keys), name) {
			return strings.TrimSpace(text), true
		}
	}
	return "", false
}

// OnlyForCompiler reports whether an import path holds annotations or switches, which mean nothing at run time.
func OnlyForCompiler(path string) bool {
	path = strings.TrimPrefix(path, "scala.")
	return slices.ContainsFunc([]string{"annotation", "language", "compiletime", "unchecked", "zio.stacktracer"}, func(prefix string) bool {
		return strings.HasPrefix(path, prefix)
	})
}

// Nearest returns the known name that a misspelt one is closest to, if any is close. The first wins a tie.
func Nearest(name string, known []string) (nearest string, ok bool) {
	lower := strings.ToLower(name)
	best := len([]rune(name))/3 + 1
	for _, candidate := range known {
		if candidate == name || len(candidate) > len(name)+best || len(name) > len(candidate)+best {
			continue
		}
		if distance := edlib.OSADamerauLevenshteinDistance(lower, strings.ToLower(candidate)); distance < best {
			nearest, best = candidate, distance
		}
	}
	return nearest, nearest != ""
}
