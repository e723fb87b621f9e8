package check_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"zrepl/lang/check"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/types"
)

func randomType(random *rand.Rand, depth int) string {
	leaves := []string{"Int", "String", "Any", "AnyRef", "Nothing", "Throwable", "Exception", "Unit"}
	forms := []string{"List[#]", "Seq[#]", "Option[#]", "Some[#]", "Ref[#]", "Either[#, #]", "(#, #)", "(# => #)", "ZIO[#, #, #]", "Exit[#, #]", "(# | #)", "(# & #)"}
	if depth == 0 || random.IntN(4) == 0 {
		return leaves[random.IntN(len(leaves))]
	}
	text := forms[random.IntN(len(forms))]
	for strings.Contains(text, "#") {
		text = strings.Replace(text, "#", randomType(random, depth-1), 1)
	}
	return text
}

func readType(t *testing.T, c *check.Checker, text string) types.Type {
	t.Helper()
	file, err := parser.Parse(source.NewFile("test.z", fmt.Sprintf("List.empty[%s]", text)))
	if err != nil {
		t.Fatal(err)
	}
	list, problems := c.TypeOf(file.Stmts[0].(ast.Expr))
	if len(problems) > 0 {
		t.Fatalf("%s: %v", text, problems[0])
	}
	return list.(*types.Named).Args[0]
}

func TestLawsOfSubtyping(t *testing.T) {
	t.Parallel()
	c, random := newChecker(nil), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		a, b := readType(t, c, randomType(random, 2)), readType(t, c, randomType(random, 2))
		join, meet := c.Join(a, b), c.Meet(a, b)
		for law, holds := range map[string]bool{
			"a join is above both":            c.IsSubtype(a, join) && c.IsSubtype(b, join),
			"a meet is below both":            c.IsSubtype(meet, a) && c.IsSubtype(meet, b),
			"a meet is below the join":        c.IsSubtype(meet, join),
			"a type reads back as it prints":  c.IsSame(a, readType(t, c, c.Format(a))),
			"a join with a supertype is that": !c.IsSubtype(a, b) || c.IsSubtype(c.Union(true, a, b), b),
		} {
			if !holds {
				t.Errorf("%s: not for %s and %s", law, c.Format(a), c.Format(b))
			}
		}
	}
}
