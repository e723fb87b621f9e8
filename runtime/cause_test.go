package runtime

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomCause(r *rand.Rand, depth int) *Cause {
	kinds := CauseStackless + 1
	if depth == 0 {
		kinds = CauseThen
	}
	switch kind := CauseKind(r.IntN(int(kinds))); kind {
	case CauseEmpty:
		return Empty
	case CauseThen, CauseBoth:
		return &Cause{Kind: kind, left: randomCause(r, depth-1), right: randomCause(r, depth-1)}
	case CauseStackless:
		return &Cause{Kind: kind, left: randomCause(r, depth-1)}
	default:
		return &Cause{Kind: kind, Value: Int(r.IntN(3))}
	}
}

func numberKey(leaf *Cause) int { return 10*leaf.Value.Int() + int(leaf.Kind) }

func TestCauseLaws(t *testing.T) {
	same := func(a, b *Cause) bool { return a.Equal(b, numberKey) }
	laws := map[string]func(a, b, c *Cause) bool{
		"Then is associative": func(a, b, c *Cause) bool { return same(a.Then(b).Then(c), a.Then(b.Then(c))) },
		"Both is associative": func(a, b, c *Cause) bool { return same(a.Both(b).Both(c), a.Both(b.Both(c))) },
		"Both is commutative": func(a, b, _ *Cause) bool { return same(a.Both(b), b.Both(a)) },
		"Both is idempotent":  func(a, _, _ *Cause) bool { return same(a.Both(a), a) },
		"Then is not idempotent": func(a, _, _ *Cause) bool {
			return same(a.Then(a), a) == a.IsEmpty()
		},
		"Empty is neutral": func(a, _, _ *Cause) bool {
			return same(a.Both(Empty), a) && same(&Cause{Kind: CauseThen, left: Empty, right: a}, a)
		},
		"Then distributes over Both": func(a, b, c *Cause) bool {
			return same(a.Then(b.Both(c)), a.Then(b).Both(a.Then(c))) && same(a.Both(b).Then(c), a.Then(c).Both(b.Then(c)))
		},
		"traces do not count": func(a, _, _ *Cause) bool { return same(a.Traced(Trace{Fiber: 3, Shown: true}), a) },
		"a cause without Empty is its paths in parallel": func(a, _, _ *Cause) bool {
			joined := Empty
			for _, path := range a.Paths(numberKey) {
				joined = joined.Both(path)
			}
			return a.Has(CauseEmpty) || same(joined, a)
		},
		"StripFailures removes errors alone": func(a, _, _ *Cause) bool {
			rest := slices.DeleteFunc(a.Leaves(), func(leaf *Cause) bool { return leaf.Kind == CauseFail })
			return slices.Equal(a.StripFailures().Leaves(), rest)
		},
		"KeepDefects keeps defects alone": func(a, _, _ *Cause) bool {
			kept := a.KeepDefects()
			return (kept == nil) != a.Has(CauseDie) && !kept.Has(CauseEmpty) &&
				slices.Equal(kept.Values(CauseDie), a.Values(CauseDie)) && len(kept.Leaves()) == len(a.Values(CauseDie))
		},
		"the principal leaf is an error if there is one": func(a, _, _ *Cause) bool {
			return (a.Principal() == nil) == a.IsEmpty() && (!a.Has(CauseFail) || a.Principal().Value == a.Values(CauseFail)[0])
		},
	}
	for name, holds := range laws {
		t.Run(name, func(t *testing.T) {
			r := rand.New(rand.NewPCG(1, 2))
			for range 500 {
				if a, b, c := randomCause(r, 3), randomCause(r, 3), randomCause(r, 3); !holds(a, b, c) {
					t.Fatalf("not for %v, %v, %v", a, b, c)
				}
			}
		})
	}
}

func TestCauseString(t *testing.T) {
	by := (&FiberID{Number: 2}).Combine(&FiberID{Number: 3})
	cause := Fail(Of("boom"), Trace{}).Then(Interrupt(by, Trace{})).Both(&Cause{Kind: CauseStackless, Stackless: true, left: Empty})
	want := "Failure(Both(Then(Fail(boom),Interrupt(Composite(Runtime(2,...),Runtime(3,...)))),Stackless(Empty,true)))"
	if got := Failure(cause).String(); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
