package explain

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/slice"
	rt "zrepl/runtime"
)

// WithState is toString, except that each fiber, Ref, queue and the like within the value shows its present state.
func WithState(t *vm.Thread, v vm.Value) string {
	s := &stateWriter{thread: t, seen: map[vm.Value]bool{}}
	return t.ShowWith(v, s.write)
}

// stateDepth is how many Refs and the like are shown one within another.
const stateDepth = 8

type stateWriter struct {
	thread *vm.Thread
	depth  int
	// seen holds what has been opened. Refs can form any graph, so within one of them none is opened again.
	seen map[vm.Value]bool
}

func (s *stateWriter) write(v vm.Value) (text string, ok bool) {
	if s.depth == stateDepth || s.depth > 0 && s.seen[v] {
		return "…", true
	}
	s.seen[v] = true
	s.depth++
	text = s.state(v)
	if s.depth--; text == "" {
		delete(s.seen, v)
	}
	return text, text != ""
}

// state returns nothing for a value that has none.
func (s *stateWriter) state(v vm.Value) (text string) {
	switch ref := v.Ref().(type) {
	case *rt.Fiber:
		text = s.fiber(ref)
	case *rt.Ref:
		text = "Ref(" + s.thread.Show(ref.Peek()) + ")"
	case *rt.TRef:
		text = "TRef(" + s.thread.Show(ref.Peek()) + ")"
	case *rt.Promise:
		text = s.promise(ref)
	case *rt.Semaphore:
		free, waiting := ref.Peek()
		text = described("Semaphore", fmt.Sprintf("%d of %d free", free, ref.Permits()), counted(waiting, "waiting"))
	case *rt.Queue:
		text = s.queue("Queue", ref, "")
	case *rt.Subscription:
		text = s.queue("Subscription", &ref.Queue, "")
	case *rt.Hub:
		text = s.queue("Hub", &ref.Queue, fmt.Sprint(ref.Peek().Subscriptions, " subscribed"))
	case *vm.Instance:
		text = s.instance(v, ref.Class)
	}
	return text
}

func (s *stateWriter) fiber(f *rt.Fiber) string {
	number := f.ID().Number
	switch {
	case f.IsDone() && wasInterrupted(f):
		return fmt.Sprintf("<fiber %d: interrupted>", number)
	case f.IsDone():
		return fmt.Sprintf("<fiber %d: %s>", number, s.thread.Show(rt.Of(f.Exit())))
	case f.Blocker() == nil && f.Site() == f.ID().Site:
		return "" // It has only just been forked.
	}
	return fmt.Sprintf("<fiber %d: %s>", number, Words{s.thread.Sites}.Activity(f))
}

func (s *stateWriter) promise(p *rt.Promise) string {
	result, waiting := p.Peek()
	if result == nil {
		return described("Promise", "pending", counted(waiting, "waiting"))
	}
	switch cause, fails := result.PeekFailure(); {
	case result.IsInterrupt():
		return described("Promise", "interrupted")
	case fails && cause != nil:
		return described("Promise", "Failure("+s.thread.Show(rt.Of(cause))+")")
	case fails:
		return described("Promise", "failed")
	}
	return described("Promise", s.thread.Show(result.Value()))
}

func (s *stateWriter) queue(name string, q *rt.Queue, subscribed string) string {
	state := q.Peek()
	if state.IsShutDown {
		return described(name, "shut down")
	}
	return described(name, s.list(state.Items), capacity(q.Capacity()), subscribed,
		counted(state.Takers, "waiting to take"), counted(state.Surplus, "waiting for room"))
}

