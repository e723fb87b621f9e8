package collection_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// meter notes how many bytes have been allocated at each line that a program prints.
type meter struct{ readings []uint64 }

func (m *meter) Write(text []byte) (int, error) {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	for range strings.Count(string(text), "\n") {
		m.readings = append(m.readings, stats.TotalAlloc)
	}
	return len(text), nil
}

// allocations returns how many bytes each stretch of a program allocates, between the lines that it prints.
func allocations(t *testing.T, text string) []uint64 {
	t.Helper()
	program, diagnostics := session.Load([]*source.File{source.NewFile("growth.z", text)}, session.LoadOptions{})
	if program == nil {
		t.Fatal(report.Plain(diagnostics...))
	}
	var out meter
	var stderr strings.Builder
	if outcome := program.Run(session.Options{World: &world.World{Out: &out, Err: &stderr}}); outcome.Status != 0 {
		t.Fatal(stderr.String(), report.Plain(outcome.Diagnostics...))
	}
	used := make([]uint64, len(out.readings)-1)
	for i := range used {
		used[i] = out.readings[i+1] - out.readings[i]
	}
	return used
}

// Each line of the file has a collection xs of size n, and operations on it that take constant or logarithmic time.
// So they must not allocate much more when it is 16 times as large.
func TestCheapOperationsCopyLittle(t *testing.T) {
	data, err := os.ReadFile("testdata/growth.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		collection, list, _ := strings.Cut(strings.TrimSpace(line), " | ")
		operations := strings.Split(list, "; ")
		text := "import scala.collection.{immutable, mutable}\nfor (n <- List(1000, 16000)) {\nval xs = " + collection + "\n"
		for _, operation := range operations {
			// The first round compiles the operation, and makes room if it needs that.
			text += fmt.Sprintf("for (_ <- 1 to 2) { for (i <- 1 to 20) { %s }; println() }\n", operation)
		}
		used := allocations(t, "println()\n"+text+"}")
		for i, operation := range operations {
			if small, large := used[2*i+1], used[2*(len(operations)+i)+1]; large > 4*small+10_000 {
				t.Errorf("%s, where xs is %s: %d bytes grow to %d", operation, collection, small, large)
			}
		}
	}
}

func TestPrimitiveArraysTakeTheirNaturalSize(t *testing.T) {
	const length = 1_000_000
	for array, width := range map[string]uint64{
		"new Array[Byte](n)": 1, "new Array[Boolean](n)": 1, "new Array[Char](n)": 2, "Array.ofDim[Float](n)": 4, "new Array[Long](n)": 8,
		"Array.fill(n)(true)": 1, "Array.tabulate(n)(_.toShort)": 2, "(1 to n).toArray": 4, "new Array[Byte](n).map(_ * 0.5)": 1 + 8,
	} {
		used := allocations(t, fmt.Sprintf("for (n <- List(1, %d)) { println(); val array = %s; println(array.length) }", length, array))
		if got := used[len(used)-1]; got/length != width {
			t.Errorf("%s takes %d bytes, and should take %d", array, got, width*length)
		}
	}
}
