package eval_test

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"zrepl/lang/check"
	"zrepl/lang/check/index"
	"zrepl/lang/eval"
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	"zrepl/lang/library"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

var misuseOneIn = flag.Int("misuse", 100, "misuse one in so many of the library's members")

// arguments are tried in every position. Those before "null" also fill the other positions, where they fit.
var arguments = []string{
	"1", `"a"`, "true", "1.second", "List(1, 2)", "ZIO.succeed(1)", "(x: Any) => x", "(x: Any) => true", "(x: Any) => ZIO.succeed(x)",
	"null", "()", "'c'", "0", "-1", "Int.MaxValue", "Int.MinValue", "Long.MaxValue", "Long.MinValue", "Double.NaN", "1e308",
	`""`, "Duration.Infinity", "Some(null)", "(1, 2)", "Nil", `List(null, "a", 1)`, "Array(1, 2)", "ZIO.fail(null)",
	"(x: Any) => null", "(x: Any) => 1", "(x: Any) => (x, x, x)", "(x: Any) => ZIO.succeed(null)", "() => 1",
}

// fitting returns the index of an argument that may well suit a type, so that a call gets as far as the odd one.
func fitting(written string, random *rand.Rand) int {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(written, part) })
	}
	switch written = strings.TrimPrefix(written, "=> "); {
	case has("=>", "Function") && has("IO["):
		return 8
	case has("=>", "Function"):
		return 6 + random.IntN(2)
	case has("Iterable", "Seq[", "List[", "Collection["):
		return 4
	case has("IO["):
		return 5
	}
	return max(0, slices.Index([]string{"Int", "String", "Boolean", "Duration"}, written))
}

// harness makes the arguments, and does with a result what a program would.
const harness = `
def argument[A](n: Int): A = (n match { %s }: Any).asInstanceOf[A]
def use(result: Any): UIO[Any] = (result match {
  case effect: ZIO[Any, Any, Any] @unchecked        => effect
  case stm: zio.stm.ZSTM[Any, Any, Any] @unchecked  => stm.commit
  case layer: ZLayer[Any, Any, Any] @unchecked      => ZIO.scoped(layer.build)
  case schedule: Schedule[Any, Any, Any] @unchecked => schedule.run(java.time.OffsetDateTime.now(), List(1, 2))
  case aspect: ZIOAspect[Nothing, Any, Nothing, Any, Nothing, Any] @unchecked => ZIO.log("a") @@ aspect
  case items: IterableOnce[_]         => ZIO.succeed(items.iterator.take(3).toList)
  case other                          => ZIO.succeed(other)
}).exit.map(exit => (exit.toString, exit.hashCode))`

// TestMisuse calls the library's members with arguments that only an unchecked cast lets through, with null and with extreme numbers.
// Whatever comes of it, zrepl itself must not fail, nor take much more memory than it is allowed.
func TestMisuse(t *testing.T) {
	m := &misuser{T: t, program: eval.New(library.Modules(), new(check.Cache))}
	var cases strings.Builder
	for n, argument := range arguments {
		fmt.Fprintf(&cases, "case %d => (%s); ", n, argument)
	}
	if _, err := m.load(fmt.Sprintf(harness, &cases)); err != nil {
		t.Fatal(err)
	}
	owners := m.program.Checker.Catalogue()
	var targets []target
	for _, owner := range owners {
		if path, isObject := strings.CutSuffix(owner.Prefix, "."); isObject {
			targets = append(targets, target{receiver: "_root_." + path, members: owner.Members})
		}
	}
	for _, receiver := range m.receivers() {
		targets = append(targets, m.instance(receiver, owners))
	}
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for _, target := range targets {
		for _, member := range target.members {
			key := target.make + member.Path + member.Signature
			if !seen[key] && random.IntN(*misuseOneIn) == 0 {
				m.misuse(target, member)
			}
			seen[key] = true
		}
	}
	t.Logf("%d calls of %d members; the checker refused %d more members", m.calls, m.members, m.refused)
	if m.refused > m.members/10 {
		t.Error("too few calls get past the checker")
	}
}

type misuser struct {
	*testing.T
	program                 *eval.Program
	calls, members, refused int
}

// target is a receiver with its members. If it is not an object, make is the effect that yields it.
type target struct {
	receiver, make string
	members        []check.Declaration
}

// receivers returns an effect for each line of the file, which holds a plain expression, or <- and an effect.
func (m *misuser) receivers() (effects []string) {
	text, err := os.ReadFile("testdata/receivers.txt")
	if err != nil {
		m.Fatal(err)
	}
	for line := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n") {
		effect, isEffect := strings.CutPrefix(line, "<- ")
		if !isEffect {
			effect = "ZIO.succeed(" + line + ")"
		}
		effects = append(effects, effect)
	}
	return effects
}

func (m *misuser) instance(effect string, owners []check.Owner) target {
	found := target{receiver: "receiver", make: effect}
	code, err := m.load("ZIO.scoped(" + effect + ")")
	if err == nil {
		err = m.run(code, func(t *vm.Thread, effect vm.Value) rt.Next {
			t.Fiber.Then(func(receiver vm.Value) rt.Next {
				for _, owner := range owners {
					if len(owner.Members) > 0 && strings.HasSuffix(owner.Prefix, "#") {
						found.members = append(found.members, ownMembers(t, receiver, owner)...)
					}
				}
				return rt.Return(receiver)
			})
			return t.Run(effect)
		})
	}
	if len(found.members) == 0 {
		m.Errorf("%s gives no receiver: %v", effect, err)
	}
	return found
}

