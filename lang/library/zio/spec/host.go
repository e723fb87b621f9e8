package spec

import (
	"slices"
	"strconv"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

func hostNatives() vm.Natives {
	ask := func(question func(*world.Testing) bool) func(*vm.Thread) vm.Value {
		return func(t *vm.Thread) vm.Value { return rt.Bool(t.World.Testing != nil && question(t.World.Testing)) }
	}
	return vm.Natives{
		"zio.test.Host.isPresent":        ask(func(*world.Testing) bool { return true }),
		"zio.test.Host.isSerial":         ask(func(testing *world.Testing) bool { return testing.Serial }),
		"zio.test.Host.isSolo":           ask((*world.Testing).IsSolo),
		"zio.test.Host.collapsesRepeats": ask(func(testing *world.Testing) bool { return testing.Searched }),
		"zio.test.Host.enters":           func(t *vm.Thread, position vm.Value) vm.Value { return rt.Bool(enters(t, t.Show(position))) },
		"zio.test.Host.forkWatchdog":     rt.OpForkWatchdog,
		"zio.test.Host.chosen":           chosen,
		"zio.test.Host.admits":           admits,
		"zio.test.Host.concludes":        concludes,
		"zio.test.Host.overdue":          overdue,
		"zio.test.Host.beginReordering":  beginReordering,
		"zio.test.Host.endReordering":    endReordering,
		"zio.test.Host.closes": func(t *vm.Thread, position vm.Value) vm.Value {
			return tell(t, func(l world.TestListener) { l.Close(t.Show(position)) })
		},
		"zio.test.Host.mayFail": func(t *vm.Thread) vm.Value { return tell(t, world.TestListener.MayFail) },
		"zio.test.Host.ends":    func(t *vm.Thread) vm.Value { return t.Exit(rt.StatusSuccess) },
	}
}

func tell(t *vm.Thread, news func(world.TestListener)) vm.Value {
	if testing := t.World.Testing; testing != nil && testing.Listener != nil {
		news(testing.Listener)
	}
	return rt.Unit()
}

func enters(t *vm.Thread, position string) bool {
	testing := t.World.Testing
	return testing == nil || strings.HasPrefix(position, testing.Within) || strings.HasPrefix(testing.Within, position)
}

// chosen returns the indexes of the members of a suite that are to be run.
func chosen(t *vm.Thread, position, members vm.Value) vm.Value {
	from, to := 0, members.Int()
	if testing := t.World.Testing; testing != nil {
		if rest, isInside := strings.CutPrefix(testing.Within, t.Show(position)); isInside && rest != "" {
			index, _, _ := strings.Cut(rest, ".")
			from, _ = strconv.Atoi(index)
			to = min(from+1, to)
		}
	}
	indexes := &vm.ArraySeq{}
	for i := from; i < to; i++ {
		indexes.Items = append(indexes.Items, rt.Int(i))
	}
	return rt.Of(indexes)
}

func texts(t *vm.Thread, list vm.Value) []string {
	return slice.Map(t.Items(list), func(text vm.Value) string { return vm.Printable(t.Show(text)) })
}

func admits(t *vm.Thread, position, labels, isSetup, isOrdered vm.Value) vm.Value {
	if testing := t.World.Testing; testing != nil && slices.Contains(testing.Without, t.Show(position)) {
		return rt.Bool(false)
	}
	admitted := true
	tell(t, func(l world.TestListener) {
		admitted = l.Admit(world.TestPart{Position: t.Show(position), Labels: texts(t, labels), IsSetup: isSetup.Bool(), IsOrdered: isOrdered.Bool()})
	})
	return rt.Bool(admitted)
}

func concludes(t *vm.Thread, position, labels, failed, ignored, remarks, lines vm.Value) vm.Value {
	return conclude(t, world.TestOutcome{
		Position: t.Show(position), Labels: texts(t, labels), Failed: failed.Bool(), Ignored: ignored.Bool(),
		Remarks: texts(t, remarks), Lines: texts(t, lines),
	})
}

// conclude passes an outcome on. If that settles the target's, it ends the program.
func conclude(t *vm.Thread, outcome world.TestOutcome) vm.Value {
	testing := t.World.Testing
	tell(t, func(l world.TestListener) { l.Conclude(outcome) })
	switch {
	case testing.Target == "" || !strings.HasPrefix(testing.Target, outcome.Position):
	case outcome.Failed:
		if testing.Listener == nil {
			t.Print(vm.Stdout, source.VisibleLines(strings.Join(outcome.Lines, "\n"))+"\n")
		}
		t.Exit(rt.StatusFailure)
	case !testing.IsSolo(): // Otherwise what is set up around it has yet to be released.
		t.Exit(rt.StatusSuccess)
	}
	return rt.Unit()
}

// overdue fails the target for taking too long. If nothing else could ever happen, it leaves that to be reported as a hang.
func overdue(t *vm.Thread, message vm.Value) vm.Value {
	scheduler := t.Fiber.Scheduler()
	if _, hasTimer := scheduler.NextDeadline(); !hasTimer && scheduler.Ready().Len() == 0 {
		return rt.Unit()
	}
	tell(t, world.TestListener.Overdue)
	return conclude(t, world.TestOutcome{Position: t.World.Testing.Target, Failed: true, Lines: []string{t.Show(message)}})
}
