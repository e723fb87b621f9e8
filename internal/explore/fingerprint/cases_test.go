package fingerprint

import (
	"flag"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unsafe"

	"zrepl/internal/explore/replay"
	"zrepl/internal/session"
	"zrepl/lang/check"
	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

var every = flag.Int("every", 30, "use one in so many of the recorded cases")

const maxSteps = 3000

// eachCase calls visit with some of the recorded cases.
func eachCase(t *testing.T, visit func(path string, runner *replay.Runner)) {
	t.Helper()
	paths, err := filepath.Glob("../../../lang/eval/testdata/*/*.z")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	cache := new(check.Cache)
	for i := 0; i < len(paths); i += *every {
		text, _ := os.ReadFile(paths[i])
		subject := &replay.Subject{Files: []*source.File{source.NewFile("app.z", string(text))}}
		if program, _ := session.Load(subject.Files, session.LoadOptions{Cache: cache}); program != nil {
			runner := &replay.Runner{Subject: subject, Program: program, MaxSteps: maxSteps}
			visit(paths[i], runner)
			runner.Close()
		}
	}
}

// A fingerprint leaves out the registers that are dead. So a run must go the same way if they are wiped before each turn.
func TestDeadRegistersAreNeverRead(t *testing.T) {
	t.Parallel()
	eachCase(t, func(path string, runner *replay.Runner) {
		var liveness vm.Liveness
		want := runner.Run(replay.Schedule{}, nil, nil)
		got := runner.Run(replay.Schedule{}, func(ready *rt.Ready, choice rt.Choice) rt.Choice {
			if f := ready.At(choice.Index); !f.IsInPlainCode() {
				live := liveness.Append(nil, f)
				registers, _ := f.Registers()
				for i, v := range registers {
					if _, isHeader := v.Unstamped(); !isHeader && !slices.Contains(live, i) {
						registers[i] = rt.Of(io.EOF)
					}
				}
			}
			return choice
		}, nil)
		if got.Key != want.Key || got.Steps != want.Steps {
			t.Errorf("%s gives %+v in %d steps, and not %+v in %d", path, got.Key, got.Steps, want.Key, want.Steps)
		}
	})
}

// Values are read by their content, so two that outlast a run and look the same could be mixed up. That matters if the
// library tells them apart by address, as it does FiberRefs. So each type of which that happens must be listed here.
func TestLastingValuesThatLookAlikeAreInterchangeable(t *testing.T) {
	t.Parallel()
	interchangeable := []string{"runtime.Effect", "vm.Tag", "*vm.Tag"} // The library compares their parts.
	eachCase(t, func(path string, runner *replay.Runner) {
		var taker Taker
		var met [2]map[unsafe.Pointer]*plan
		for run := range met {
			met[run] = map[unsafe.Pointer]*plan{}
			taker.BeginRun()
			runner.Close() // or the runs would share spare memory
			runner.Run(replay.Schedule{}, func(_ *rt.Ready, choice rt.Choice) rt.Choice {
				if runner.Driver.Turns%8 == 0 {
					taker.Take(stateOf(runner))
					for _, b := range taker.blocks {
						if !b.isCopy && b.count == 1 {
							met[run][b.address] = b.plan
						}
					}
				}
				return choice
			}, nil)
		}
		var seen [][]uint64
		for address, p := range met[1] {
			if met[0][address] != p || slices.Contains(interchangeable, p.typ.String()) {
				continue
			}
			taker.reset(stateOf(runner))
			taker.words = append(taker.words, uint64(uintptr(unsafe.Pointer(p))))
			taker.follow(block{address: address, plan: p, count: 1})
			if taker.finish(); slices.ContainsFunc(seen, func(words []uint64) bool { return slices.Equal(words, taker.words) }) {
				t.Errorf("%s: two values of %s look alike", path, p.typ)
			}
			seen = append(seen, slices.Clone(taker.words))
		}
	})
}

func stateOf(runner *replay.Runner) *State {
	return &State{
		Session:    runner.Session(),
		FiberName:  func(number int32) uint64 { return uint64(number) },
		IsLabelled: func(unsafe.Pointer) bool { return false },
	}
}