// ownMembers returns what a class itself declares, if the receiver is one of its instances.
func ownMembers(t *vm.Thread, receiver vm.Value, owner check.Owner) (own []check.Declaration) {
	for _, member := range owner.Members {
		if strings.HasPrefix(member.Path, owner.Prefix) {
			own = append(own, member)
		}
	}
	if len(own) == 0 || !t.IsInstance(receiver, strings.TrimSuffix(owner.Prefix, "#")) {
		return nil
	}
	return own
}

// written returns a call of a member on the arguments numbered n0, n1 and so on, and their declared types.
func written(receiver string, member check.Declaration) (call string, types []string) {
	header := member.Signature
	switch entry := member.Entry; {
	case entry == nil || entry.Kind == index.Val || entry.Kind == index.Var:
		return receiver + ".`" + member.Name + "`", nil
	case entry.Kind == index.Class && !entry.Has(index.Abstract):
		_, header, _ = strings.Cut(header, "class ")
		header, _, _ = strings.Cut(header, " extends ")
		header = "def " + strings.NewReplacer("private ", "", "override ", "", "val ", "", "var ", "", "[+", "[", "[-", "[", ", +", ", ", ", -", ", ").Replace(header)
		receiver = "new " + receiver
	case entry.Kind != index.Def:
		return "", nil
	}
	tree, err := parser.Parse(source.NewFile("", header+" = 0"))
	if err != nil {
		return "", nil
	}
	call = receiver + ".`" + member.Name + "`"
	for _, list := range tree.Stmts[0].(*ast.DefDef).Params {
		var names []string
		for _, param := range list.List {
			if !list.Implicit {
				names, types = append(names, fmt.Sprintf("argument(n%d)", len(types))), append(types, param.Type.Pos().Text())
			}
		}
		if !list.Implicit {
			call += "(" + strings.Join(names, ", ") + ")"
		}
	}
	return call, types
}

func (m *misuser) misuse(target target, member check.Declaration) {
	call, types := written(target.receiver, member)
	if call == "" {
		return
	}
	var params []string
	body := "use(" + call + ")"
	for i := range types {
		params = append(params, fmt.Sprintf("n%d: Int", i))
	}
	if target.make != "" {
		body = "(" + target.make + ").flatMap { receiver => " + body + " }"
	}
	code, err := m.load("(" + strings.Join(params, ", ") + ") => ZIO.scoped { " + body + " }")
	if err != nil {
		m.refused++
		m.Logf("%s %s: %v", target.make, call, err)
		return
	}
	m.members++
	random := rand.New(rand.NewPCG(3, 4))
	for odd := range max(1, len(types)*len(arguments)) {
		var numbers []vm.Value
		var shown []string
		for i, declared := range types {
			n := fitting(declared, random)
			if i == odd/len(arguments) {
				n = odd % len(arguments)
			}
			numbers, shown = append(numbers, rt.Int(n)), append(shown, arguments[n])
		}
		m.calls++
		err := m.run(code, func(t *vm.Thread, fn vm.Value) rt.Next { return t.Run(t.Apply(fn, numbers...)) })
		if fault, ok := errors.AsType[*vm.Fault](err); ok && fault.Kind == vm.Internal {
			m.Errorf("%s %s with %q: %s\n%s", target.make, call, shown, fault.Message, fault.Hint)
			return
		}
	}
}

// load returns the code of the last statement of an entry.
func (m *misuser) load(text string) (*ir.Function, error) {
	tree, err := parser.Parse(source.NewFile("a.z", text))
	if err != nil {
		return nil, err
	}
	unit, diagnostics := m.program.Add([]*ast.File{tree}, check.Options{Prompt: true})
	if unit == nil {
		return nil, diagnostics[0]
	}
	return unit.Statements[len(unit.Statements)-1].Value, nil
}

// run evaluates code and goes on with its value, in a fresh world and within bounds.
func (m *misuser) run(code *ir.Function, then func(*vm.Thread, vm.Value) rt.Next) error {
	const maxSteps, maxMemory = 500, 4_000_000
	thread := m.program.NewThread(&world.World{Out: io.Discard, Err: io.Discard, Files: new(world.Scratch)})
	thread.MaxDepth, thread.MaxMemory = 500, maxMemory
	scheduler := rt.New(rt.Config{Host: thread, Start: time.Unix(1_800_000_000, 0)})
	defer scheduler.Close()
	main := scheduler.Start(rt.Do(func(f *rt.Fiber) rt.Next {
		f.Then(func(value vm.Value) rt.Next { return then(vm.ThreadOf(f), value) })
		return rt.Run(m.program.Evaluate(code))
	}))
	before := allocated()
	err := scheduler.Run(func() bool { return main.IsDone() || scheduler.Steps() > maxSteps })
	if used := allocated() - before; used > 100*maxMemory {
		return &vm.Fault{Kind: vm.Internal, Message: fmt.Sprintf("it took %d MB", used/1e6)}
	}
	return err
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