// instance reads the fields of the library's classes that are built on a Ref or a TRef.
func (s *stateWriter) instance(v vm.Value, class *ir.Class) string {
	show := func(field string) string { return s.thread.Show(held(v, field)) }
	switch name := class.SimpleName; class.Name {
	case "zio.Ref.Synchronized":
		return described("Ref.Synchronized", show("ref"))
	case "zio.stream.SubscriptionRef":
		return described(name, show("value"))
	case "zio.Fiber.Combined":
		return "<synthetic fiber of " + show("fibers") + ">"
	case "zio.Fiber.Fallback":
		return "<synthetic fiber of " + show("first") + " or else " + show("second") + ">"
	case "zio.Pool":
		stock := held(v, "stock")
		return described("ZPool", fmt.Sprintf("%d of %d free", max(held(stock, "free").Int(), 0), held(stock, "size").Int()), counted(max(-held(stock, "free").Int(), 0), "waiting"))
	case "zio.stm.TReentrantLock":
		return described(name, fmt.Sprintf("%d reading; %d writing", len(s.items(held(v, "readers"))), len(s.items(held(v, "writers")))))
	case "zio.ScopedRef":
		return described(name, s.thread.Show(s.thread.Invoke(held(held(v, "held"), "ref"), "_2")))
	case "zio.FiberRef":
		if slot, ok := held(v, "slot").Ref().(*rt.FiberRef); ok {
			return described(name, s.thread.Show(s.thread.Fiber.Get(slot)))
		}
	case "zio.concurrent.MVar":
		return described(name, s.list(s.items(held(v, "content"))))
	case "zio.concurrent.CountdownLatch":
		return described(name, show("remaining")+" to go")
	case "zio.concurrent.CyclicBarrier":
		return described(name, fmt.Sprintf("%d of %s waiting", held(held(v, "round"), "waiting").Int(), show("parties")))
	case "zio.concurrent.ReentrantLock":
		if len(s.items(held(v, "holds"))) == 0 {
			return described(name, "free")
		}
		return described(name, "held", counted(len(s.items(held(v, "line"))), "waiting"))
	case "zio.concurrent.ConcurrentMap", "zio.concurrent.ConcurrentSet":
		table := held(v, "table")
		if name == "ConcurrentSet" {
			table = s.thread.Invoke(table, "keySet")
		}
		return described(name, s.thread.Show(table))
	case "zio.stm.TPromise":
		if result := s.items(held(v, "ref")); result != nil {
			return described(name, s.list(result))
		}
		return described(name, "pending")
	case "zio.stm.TSemaphore":
		return described(name, show("permits")+" free")
	case "zio.stm.TArray":
		return described(name, s.list(slice.Map(s.items(held(v, "refs")), content)))
	case "zio.stm.TMap":
		return described(name, s.join(s.entries(v), func(pair vm.Value) string {
			return s.thread.Show(s.thread.Invoke(pair, "_1")) + " -> " + s.thread.Show(s.thread.Invoke(pair, "_2"))
		}))
	case "zio.stm.TSet":
		return described(name, s.join(s.entries(held(v, "entries")), func(pair vm.Value) string { return s.thread.Show(s.thread.Invoke(pair, "_1")) }))
	case "zio.stm.TPriorityQueue":
		return described(name, s.list(s.flatten(s.thread.Invoke(held(v, "ranks"), "values"))))
	case "zio.stm.TQueue", "zio.stm.THub":
		if !held(v, "open").Bool() {
			return described(name, "shut down")
		} else if name == "THub" {
			return described(name, capacity(held(v, "capacity").Int()), fmt.Sprint(len(s.items(held(v, "subscriptions"))), " subscribed"))
		}
		return described(name, s.list(s.items(held(v, "items"))), capacity(held(v, "capacity").Int()))
	}
	return ""
}

// held returns a field of an instance or, if that is a Ref or a TRef, its content.
func held(v vm.Value, field string) vm.Value {
	if instance, ok := v.Ref().(*vm.Instance); ok {
		for i, declared := range instance.Class.Fields {
			if declared.Name == field {
				return content(instance.Fields[i])
			}
		}
	}
	return vm.Value{}
}

func content(v vm.Value) vm.Value {
	if cell, ok := v.Ref().(interface{ Peek() vm.Value }); ok {
		return cell.Peek()
	}
	return v
}

func (s *stateWriter) entries(tmap vm.Value) []vm.Value { return s.flatten(held(tmap, "buckets")) }

func (s *stateWriter) flatten(lists vm.Value) []vm.Value {
	return slices.Concat(slice.Map(s.items(lists), s.items)...)
}

func (s *stateWriter) items(collection vm.Value) (all []vm.Value) {
	items := s.thread.Invoke(collection, "toList").Ref().(vm.Iterable).Iterator()
	for item, ok := items.Next(s.thread); ok; item, ok = items.Next(s.thread) {
		all = append(all, item)
	}
	return all
}

func (s *stateWriter) list(items []vm.Value) string { return s.join(items, s.thread.Show) }

func (*stateWriter) join(items []vm.Value, show func(vm.Value) string) string {
	if len(items) == 0 {
		return "empty"
	}
	return strings.Join(slice.Map(items, show), ", ")
}

// described leaves out the details that are empty.
func described(name string, details ...string) string {
	return name + "(" + strings.Join(slices.DeleteFunc(details, func(detail string) bool { return detail == "" }), "; ") + ")"
}

func counted(number int, what string) string {
	if number == 0 {
		return ""
	}
	return fmt.Sprint(number, " ", what)
}

func capacity(items int) string {
	if items >= math.MaxInt32 {
		return ""
	}
	return fmt.Sprint("capacity ", items)
}
