package runtime

import (
	"testing"
	"time"
)

func TestFiberRefsAfterAJoin(t *testing.T) {
	plain := &FiberRef{Initial: Int(1)}
	summed := &FiberRef{Initial: Int(1), Join: func(_ *Fiber, _, own, theirs Value) Value { return Int(own.Int() + theirs.Int()) }}
	counted := &FiberRef{Initial: Int(1), Fork: func(_ *Fiber, depth Value) Value { return Int(depth.Int() + 1) }}
	set := func(ref *FiberRef, n int) *Effect { return OpFiberRefSet.Of(Of(ref), Int(n)) }
	meanwhile := func(e *Effect) func(*Fiber) *Effect {
		return func(child *Fiber) *Effect { return e.AndThen(Sleep(time.Second)).AndThen(child.Join()) }
	}
	for _, c := range []struct {
		name    string
		ref     *FiberRef
		program *Effect
		want    int
	}{
		{"the child's change wins", plain, set(plain, 2).Fork(meanwhile(set(plain, 3))), 2},
		{"an unchanged child changes nothing", plain, set(plain, 2).AndThen(UnitEffect.Fork(meanwhile(set(plain, 3)))), 3},
		{"nor does a change that is undone", plain, plain.Locally(0, Int(2), UnitEffect.Value()).Fork(meanwhile(set(plain, 3))), 3},
		{"nor a value lent to the child", plain, plain.Locally(0, Int(2), OpFork.on(UnitEffect, Value{}).Value()).
			FlatMap(func(child Value) *Effect { return child.Ref().(*Fiber).Join() }), 1},
		{"await inherits nothing", plain, set(plain, 2).Fork((*Fiber).Await), 1},
		{"a grandchild's change comes through", plain, set(plain, 2).Fork((*Fiber).Join).Fork((*Fiber).Join), 2},
		{"the join function combines", summed, set(summed, 2).Fork(meanwhile(set(summed, 3))), 5},
		{"the fork function is a change", counted, set(counted, 5).AndThen(UnitEffect.Fork((*Fiber).Join)), 6},
	} {
		if got := mustRun(t, c.program.AndThen(OpFiberRefGet.Of(Of(c.ref), Value{}))).Result().Int(); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}
