package sketch

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	//go:embed forms.txt
	formsText string
	//go:embed streams.txt
	streamsText string
)

// kind is the type of a form or of a hole in one.
type kind int

const (
	step kind = iota // an effect
	flow             // a stream
)

// kinds has each kind's sign in a hole, its type in Scala, and its plainest form.
var kinds = [...]struct{ sign, scala, plain string }{step: {"$", "Step", "value"}, flow: {"#", "Flow", "items"}}

// form is one way to make an effect or a stream, of other ones.
type form struct {
	name    string
	kind    kind
	parts   []kind
	weight  int
	fibers  int
	scala   string
	uses    []*shared
	streams bool // only the series about streams and pools has it
}

var (
	forms    = slices.Concat(readForms(formsText, false), readForms(streamsText, true))
	formLine = regexp.MustCompile(`^(\w+) +(\d+) +(\d) +(.*)$`)
	hole     = regexp.MustCompile(`[$#]\d`)
)

func readForms(text string, streams bool) (forms []*form) {
	made := step
	for line := range strings.SplitSeq(text, "\n") {
		if line == "type Flow" {
			made = flow
		}
		if match := formLine.FindStringSubmatch(line); match != nil {
			weight, _ := strconv.Atoi(match[2])
			fibers, _ := strconv.Atoi(match[3])
			forms = append(forms, &form{match[1], made, partsOf(match[4]), weight, fibers, match[4], sharedIn(match[4]), streams})
		}
	}
	return forms
}

func partsOf(scala string) []kind {
	holes := hole.FindAllString(scala, -1)
	parts := make([]kind, len(holes))
	for _, h := range holes {
		if strings.HasPrefix(h, kinds[flow].sign) {
			parts[h[1]-'0'] = flow
		}
	}
	return parts
}

func formNamed(name string) *form {
	if i := slices.IndexFunc(forms, func(f *form) bool { return f.name == name }); i >= 0 {
		return forms[i]
	}
	return nil
}

// reach is a set of the variables that lambdas bind, with a bit for each.
type reach uint

var variables = [...]string{"fiber", "restore", "pool"}

func mentions(scala, suffix string) (found reach) {
	for i, name := range variables {
		if strings.Contains(scala, name+suffix) {
			found |= 1 << i
		}
	}
	return found
}

// place is a hole in a program.
type place struct {
	kind   kind
	around reach
}

// fits reports whether the form has the kind that a place needs, and all the variables that it uses are in reach there.
func (f *form) fits(p place) bool {
	return f.kind == p.kind && mentions(f.scala, "")&^mentions(f.scala, " =>")&^p.around == 0
}

// placeOf returns the place of one of the form's parts, given the form's own.
func (f *form) placeOf(part int, own place) place {
	before, _, _ := strings.Cut(f.scala, kinds[f.parts[part]].sign+strconv.Itoa(part))
	return place{f.parts[part], own.around | mentions(before, " =>")}
}

func fill(scala, n string, part func(index int) string) string {
	return hole.ReplaceAllStringFunc(strings.ReplaceAll(scala, "$n", n), func(h string) string { return part(int(h[1] - '0')) })
}
