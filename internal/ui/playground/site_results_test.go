package playground_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// isInView holds if nothing hides the middle of an element.
func isInView(selector string) string {
	return `(e => { const r = e.getBoundingClientRect(); return e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)) })(` +
		query(selector) + ")"
}

func TestSiteGivesTheTimelineTheKeys(t *testing.T) {
	const isOpen = `document.querySelector("dialog").open`
	v := visit(t)
	v.follow("#example=06-disconnect.z")
	v.click("#explore")
	v.see("#status", "Explored")
	v.click(".outcome button")
	v.await(isOpen + ` && document.activeElement.tagName == "IFRAME"`)
	v.see("#status", "Explored")
	v.Do(chromedp.KeyEvent(kb.Escape))
	v.await("!" + isOpen)

	v.click("#trace")
	v.await(isOpen)
	v.Evaluate("history.back()")
	v.await("!" + isOpen)
}

func TestSitePutsReportsInView(t *testing.T) {
	v := visit(t)
	for _, size := range [][2]int64{{1280, 760}, {360, 740}, {740, 360}} {
		v.Do(chromedp.EmulateViewport(size[0], size[1]))
		v.run("foreachDiscard(1 to 200)(debug(_)) *> never")
		v.see("#status", "Hangs")
		v.await(isInView(".diagnostic p"))
	}

	v.Do(chromedp.EmulateViewport(360, 740))
	v.write("var count = 0\nsucceed(count += 1).zipPar(succeed(count += 2))")
	v.click("#explore")
	v.see(".diagnostic", "a data race on the var count")
	v.see(".diagnostic .excerpt button", "line 2")
	v.lacks(".conclusion", "race")
	v.photograph("race")
}

func TestSiteLimitsMemory(t *testing.T) {
	const hoard = "List.fill(40)(Array.fill(1)(new Array[Byte](50000000))).size"
	v := visit(t)
	for _, program := range []string{
		"debug(" + hoard + ")",
		"def grow(kept: List[Array[Byte]]): UIO[Unit] = sleep(1s) *> grow(new Array[Byte](1000000) :: kept)\ngrow(Nil)",
	} {
		v.run(program)
		v.see("#status", "Could not go on")
		v.see("#result", "limit of 500 MB")
		v.lacks("#result", "--")
		v.run("debug(List.fill(8)(new Array[Byte](50000000)).size)")
		v.see(".output", "8")
	}
	v.follow("#course=tidy-up-once")
	v.run(strings.Replace(exercise("tidy-up-once").Solution.Text, "work.", "ZIO.succeed("+hoard+") *> work.", 1))
	v.see("#result", "limit of 500 MB")
	v.see("#score", "0/")
}

func TestSiteRunsSpecs(t *testing.T) {
	v := visit(t)
	v.run(`import zio._
import zio.test._

object CounterSpec extends ZIOSpecDefault {
  def spec = suite("A counter")(
    test("starts at zero")(Ref.make(0).flatMap(_.get).map(n => assertTrue(n == 0))),
    test("counts twice") {
      for {
        count <- Ref.make(0)
        add    = count.get.flatMap(n => count.set(n + 1))
        _     <- add.zipPar(add)
        total <- count.get
      } yield assertTrue(total == 2)
    },
    test("<b>is skipped")(assertTrue(false)) @@ TestAspect.ignore
  )
}`)
	v.see("#status", "The tests pass")
	v.see("#result", "<b>is skipped ignored")
	v.photograph("spec-once")
	v.click("#explore")
	v.see("#status", "Not all tests pass")
	v.see("#result", "starts at zero passed (every schedule)")
	v.see("#result", "counts twice failed (fails on some schedules")
	v.photograph("spec")
	v.click(".outcome button")
	v.await(query("dialog[open] iframe") + `?.srcdoc.includes("zipPar") && document.activeElement.tagName == "IFRAME"`)
	v.photograph("spec-timeline")
	v.click("#close")

	v.run("import zio.test._\nobject A extends ZIOSpecDefault { def spec = test(\"spins\")(ZIO.unit.forever.as(assertCompletes)) }")
	v.see("#status", "Running")
	v.click("#stop")
	v.see("#status", "Interrupted")
}
