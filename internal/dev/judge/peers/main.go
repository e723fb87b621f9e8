// Peers times other interpreters that are written in Go, on programs equivalent to zrepl's pure-* workloads.
// It is a module of its own, so that zrepl does not depend on them:
//
//	go run -C internal/dev/judge/peers .
package main

import (
	_ "embed"
	"fmt"
	"log"
	"path"
	"slices"
	"time"

	"github.com/d5/tengo/v2"
	"github.com/dop251/goja"
	lua "github.com/yuin/gopher-lua"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
	"golang.org/x/tools/txtar"
)

// Each program is named for its workload and its interpreter, and leaves its answer in the variable result.
//
//go:embed programs.txt
var programs []byte

const rounds = 3

var interpreters = map[string]func(source string) (result any, err error){
	"tengo": func(source string) (any, error) {
		compiled, err := tengo.NewScript([]byte(source)).Run()
		if err != nil {
			return nil, err
		}
		return compiled.Get("result").Value(), nil
	},
	"gopher-lua": func(source string) (any, error) {
		state := lua.NewState()
		defer state.Close()
		err := state.DoString(source)
		return state.GetGlobal("result"), err
	},
	"goja": func(source string) (any, error) {
		vm := goja.New()
		_, err := vm.RunString(source)
		return vm.Get("result"), err
	},
	"starlark-go": func(source string) (any, error) {
		globals, err := starlark.ExecFileOptions(&syntax.FileOptions{Recursion: true}, new(starlark.Thread), "", source, nil)
		return globals["result"], err
	},
}

func main() {
	fmt.Printf("%-34s%10s%10s\n", "program", "best ms", "result")
	for _, program := range txtar.Parse(programs).Files {
		var result any
		times := make([]time.Duration, rounds)
		for i := range times {
			var err error
			start := time.Now()
			if result, err = interpreters[path.Base(program.Name)](string(program.Data)); err != nil {
				log.Fatalf("%s: %v", program.Name, err)
			}
			times[i] = time.Since(start)
		}
		fmt.Printf("%-34s%10d%10v\n", program.Name, slices.Min(times).Milliseconds(), result)
	}
}
