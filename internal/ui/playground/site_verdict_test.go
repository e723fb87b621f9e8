package playground_test

import (
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/teach/markdown"
)

// The course's own test records the terminal's verdict on each of these edits of a solution.
func TestSiteJudgesAsTheTerminalDoes(t *testing.T) {
	v := visit(t)
	for _, example := range golden.Read(t, "../../teach/course/testdata/repairs.txt") {
		name, _, _ := strings.Cut(example.Name, ":")
		v.follow("#course=" + name)
		v.run(strings.NewReplacer(strings.Split(example.Program, "\n")...).Replace(exercise(name).Solution.Text))
		v.see("#status", "Checked")
		want, summary := strings.Split(example.Want, "\n"), v.Evaluate(query(".verdict p")+".textContent")
		if passed := v.Evaluate("!!" + query(".verdict.passed")); !strings.HasPrefix(want[0], "passed="+passed) ||
			len(want) > 1 && summary != strings.ReplaceAll(want[1], "`", "") {
			t.Errorf("%s: the page says %q, and the terminal\n%s", example.Name, summary, example.Want)
		}
	}
}

func TestSiteChecksASharedRepair(t *testing.T) {
	gap := exercise("mind-the-gap")
	v := visit(t)
	v.follow("#course=" + gap.Name)
	link := v.share()
	v.write("// my own attempt")

	v.load(link)
	v.click("#run")
	v.see("#status", "no verdict")
	v.Expect(query("#status")+".className", "")
	v.click("#check")
	v.see(".verdict.failed", "that is luck")
	v.photograph("shared-repair")
	v.run(gap.Solution.Text)
	v.see(".verdict.passed", "It passes")
	v.see("#score", "0/")
	v.follow("#course=" + gap.Name)
	v.see("#editor", "// my own attempt")
}

func TestSiteWithdrawsAVerdictWhenTheAnswerChanges(t *testing.T) {
	v := visit(t)
	v.follow("#course=heartbeat")
	v.run(exercise("heartbeat").Solution.Text)
	v.see("#question", "It passes")
	v.write("// no more")
	v.lacks("#question", "It passes")

	v.follow("#course=effects-are-plans")
	v.click(".choices input[value=" + exercise("effects-are-plans").Answer() + "]")
	v.click(".choices button")
	v.see("#question", "Right.")
	v.click(".choices input:not(:checked)")
	v.lacks("#question", "Right.")
}

func TestSiteShowsThePartOfACheckThatFails(t *testing.T) {
	const timeline = `document.querySelector("dialog[open] iframe")?.srcdoc`
	v := visit(t)
	v.follow("#course=mind-the-gap")
	v.click("#check")
	v.see(".story", "of shared.z")
	v.see(".story:last-of-type", "of your file")
	v.click(".outcome button")
	v.await(timeline + `?.includes("prints: open gate") && document.activeElement.tagName == "IFRAME"`)
	v.photograph("failing-part")
	v.Expect(timeline+`.includes("prints: ok:")`, "false")
	v.Expect(timeline+`.includes('"label":"check.z')`, "false")
	v.see("#status", "Checked")

	v.follow("#course=tidy-up-once")
	v.run(strings.Replace(exercise("tidy-up-once").Solution.Text, "work.ensuring(tidy)", "ZIO.unit.forever", 1))
	v.see(".verdict", "goes on and on")
	v.click(".outcome button")
	v.await(`/trace stopped, after 5\d\d,000 steps/.test(` + timeline + ")")
}

func TestSiteRendersMarkdown(t *testing.T) {
	rendered := markdown.HTML("1. one\n2. two\n\n| a | b |\n|---|---|\n| `1` | 2 |\n\n```\nval n = 1\n```\n\n<img src=x>")
	rendered = strings.NewReplacer("\n", `\n`).Replace(rendered)
	v := visitWith(t, map[string][]string{"/marked/": {"The whole course", "</p>" + rendered + "<p>"}})
	v.load(strings.Replace(v.home, "/class/", "/marked/", 1) + "#course")
	v.Expect(`["ol li:nth-child(2)", "td code", "pre.code .keyword"].map(s => document.querySelector("#lesson " + s).textContent)`, "two,1,val")
	v.Expect("document.images.length", "0")
}
