package layer

import (
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// ZIO starts a layer only when those that it depends on are built. Its type tells which they are, but types are not
// always known here, so the layer's code is searched for the services that it asks for as well. A wrong guess only
// delays the layer, and one that is missed is still waited for when it is asked for.

// prepare announces what a layer makes, and waits for the services that it seems to need.
func prepare(t *vm.Thread, code Value, input, output *vm.Tag) rt.Next {
	env := Current(t)
	if env.pending == nil {
		return rt.Return(rt.Unit())
	}
	if output != nil {
		env.pending.makes = append(env.pending.makes, output)
	}
	needs := slices.Collect(partsOf(input))
	if thunk, ok := code.Ref().(*vm.Thunk); ok {
		needs = append(needs, vm.State[searches](t).of(thunk.Code.Function)...)
	}
	return env.awaitAll(t, needs)
}

// searches remembers the services that each function has been found to ask for.
type searches struct{ found map[*ir.Function][]*vm.Tag }

func (s *searches) of(fn *ir.Function) []*vm.Tag {
	if s.found == nil {
		s.found = map[*ir.Function][]*vm.Tag{}
	}
	if _, searched := s.found[fn]; !searched {
		search := serviceSearch{seen: map[*ir.Function]bool{}}
		search.visit(fn.Body())
		s.found[fn] = search.found
	}
	return s.found[fn]
}

func (e *Environment) awaitAll(t *vm.Thread, wanted []*vm.Tag) rt.Next {
	if len(wanted) == 0 {
		return rt.Return(rt.Unit())
	}
	f := t.Fiber
	f.Then(func(Value) rt.Next { return e.awaitAll(vm.ThreadOf(f), wanted[1:]) })
	return e.await(t, wanted[0], expected)
}

type serviceSearch struct {
	found []*vm.Tag
	seen  map[*ir.Function]bool
}

// visit follows calls into the program's own methods, since services are often asked for through accessors.
func (s *serviceSearch) visit(e ir.Expr) {
	if call, ok := e.(*ir.Call); ok {
		switch fn := call.Function; {
		case strings.HasPrefix(fn.Name, "zio.ZIO.service"), strings.HasPrefix(fn.Name, "zio.ZIO.environment"):
			for _, arg := range call.Args {
				if constant, ok := arg.(*ir.Const); ok {
					s.found = slices.AppendSeq(s.found, partsOf(tagOf(constant.Value)))
				}
			}
		case !fn.Library && fn.Native == nil && !s.seen[fn]:
			s.seen[fn] = true
			s.visit(fn.Body())
		}
	}
	ir.EachChild(e, s.visit)
}
