package playground_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"flag"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"zrepl/internal/dev/browser"
	"zrepl/internal/teach/course"
	"zrepl/scripts"
)

var (
	site        = flag.String("site", "", "test the playground that was built in `DIR`")
	screenshots = flag.String("screenshots", "", "save pictures of the playground in `DIR`")
)

func needSite(t *testing.T) {
	if *site == "" {
		t.Skip("-site does not name a built playground")
	}
}

// visitor uses the site as a person would.
type visitor struct {
	*browser.Tab
	t    *testing.T
	home string
}

// serveSite serves the site from subdirectories, as a host for many projects would. In each but /class/, the files
// are edited with some pairs of old and new text.
func serveSite(t *testing.T, variants map[string][]string) *httptest.Server {
	needSite(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		directory, name := path.Split(r.URL.Path)
		name = cmp.Or(name, "index.html")
		edits, isVariant := variants[directory]
		data, err := fs.ReadFile(os.DirFS(*site), name)
		if err != nil || !isVariant && directory != "/class/" {
			http.NotFound(w, r)
			return
		}
		http.ServeContent(w, r, name, time.Time{}, strings.NewReader(strings.NewReplacer(edits...).Replace(string(data))))
	}))
	t.Cleanup(server.Close)
	return server
}

func visit(t *testing.T) *visitor { return visitWith(t, nil) }

func visitWith(t *testing.T, variants map[string][]string) *visitor {
	server := serveSite(t, variants)
	v := &visitor{browser.Start(t), t, server.URL + "/class/"}
	v.Do(chromedp.EmulateViewport(1280, 760))
	v.load(v.home)
	return v
}

func exercise(name string) *course.Exercise {
	all := course.Builtin().Exercises
	return all[slices.IndexFunc(all, func(e *course.Exercise) bool { return e.Name == name })]
}

func (v *visitor) reload() { v.load(v.Evaluate("location.href")) }

func (v *visitor) lacks(selector, text string) {
	v.t.Helper()
	v.await("!" + shows(selector, text))
}

// share returns the link to what is in the editor.
func (v *visitor) share() string {
	v.click("#share")
	v.await("!" + query("#link") + ".hidden")
	return v.Evaluate(query("#link input") + ".value")
}

func (v *visitor) load(address string) {
	v.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
	v.await(`"ready" in document.body.dataset`)
}

func (v *visitor) follow(fragment string) {
	v.Evaluate("location.hash = " + strconv.Quote(fragment))
	v.await(query("#picker") + ".value == location.hash")
}

func query(selector string) string { return "document.querySelector(" + strconv.Quote(selector) + ")" }

func shows(selector, text string) string {
	return "!!" + query(selector) + "?.textContent.includes(" + strconv.Quote(text) + ")"
}

func (v *visitor) await(condition string) {
	v.t.Helper()
	for deadline := time.Now().Add(time.Minute); v.Evaluate(condition) != "true"; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			v.t.Fatalf("%s never held; the page shows\n%s", condition, v.Evaluate("document.body.innerText.slice(-1500)"))
		}
	}
}

func (v *visitor) see(selector, text string) {
	v.t.Helper()
	v.await(shows(selector, text))
}

func (v *visitor) click(selector string) { v.Do(chromedp.Click(chromedp.CSS(selector))) }

func (v *visitor) pressControl(key string) {
	v.Do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func (v *visitor) write(program string) {
	v.Evaluate(query(".cm-content") + ".focus()")
	v.pressControl("a")
	v.Evaluate(`(() => {
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", ` + strconv.Quote(program) + `);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
	})()`)
}

func (v *visitor) run(program string) {
	v.write(program)
	v.pressControl("\r")
}

func (v *visitor) photograph(name string) {
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(v.Context, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o666)
	}
	if err != nil {
		v.t.Fatal(err)
	}
}

func TestSiteRunsPrograms(t *testing.T) {
	v := visit(t)
	v.click("#run")
	v.see("#result", "shop: open\nshop: door locked\nowner: gone home\n")
	v.click("#explore")
	v.see("#result", "Complete: 3 outcomes")
	v.photograph("explore")
	v.click(".outcome:last-child button")
	v.await(query("dialog[open] iframe") + `?.srcdoc.includes("door locked")`)
	v.photograph("timeline")
	v.click("#close")

	v.run("val stuck = never.uninterruptible\nstuck.timeout(1s)")
	v.see("#status", "Hangs")
	v.see("#result", "cannot be interrupted")
	v.photograph("hang")
	v.run("// 🍎\ndebug(missing)")
	v.see("#status", "Not run")
	v.Expect(query(".cm-lintRange-error")+".textContent", "missing")
	v.run("def deep(n: Int): Int = 1 + deep(n + 1)\ndeep(0)")
	v.see("#result", "stack overflow: calls nest more than 100000 deep")

	v.run(`Console.readLine.flatMap(name => debug(s"hello, $name"))`)
	v.await(`!!document.activeElement.closest("#input")`)
	v.Do(chromedp.KeyEvent("Ada\r"))
	v.see("#result", "hello, Ada")
	v.Expect(`performance.getEntriesByType("resource").every(r => r.name.startsWith(location.origin))`, "true")
}

