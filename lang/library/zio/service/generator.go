package service

import (
	"math"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// generator is the state of a java.util.Random, whose algorithm the Java specification fixes:
// a linear congruence over 48 bits.
type generator struct {
	state uint64
	spare *float64 // Gaussians come in pairs
}

const (
	multiplier = 0x5DEECE66D
	stateBits  = 48
)

func seeded(seed int64) generator { return generator{state: uint64(seed) ^ multiplier} }

func (g *generator) draw(bits int) int32 {
	g.state = (g.state*multiplier + 0xB) % (1 << stateBits)
	return int32(g.state >> (stateBits - bits))
}

// below draws again after one of the last numbers, which would favour the low results.
func (g *generator) below(bound int32) int32 {
	bits := g.draw(31)
	if bound&(bound-1) == 0 {
		return int32(int64(bound) * int64(bits) >> 31)
	}
	for bits-bits%bound+(bound-1) < 0 {
		bits = g.draw(31)
	}
	return bits % bound
}

func (g *generator) long() int64 { return int64(g.draw(32))<<32 + int64(g.draw(32)) }

func (g *generator) double() float64 {
	return float64(int64(g.draw(26))<<27+int64(g.draw(27))) / (1 << 53)
}

// gaussian is the polar method.
func (g *generator) gaussian(uniform func() float64) float64 {
	if spare := g.spare; spare != nil {
		g.spare = nil
		return *spare
	}
	for {
		x, y := 2*uniform()-1, 2*uniform()-1
		// The conversions keep the compiler from fusing the operations, which would round differently.
		if square := float64(x*x) + float64(y*y); 0 < square && square < 1 {
			scale := math.Sqrt(-2 * math.Log(square) / square)
			y *= scale
			g.spare = &y
			return x * scale
		}
	}
}

// unseeded counts the generators that took their seed from the World.
type unseeded int64

func freshSeed(t *vm.Thread) Value {
	count := vm.State[unseeded](t)
	t.Fiber.Touch(rt.Wrote, count)
	// Close seeds would start with close numbers, so the seed is stirred.
	stirred := seeded(t.World.Seed + int64(*count)<<32)
	*count++
	return rt.Long(int64(stirred.draw(32))*int64(stirred.draw(32)) + t.World.Seed)
}

// Reseed makes the shared generator start afresh, as it does in a run whose World has the given seed.
func Reseed(t *vm.Thread, seed int64) {
	shared := t.Static("scala.util.Random")
	t.World.Seed, *vm.State[unseeded](t) = seed, 0
	t.Invoke(shared, "setSeed", freshSeed(t))
}

func useGenerator(t *vm.Thread, state Value) *generator {
	g := state.Ref().(*generator)
	t.Fiber.TouchGuarded(rt.Wrote, g)
	return g
}

func generatorNatives() vm.Natives {
	return vm.Natives{
		"java.util.Random.freshSeed": freshSeed,
		"java.util.Random.seeded": func(t *vm.Thread, seed Value) Value {
			g := seeded(t.Long(seed))
			return rt.Of(&g)
		},
		"java.util.Random.reseed": func(t *vm.Thread, state, seed Value) Value {
			*useGenerator(t, state) = seeded(t.Long(seed))
			return rt.Unit()
		},
		"java.util.Random.seedOf": func(t *vm.Thread, state Value) Value {
			return rt.Long(int64((useGenerator(t, state).state ^ multiplier) % (1 << stateBits)))
		},
		"java.util.Random.draw": func(t *vm.Thread, state, bits Value) Value {
			return rt.Int(int(useGenerator(t, state).draw(bits.Int())))
		},
		"java.util.Random.long":   func(t *vm.Thread, state Value) Value { return rt.Long(useGenerator(t, state).long()) },
		"java.util.Random.double": func(t *vm.Thread, state Value) Value { return rt.Double(useGenerator(t, state).double()) },
		"java.util.Random.below": func(t *vm.Thread, state, bound Value) Value {
			if t.Int(bound) <= 0 {
				t.Throw("java.lang.IllegalArgumentException", "bound must be positive")
			}
			return rt.Int(int(useGenerator(t, state).below(int32(bound.Int()))))
		},
		"java.util.Random.gaussian": func(t *vm.Thread, state, uniform Value) Value {
			return rt.Double(useGenerator(t, state).gaussian(func() float64 { return t.Apply(uniform).Double() }))
		},
	}
}
