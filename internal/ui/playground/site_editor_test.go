package playground_test

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// pointAt rests the pointer on a word of the program.
func (v *visitor) pointAt(word string) {
	place := strings.Split(v.Evaluate(`(word => {
		const texts = document.createTreeWalker(`+query(".cm-content")+`, NodeFilter.SHOW_TEXT), range = new Range();
		while (texts.nextNode() && !texts.currentNode.data.includes(word));
		const start = texts.currentNode.data.indexOf(word);
		range.setStart(texts.currentNode, start);
		range.setEnd(texts.currentNode, start + word.length);
		const box = range.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+strconv.Quote(word)+")"), ",")
	x, _ := strconv.ParseFloat(place[0], 64)
	y, _ := strconv.ParseFloat(place[1], 64)
	v.Do(chromedp.MouseEvent("mouseMoved", 0, 0), chromedp.MouseEvent("mouseMoved", x, y))
}

func TestSiteKnowsTypes(t *testing.T) {
	v := visit(t)
	v.write("// 🍎\nval slow: UIO[Int] = sleep(1s).as(\"late\")\nslow.timeout(2s)")
	v.await("!!" + query(".cm-lintRange-error"))
	v.Expect(query("#status")+".textContent", "")
	v.pointAt("timeout")
	v.see(".documentation", "Here it gives UIO[Option[Int]]")
	v.see(".documentation pre", "def timeout")
	v.photograph("hover")

	// It answers while a program runs.
	v.run("unit.forever")
	v.write("// 🍎\nval result = for { f <- unit.fork; _ <- f")
	v.Do(chromedp.KeyEvent(".interruptF"))
	v.see(".cm-tooltip-autocomplete", "interruptFork")
	v.see(".cm-completionInfo", "def interruptFork")
	v.photograph("completion")
	time.Sleep(200 * time.Millisecond) // A list that has only just opened takes no keys.
	v.Do(chromedp.KeyEvent("\t } yield 1"))
	v.see("#editor", "f.interruptFork } yield 1")
	v.await("!" + query(".cm-lintRange-error"))
	v.see("#status", "Running")

	v.write("// Enter must not turn a keyword into a name.\n")
	v.Do(chromedp.KeyEvent("fo"))
	v.see(".cm-tooltip-autocomplete", "foreach")
	v.Do(chromedp.KeyEvent("r"))
	v.await("!" + query(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)"))

	v.follow("#course=wait-until-started")
	v.write(strings.Replace(exercise("wait-until-started").Solution.Text, "ready.await", "ZIO.sleep(1.second)", 1))
	v.see(".cm-lintRange-error", "sleep")
	v.pointAt("sleep")
	v.see(".cm-tooltip-lint", "only makes bad luck rarer")
	v.photograph("banned")
}
