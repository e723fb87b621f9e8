package runtime_test

import (
	"fmt"
	"time"

	rt "zrepl/runtime"
)

func say(text string) *rt.Effect {
	return rt.Compute(func() rt.Value {
		fmt.Println(text)
		return rt.Unit()
	})
}

func Example() {
	worker := rt.WaitForever().Ensuring(say("closing").AndThen(rt.Sleep(time.Minute)).AndThen(say("closed")))
	program := worker.Fork(func(child *rt.Fiber) *rt.Effect {
		return rt.Sleep(time.Second).AndThen(child.Interrupt()).AndThen(say("interrupt returned"))
	})
	_, err := rt.Execute(program, rt.Config{})
	fmt.Println(err)
	// Output:
	// closing
	// closed
	// interrupt returned
	// <nil>
}

func ExampleMasked() {
	_, err := rt.Execute(rt.WaitForever().Timeout(time.Second).Uninterruptible(), rt.Config{})
	fmt.Println(err)

	exit, _ := rt.Execute(rt.Masked(func(restore func(*rt.Effect) *rt.Effect) *rt.Effect {
		return restore(rt.WaitForever()).Timeout(time.Second)
	}), rt.Config{})
	fmt.Println(exit.Result() == rt.Expired())
	// Output:
	// no fiber can run
	// true
}

func ExampleEffect_Race() {
	exit, _ := rt.Execute(rt.WaitForever().OnInterrupt(say("lost")).Race(rt.Succeed(rt.Int(42))), rt.Config{})
	fmt.Println(exit.Result().Int())
	// Output:
	// lost
	// 42
}

func ExampleEffect_Scoped() {
	open := func(name string) *rt.Effect {
		return say("open " + name).Releasing(func(rt.Value) *rt.Effect { return say("close " + name) })
	}
	_, _ = rt.Execute(open("a").AndThen(open("b")).AndThen(rt.WaitForever()).Scoped().Timeout(time.Second), rt.Config{})
	// Output:
	// open a
	// open b
	// close b
	// close a
}

func ExampleForeachPar() {
	exit, _ := rt.Execute(rt.ForeachPar([]rt.Value{rt.Bool(true), rt.Bool(false)}, func(healthy rt.Value) *rt.Effect {
		if healthy.Bool() {
			return rt.WaitForever().OnInterrupt(say("stopped"))
		}
		return rt.FailWith(rt.Of("boom"))
	}), rt.Config{})
	fmt.Println(exit.Cause().Has(rt.CauseFail), exit.Cause().Has(rt.CauseInterrupt))
	// Output:
	// stopped
	// true true
}

func ExampleRandomOrder() {
	orders := map[string]bool{}
	for seed := range uint64(50) {
		order := ""
		write := func(letter string) *rt.Effect {
			return rt.Compute(func() rt.Value {
				order += letter
				return rt.Unit()
			})
		}
		_, _ = rt.Execute(write("a").ZipPar(write("b"), func(a, _ rt.Value) rt.Value { return a }), rt.Config{Chooser: rt.RandomOrder(seed)})
		orders[order] = true
	}
	fmt.Println(orders)
	// Output: map[ab:true ba:true]
}
