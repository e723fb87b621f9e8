package check

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// builtIn lists the artifacts of dev.zio that zrepl's library stands for.
var builtIn = []string{"zio", "zio-streams", "zio-concurrent", "zio-test", "zio-test-sbt", "zio-test-junit"}

var (
	usingDependency = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^\W*//> *using +(?:test\.)?(?:deps?|libs?|dependency|dependencies) .*`)
	})
	coordinates = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\w.-]+):{1,3}([\w.-]+)`) })
)

// checkDirectives notes the version of Scala, and warns of each library that a `//> using dep` line names and zrepl lacks.
func (c *Checker) checkDirectives(file *ast.File) {
	header := file.Span
	if len(file.Stmts) > 0 {
		header.End = file.Stmts[0].Pos().Start
	}
	if version := strings.Split(header.File.Version(header.Text()), "."); len(version) > 1 && version[0] == "3" {
		minor, err := strconv.Atoi(version[1])
		c.before37[header.File] = err == nil && minor < 7
	}
	if !strings.Contains(header.Text(), "//>") {
		return
	}
	for _, line := range usingDependency().FindAllStringIndex(header.Text(), -1) {
		c.checkDependencies(header.File.Span(int(header.Start)+line[0], int(header.Start)+line[1]))
	}
}

// importsDependency reports whether an import is Ammonite's way to ask for a library.
func importsDependency(node *ast.Import) bool {
	return len(node.Path) > 0 && (node.Path[0].Name == "$ivy" || node.Path[0].Name == "$dep")
}

func (c *Checker) checkDependencies(at source.Span) {
	text := at.Text()
	for _, m := range coordinates().FindAllStringSubmatchIndex(text, -1) {
		if group, artifact := text[m[2]:m[3]], text[m[4]:m[5]]; group != "dev.zio" || !slices.Contains(builtIn, artifact) {
			problem := lacking(at.File.Span(int(at.Start)+m[0], int(at.Start)+m[1]), "zrepl does not have the library `%s`, and cannot fetch it", artifact)
			problem.Severity = source.Warning
			c.problems.add(problem.WithHint("only the code that uses it is refused"))
		}
	}
}
