package playground_test

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"zrepl/internal/teach/course"
)

// released holds the storage and the links that the page of 0.1.0 wrote, after some use.
type released struct{ Storage, Links map[string]string }

// upgrade leaves the browser as that page did.
func (v *visitor) upgrade() (old released) {
	data, err := os.ReadFile("testdata/0.1.0.json")
	if err != nil || json.Unmarshal(data, &old) != nil {
		v.t.Fatal("cannot read what 0.1.0 stored:", err)
	}
	for key, value := range old.Storage {
		v.Evaluate("localStorage.setItem(" + strconv.Quote(key) + ", " + strconv.Quote(value) + ")")
	}
	v.load(v.home)
	return old
}

func TestSiteOpensWhatTheFirstReleaseStored(t *testing.T) {
	v := visit(t)
	old := v.upgrade()
	v.see("#editor", "my own: żółw 🍎")
	v.see("#score", "2/")
	v.follow("#example=06-disconnect.z")
	v.see("#editor", "an edited example")
	v.follow("#course=effects-are-plans")
	v.Expect(query(".choices :checked")+".value", exercise("effects-are-plans").Answer())
	v.Expect(query("#run")+".disabled", "false")
	v.follow("#course=tidy-up-once")
	v.see("#editor", "// solved in 0.1.0")
	v.see(".verdict", "solved")
	v.follow("#course=mind-the-gap")
	v.see("#editor", "// half done")
	v.see(".hint", "Hint 1")

	// Later work is not replaced by the old, and the old is still there for a site that is not upgraded.
	v.write("// later")
	v.reload()
	v.see("#editor", "// later")
	for key, value := range old.Storage {
		v.Expect("localStorage.getItem("+strconv.Quote(key)+")", value)
	}

	v.load(v.home + old.Links["program"])
	v.click("#run")
	v.see(".output", "my own: żółw 🍎")
	v.load(v.home + old.Links["repair"])
	v.see("#editor", "// half done")
	v.click("#run")
	v.see("#status", "no verdict")
	v.see("#result", "ok: with no interrupt")
	v.click("#notice a")
	v.see("#lesson", "Mind the gap")
	v.see("#editor", "// half done")
	v.click("#check")
	v.see(".verdict", "that is luck")
}

func TestSiteKeepsCoursesApart(t *testing.T) {
	const builtin = "builtin/" + course.BuiltinName
	title := course.Builtin().Title
	v := visitWith(t, map[string][]string{
		"/exported/": {builtin, "courses/week1"},
		"/retitled/": {builtin, "courses/week1", title, "Week one"},
		"/changed/":  {`kind:"repair"`, `kind:"predict"`, `"kind":"repair"`, `"kind":"predict"`},
	})
	at := func(directory string) { v.load(strings.Replace(v.home, "/class/", directory, 1) + "#course=heartbeat") }
	at("/class/")
	v.write("// built in")
	at("/exported/")
	v.lacks("#editor", "// built in")
	v.run(exercise("heartbeat").Solution.Text + "// exported")
	v.see("#score", "1/")
	at("/retitled/")
	v.see("#editor", "// exported")
	v.see("#score", "1/")
	at("/class/")
	v.see("#editor", "// built in")
	v.see("#score", "0/")

	v.upgrade()
	at("/changed/")
	v.see(".task", "Predict")
	v.see("#editor", "withHeartbeat")
	v.follow("#course=tidy-up-once")
	v.lacks("#editor", "0.1.0")
	v.see("#score", "1/")
}

func TestSiteKeepsTheWorkOfTwoTabs(t *testing.T) {
	older := visit(t)
	newer := &visitor{older.Sibling(), t, older.home}
	for _, fragment := range []string{"#own", "#course=heartbeat"} {
		older.follow(fragment)
		newer.load(newer.home + fragment)
		newer.write("// written in the newer tab")
		older.see("#editor", "written in the newer tab")
		older.Evaluate(query(".cm-content") + ".focus()")
		older.Do(chromedp.KeyEvent("§"))
		newer.see("#editor", "§")
		newer.reload()
		newer.see("#editor", "written in the newer tab")
	}

	// A tab hears nothing of its own writes, so this one is like a change that it has missed.
	older.follow("#own")
	older.Evaluate(query(".cm-content") + ".focus()")
	older.Evaluate(`localStorage.setItem("zrepl-playground/1/own", "// unheard of")`)
	older.Do(chromedp.KeyEvent("x"))
	older.see("#notice", "Another tab")
	older.Evaluate(query("#earlier") + ".click()")
	older.see("#versions", "// unheard of")
}

func TestSiteKeepsWhatResetReplaces(t *testing.T) {
	v := visit(t)
	link := v.share()
	v.Do(chromedp.EmulateViewport(360, 740))
	for _, address := range []string{v.home, v.home + "#course=heartbeat", link} {
		v.load(address)
		for _, text := range []string{"// first try", "// second try"} {
			v.write(text)
			v.click("#reset")
			v.lacks("#editor", text)
			v.see("#versions", text)
		}
		v.photograph("reset")
		v.Expect("document.documentElement.scrollWidth <= 360", "true")
		v.reload()
		v.write("// third try")
		v.click("#earlier")
		v.Evaluate(`[...document.querySelectorAll("#versions li")].find(li => li.textContent.includes("first")).lastChild.click()`)
		v.see("#editor", "// first try")
		v.click("#earlier")
		v.see("#versions", "// third try")
	}

	// With no room for a copy, there is no reset.
	v.load(v.home)
	v.write("// the only copy")
	v.Evaluate(`(() => { for (let size = 1 << 22, n = 0; size >= 1; n++) try { localStorage.setItem(n, "x".repeat(size)) } catch { size >>= 1 } })()`)
	v.click("#reset")
	v.see("#notice", "no room")
	v.reload()
	v.see("#editor", "// the only copy")
}