func TestSiteStopsPrograms(t *testing.T) {
	v := visit(t)
	v.run(`debug("more").forever.ensuring(debug("cleaned up"))`)
	v.await("!!" + query(".output.cut"))
	v.click("#stop")
	v.see("#status", "Interrupted")
	v.see("#result", "cleaned up")
	v.Expect(query(".output")+".textContent.length", "40000")

	v.run(`debug("spinning") *> unit.forever.uninterruptible`)
	v.see("#result", "spinning")
	v.pressControl("c")
	v.see("#status", "Interrupting")
	v.pressControl("c")
	v.await(query("#stop") + ".disabled")

	v.run(`debug("once more") *> unit.forever.uninterruptible`)
	v.see("#result", "once more")
	v.click("#stop")
	v.see("#status", "Stopped, without finalizers")

	// No browser has the stack to resolve this.
	v.run("debug(1" + strings.Repeat(" + 1", 10_000) + ")")
	v.see("#result", "The browser could not go on")
	v.run(`debug("alive")`)
	v.see("#result", "alive")
}

func TestSiteSharesLinks(t *testing.T) {
	const markup = `<img src=x onerror=document.title=1> żółw`
	v := visit(t)
	v.write(`debug("` + markup + `")`)
	link := v.share()
	v.write(`debug("my own")`)
	v.await(query("#link") + ".hidden")

	v.load(link)
	v.see("#editor", markup)
	v.Expect(query("#status")+".textContent", "")
	v.click("#run")
	v.see(".output", markup)
	v.Expect("document.images.length", "0")

	v.Evaluate("location.hash = location.hash.slice(0, -8)")
	v.see("#notice", "damaged")
	v.lacks("#editor", "debug")
	v.write(`debug("pasted")`)
	v.await(`location.hash.length > 20 && ` + query("#picker") + ".value == location.hash")
	v.follow("#own")
	v.see("#editor", "my own")
}

func TestSiteTeachesTheCourse(t *testing.T) {
	exercises := course.Builtin().Exercises
	first := func(kind course.Kind) *course.Exercise {
		return exercises[slices.IndexFunc(exercises, func(e *course.Exercise) bool { return e.Kind == kind })]
	}
	prediction, repair := first(course.Predict), first(course.Repair)
	v := visit(t)
	v.follow("#course=" + prediction.Name)
	v.Expect(query("#run")+".disabled", "true")
	for letter := range strings.FieldsSeq(prediction.Answer()) {
		v.click(".choices input[value=" + letter + "]")
	}
	v.click(".choices button")
	v.see("#score", "1/")
	v.photograph("predict")

	v.follow("#course=" + repair.Name)
	v.click("#check")
	v.see("#result", "A schedule that fails")
	v.click("#lesson > button")
	v.see("#lesson", "Hint 2")
	v.photograph("repair")
	v.run(repair.Solution.Text + "// mine")
	v.see("#score", "2/")

	v.reload()
	v.see("#score", "2/")
	v.see("#editor", "// mine")
	v.Do(chromedp.EmulateViewport(360, 740), chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: dark})
		return err
	}))
	for i, fragment := range []string{"#course", "#course=" + prediction.Name, "#example=" + scripts.Names()[0]} {
		v.follow(fragment)
		v.Expect("document.documentElement.scrollWidth <= 360", "true")
		v.photograph(fmt.Sprint("narrow-", i+1))
	}
}

// TestSiteFigures limits the download. It only logs the times, which depend on the machine.
func TestSiteFigures(t *testing.T) {
	needSite(t)
	names, _ := filepath.Glob(filepath.Join(*site, "*"))
	var download bytes.Buffer
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		compressor := gzip.NewWriter(&download)
		_, _ = compressor.Write(data) // A buffer cannot fail.
		_ = compressor.Close()
	}
	if t.Logf("the download is %.2f MB compressed", float64(download.Len())/1e6); download.Len() >= 6e6 {
		t.Error("that is over the limit of 6 MB")
	}

	v := visit(t)
	t.Logf("ready after %s ms", v.Evaluate("Math.round(performance.now())"))
	var times []int
	for _, name := range scripts.Names() {
		v.follow("#example=" + name)
		v.Evaluate(query("#run") + ".click()")
		v.see("#status", " ms")
		milliseconds, err := strconv.Atoi(v.Evaluate(query("#status") + `.textContent.replace(/\D/g, "")`))
		if err != nil {
			t.Fatal(err)
		}
		times = append(times, milliseconds)
	}
	first := times[0]
	slices.Sort(times)
	t.Logf("of %d examples, the first answers in %d ms, the median in %d ms and the slowest in %d ms", len(times), first, times[len(times)/2], times[len(times)-1])
}
