//go:build unix

package disk

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"
	"testing"

	"zrepl/lang/eval/world"
)

// operate does random operations under a directory, and returns what each gave.
func operate(files world.Files, root string, random *rand.Rand, count int) (log []string) {
	part := func() string { return string(rune('a' + random.IntN(3))) }
	name := func() string {
		if random.IntN(3) == 0 {
			return root + "/" + part() + "/" + part()
		}
		return root + "/" + part()
	}
	note := func(what string, result any, err error) {
		errno, _ := errors.AsType[syscall.Errno](err)
		if err != nil {
			result = nil
		}
		log = append(log, strings.ReplaceAll(fmt.Sprint(what, " ", result, " ", errno), root, ""))
	}
	var readers, writers []world.File
	for i := range count {
		switch a, b := name(), name(); random.IntN(10) {
		case 0:
			note("mkdir "+a, nil, files.MakeDirectory(a, 0o777))
		case 1:
			target := part()
			note("link "+a+" "+target, nil, files.Symlink(target, a))
		case 2: // Systems differ in which of several faults they name.
			note("rename "+a+" "+b, files.Rename(a, b) == nil, nil)
		case 3:
			note("remove "+a, nil, files.Remove(a))
		case 4:
			names, err := files.List(a)
			note("list "+a, names, err)
		case 5, 6:
			flag := os.O_WRONLY | []int{0, os.O_CREATE, os.O_CREATE | os.O_EXCL, os.O_CREATE | os.O_TRUNC, os.O_APPEND}[random.IntN(5)]
			file, err := files.Open(a, flag, 0o666)
			if note("open "+a, flag, err); err == nil {
				writers = append(writers, file)
			}
		case 7:
			file, err := files.Open(a, os.O_RDONLY, 0)
			if note("open "+a, nil, err); err == nil {
				readers = append(readers, file)
			}
		case 8:
			for _, file := range writers {
				_, err := fmt.Fprint(file, i)
				note("write", nil, err)
			}
		default:
			for _, file := range readers {
				data, err := io.ReadAll(file)
				note("read", data, err)
			}
		}
	}
	for _, file := range append(readers, writers...) {
		note("close", nil, file.Close())
	}
	return log
}

func TestScratchOverTheDiskActsAsTheDiskDoes(t *testing.T) {
	for seed := range uint64(60) {
		root := t.TempDir()
		operate(Files{}, root, rand.New(rand.NewPCG(seed, 0)), 20)
		// The disk goes second, so that it would show whatever the Scratch had left on it.
		got := operate(&world.Scratch{Base: Files{}}, root, rand.New(rand.NewPCG(seed, 1)), 60)
		want := operate(Files{}, root, rand.New(rand.NewPCG(seed, 1)), 60)
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("seed %d: after %q,\ngot %q, want %q", seed, want[:i], got[i], want[i])
			}
		}
	}
}
