// Package service is the part of the built-in library that every effect has without asking for it: the clock,
// the console, random numbers, the system and logging.
package service

import (
	"embed"
	"maps"
	"strings"
	"time"

	"zrepl/lang/eval/library/effect"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

//go:embed *.z
var sources embed.FS

// Value is any value of the language.
type Value = rt.Value

// Module returns the declarations of the services, and the Go behind them.
func Module() vm.Module {
	natives := vm.Natives{
		"zio.DefaultServices.timekeeper": func(*vm.Thread) Value { return rt.Of(rt.Timekeeper) },
		"zio.Clock.ClockLive.sleep":      opSleepLive,
		"zio.Clock.liveTime":             func(t *vm.Thread) Value { return rt.Of(time.Duration(t.Fiber.Scheduler().Now().UnixNano())) },

		"zio.Console.nextLine":    opNextLine,
		"scala.io.StdIn.nextLine": blockForLine,

		"zio.Logging.location": func(t *vm.Thread, trace Value) Value { return vm.String(logLocation(t.Show(trace))) },
	}
	maps.Copy(natives, generatorNatives())
	return vm.Module{Sources: sources, Natives: natives}
}

var opSleepLive = &rt.Op{Perform: func(f *rt.Fiber, duration, _ Value) rt.Next {
	return f.SleepLive(effect.AsDuration(vm.ThreadOf(f), f.Force(duration)))
}}

// logLocation turns a position such as MainApp.run(app.z:4) into the fields of a log line.
func logLocation(position string) string {
	within, place, _ := strings.Cut(strings.TrimSuffix(position, ")"), "(")
	colon := strings.LastIndexByte(place, ':')
	if colon < 0 {
		return ""
	}
	return " location=" + within + " file=" + place[:colon] + " line=" + place[colon+1:]
}
