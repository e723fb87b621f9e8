package timeline_test

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"zrepl/internal/dev/browser"
	"zrepl/internal/timeline"
)

func open(t *testing.T, tab *browser.Tab, program string, view timeline.View) {
	path := filepath.Join(t.TempDir(), "trace.html")
	if err := os.WriteFile(path, []byte(record(t, program).HTML(view)), 0o600); err != nil {
		t.Fatal(err)
	}
	tab.Do(chromedp.Navigate("file://" + path))
}

func textOf(selector string) string {
	return "document.querySelector(" + strconv.Quote(selector) + ").textContent"
}

func TestPage(t *testing.T) {
	t.Parallel()
	tab := browser.Start(t)
	tab.Do(chromedp.EmulateViewport(1200, 700))
	open(t, tab, "val slow = /* 🐌 */ sleep(2s).uninterruptible\nslow.timeout(1s)", timeline.View{})

	tab.Expect(textOf("#what"), "main forks fiber 3, the effect under timeout")
	tab.Do(chromedp.KeyEvent("i"))
	tab.Expect(textOf("#what"), "main interrupts fiber 3: timeout ran out of time")
	tab.Do(chromedp.KeyEvent(kb.ArrowDown))
	tab.Expect(textOf("#source mark"), "uninterruptible")
	tab.Do(chromedp.KeyEvent(kb.ArrowLeft))
	tab.Expect(textOf("[aria-selected=true] .text"), "fiber 3 sleeps for 2s")
	tab.Do(chromedp.KeyEvent(kb.End), chromedp.KeyEvent(kb.ArrowDown))
	tab.Expect(textOf("#what"), "main succeeded")

	y, err := strconv.ParseFloat(tab.Evaluate(`document.querySelector(".row.land").getBoundingClientRect().top + 5`), 64)
	if err != nil {
		t.Fatal(err)
	}
	tab.Do(chromedp.MouseEvent("mouseMoved", 200, y), chromedp.MouseEvent("mouseMoved", 210, y))
	tab.Expect(textOf("#what"), "fiber 3 is interrupted, now that it can be")
	tab.Expect(`document.querySelector(".code.chosen").dataset.number`, "2")

	for scheme, paper := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(20, 23, 28)"} {
		tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
			_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
			return err
		}))
		tab.Expect("getComputedStyle(document.body).backgroundColor", paper)
	}
	tab.Do(chromedp.EmulateViewport(360, 640))
	tab.Expect(`[document.documentElement, document.getElementById("timeline")].every(e => e.scrollWidth <= e.clientWidth)`, "true")

	// Of a long run, only what comes into view is made.
	tab.Do(chromedp.EmulateViewport(1200, 700))
	open(t, tab, strings.Repeat("\n", 3000)+"foreachDiscard(1 to 5000)(Console.printLine(_))", timeline.View{All: true})
	tab.Expect(`document.querySelectorAll(".row").length < 2500`, "true")
	tab.Do(chromedp.KeyEvent(kb.End), chromedp.KeyEvent(kb.ArrowUp))
	const isInView = `(e => e.top > 0 && e.bottom < innerHeight)(document.querySelector("[aria-selected=true]").getBoundingClientRect())`
	tab.Expect(isInView, "true")
	tab.Evaluate(`document.querySelectorAll("#rows .block")[60].scrollIntoView()`)
	tab.Do(chromedp.WaitVisible("#row-3000"))

	const markup = `</script><script>window.ran = 1</script><img src=x onerror=window.ran=2><!-- /*script*/ /*data*/ &amp;`
	open(t, tab, `debug("`+markup+`") *> fail("`+markup+`").fork *> never // `+markup, timeline.View{})
	tab.Expect(textOf(".row .output"), markup)
	tab.Expect(textOf("#source")+".endsWith("+strconv.Quote(markup)+")", "true")
	tab.Expect(textOf("#report")+`.includes("the program hangs")`, "true")
	tab.Expect(`[window.ran, document.images.length, document.scripts.length, performance.getEntriesByType("resource").length]`, ",0,2,0")
}

func TestPageOpensFolds(t *testing.T) {
	t.Parallel()
	tab := browser.Start(t)
	tab.Do(chromedp.EmulateViewport(1200, 700))
	for program, hidden := range map[string]string{
		`foreachParDiscard(1 to 30)(n => debug(s"branch $n"))`: "branch 20",
		`debug((1 to 9).map("line " + _).mkString("\n"))`:      "line 7",
		`foreachDiscard(1 to 3000)(n => debug(s"turn $n"))`:    "turn 1510",
	} {
		open(t, tab, program, timeline.View{})
		isShown := textOf("#rows") + ".includes(" + strconv.Quote(hidden) + ")"
		tab.Expect(isShown, "false")
		tab.Evaluate(`document.querySelector(".opener").click()`)
		tab.Expect(isShown, "true")
		tab.Expect(`document.body.innerText.includes("--all")`, "false")
		tab.Do(chromedp.Click(chromedp.CSS("#folds")))
		tab.Expect(isShown, "false")
	}
}

func TestPageFitsAPhone(t *testing.T) {
	t.Parallel()
	const isChosenInView = `(e => { const r = e.getBoundingClientRect(); return e.contains(document.elementFromPoint(r.x + 20, r.y + 10)) })(
		document.querySelector("[aria-selected=true]"))`
	tab := browser.Start(t)
	for _, size := range [][2]int64{{360, 640}, {640, 300}, {844, 330}} {
		tab.Do(chromedp.EmulateViewport(size[0], size[1]))
		open(t, tab, "sleep(2s).uninterruptible.zipPar(never.onInterrupt(debug(1))).timeout(1s) *> never.uninterruptible.timeout(1s)", timeline.View{})
		tab.Expect(`["timeline", "family", "report"].map(id => document.getElementById(id)).every(e => e.scrollWidth <= e.clientWidth)`, "true")
		for _, key := range []string{kb.End, kb.ArrowUp, "i", "i", kb.ArrowUp, kb.ArrowUp, kb.ArrowUp, kb.Home} {
			tab.Do(chromedp.KeyEvent(key))
			tab.Expect(isChosenInView, "true")
		}
	}
}
