package explore

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"zrepl/internal/explore/search"
)

const sharedData = `import java.util.concurrent._, java.util.concurrent.atomic._, scala.collection.mutable
import scala.concurrent.ExecutionContext.Implicits.global
val a, b = new AtomicInteger
val array = Array(0, 0)
val buffer = mutable.ArrayBuffer(0)
val builder = ChunkBuilder.make[Int]()
val cells = LazyList.continually(a.get)
val map = mutable.Map(1 -> 0)
val trie = scala.collection.concurrent.TrieMap(1 -> 0)
val table = new ConcurrentHashMap[Int, Int]
val queue = new ArrayBlockingQueue[Integer](1)
val random = new scala.util.Random(1)
val promise = scala.concurrent.Promise[Int]()
val lock, other = new Object
val file = java.nio.file.Paths.get("shared.txt")
val lines = new java.io.BufferedReader(new java.io.StringReader("a\nb\nc"))
val bytes = java.nio.ByteBuffer.allocate(4)
val sink = new java.io.StringWriter
val writer = new java.io.BufferedWriter(sink)
var n = 0
def twice[A](use: => A) = List(1, 2).map(_ => use).mkString
def reads(count: Int): String = if (count == 0) "" else s"${a.get}${reads(count - 1)}"
lazy val late = twice(a.get)
object Slow { val first = a.get; Thread.` + "`yield`" + `(); val second = 2 }
`

// Each line of the file has a reader and a writer, which are one step each, and all that the reader can give.
func TestPlainCodeIsSplitBetweenUses(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(readFile(t, "testdata/plain.txt")) {
		fields := strings.Split(line, " | ")
		reader, writer, want := fields[0], fields[1], strings.Fields(fields[2])
		for _, unfused := range []bool{false, true} {
			subject := newSubject(fmt.Sprintf("%ssucceed { %s }.zipParLeft(succeed { %s }).debug", sharedData, reader, writer))
			subject.Load.Unfused = unfused
			report := searchFor(t, subject, Options{})
			var got []string
			for _, o := range report.Outcomes {
				got = append(got, strings.TrimSpace(o.Stdout))
			}
			if slices.Sort(got); !slices.Equal(got, want) || !report.Complete {
				t.Errorf("%sunfused %v: got %q, limit %q", line, unfused, got, report.Limit)
			}
			checkTokens(t, subject, report)
		}
	}
}

func TestPlainCodeThatSpinsIsSampled(t *testing.T) {
	t.Parallel()
	subject := newSubject(`val flag = new java.util.concurrent.atomic.AtomicBoolean
succeed { while (!flag.get) {} }.zipPar(succeed(flag.set(true)))`)
	report := searchFor(t, subject, Options{Budget: 4_000_000})
	if report.Limit != search.Spinning || len(report.Outcomes) != 1 || report.Outcomes[0].End != Success {
		t.Errorf("got\n%s", render(report))
	}
	checkTokens(t, subject, report)
}
