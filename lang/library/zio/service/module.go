// Package service is the part of the built-in library that every effect has without asking for it: the clock,
// the console, random numbers, the system and logging.
package service

import (
	"embed"
	"maps"
	"time"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/zio/effect"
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
		"zio.Clock.liveTime":             liveTime,
		"zio.Clock.needTime":             needTime,
		"zio.Clock.now":                  opNow,

		"zio.Console.nextLine":    opNextLine,
		"scala.io.StdIn.nextLine": blockForLine,
	}
	maps.Copy(natives, generatorNatives())
	maps.Copy(natives, loggingNatives())
	return vm.Module{Sources: sources, Natives: natives}
}

func liveTime(t *vm.Thread) Value {
	t.Fiber.NeedTime()
	return readClock(t.Fiber)
}

func readClock(f *rt.Fiber) Value { return rt.Of(time.Duration(f.ReadClock().UnixNano())) }

// opNow is for schedules. Most only add a delay to the time, and the others call needTime.
var opNow = &rt.Op{Perform: func(f *rt.Fiber, _, _ Value) rt.Next {
	t, clock := vm.ThreadOf(f), f.Get(rt.Timekeeper)
	if clock.IsNull() {
		return rt.Return(readClock(f))
	}
	return t.Run(t.Invoke(clock, "moment"))
}}

func needTime(t *vm.Thread) Value {
	if t.Fiber.Get(rt.Timekeeper).IsNull() {
		t.Fiber.NeedTime()
	}
	return rt.Unit()
}

var opSleepLive = &rt.Op{Perform: func(f *rt.Fiber, duration, _ Value) rt.Next {
	return f.SleepLive(effect.AsDuration(vm.ThreadOf(f), f.Force(duration)))
}}
