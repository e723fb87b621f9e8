package sketch

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"text/template"
)

var (
	//go:embed forms.txt
	formsText string
	//go:embed prelude.scala
	prelude string
	//go:embed stage.scala
	stageText string
)

// form is one way to make an effect, of Arity others.
type form struct {
	Name   string
	Arity  int
	weight int
	fibers int
	scala  string
}

var (
	forms    = readForms()
	formLine = regexp.MustCompile(`(?m)^(\w+) +(\d+) +(\d) +(.*)$`)
	hole     = regexp.MustCompile(`\$\d`)
	// numbered finds a string literal that holds $n.
	numbered = regexp.MustCompile(`"([\w ]*)\$n([\w ]*)"`)
)

func readForms() (forms []*form) {
	for _, match := range formLine.FindAllStringSubmatch(formsText, -1) {
		weight, _ := strconv.Atoi(match[2])
		fibers, _ := strconv.Atoi(match[3])
		forms = append(forms, &form{match[1], len(hole.FindAllString(match[4], -1)), weight, fibers, match[4]})
	}
	return forms
}

func formNamed(name string) *form {
	if i := slices.IndexFunc(forms, func(f *form) bool { return f.Name == name }); i >= 0 {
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

// Interpreted returns the form as the stage has it, where its number and its parts come from `term`.
func (f *form) Interpreted() string {
	return fill(numbered.ReplaceAllString(f.scala, `("$1" + $$n + "$2")`), "term.n", func(index int) string {
		return "step(term.parts(" + strconv.Itoa(index) + "), fiber, restore)"
	})
}

// Stage returns the source of a Scala program that runs terms on ZIO. It builds their effects with the same
// expressions that Source writes out, so one compilation serves any number of programs.
func Stage() string {
	var text strings.Builder
	data := map[string]any{"Prelude": prelude, "Forms": forms}
	if err := template.Must(template.New("stage").Parse(stageText)).Execute(&text, data); err != nil {
		panic(err)
	}
	return text.String()
}
