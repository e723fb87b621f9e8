package sketch

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

//go:embed forms.txt
var formsText string

// form is one way to make an effect, of arity others.
type form struct {
	name   string
	arity  int
	weight int
	fibers int
	scala  string
	uses   []*shared
}

var (
	forms    = readForms()
	formLine = regexp.MustCompile(`(?m)^(\w+) +(\d+) +(\d) +(.*)$`)
	hole     = regexp.MustCompile(`\$\d`)
)

func readForms() (forms []*form) {
	for _, match := range formLine.FindAllStringSubmatch(formsText, -1) {
		weight, _ := strconv.Atoi(match[2])
		fibers, _ := strconv.Atoi(match[3])
		forms = append(forms, &form{match[1], len(hole.FindAllString(match[4], -1)), weight, fibers, match[4], sharedIn(match[4])})
	}
	return forms
}

func formNamed(name string) *form {
	if i := slices.IndexFunc(forms, func(f *form) bool { return f.name == name }); i >= 0 {
		return forms[i]
	}
	return nil
}

// reach is a set of the variables that lambdas bind, with a bit for each.
type reach uint

var variables = [...]string{"fiber", "restore"}

func mentions(scala, suffix string) (found reach) {
	for i, name := range variables {
		if strings.Contains(scala, name+suffix) {
			found |= 1 << i
		}
	}
	return found
}

// fits reports whether all the variables that the form uses are in reach.
func (f *form) fits(around reach) bool {
	return mentions(f.scala, "")&^mentions(f.scala, " =>")&^around == 0
}

// binds returns the variables that the form brings into the reach of one of its parts.
func (f *form) binds(part int) reach {
	before, _, _ := strings.Cut(f.scala, "$"+strconv.Itoa(part))
	return mentions(before, " =>")
}

func fill(scala, n string, part func(index int) string) string {
	return hole.ReplaceAllStringFunc(strings.ReplaceAll(scala, "$n", n), func(h string) string { return part(int(h[1] - '0')) })
}
