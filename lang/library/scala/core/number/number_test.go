package number

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	rt "zrepl/runtime"
)

const samples = 3000

func TestPrintedNumbersReadBack(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 1))
	for range samples {
		for _, v := range []Value{
			rt.Double(math.Float64frombits(random.Uint64())),
			rt.Float(math.Float32frombits(random.Uint32())),
			rt.Double(float64(random.Int64() >> random.IntN(64))),
			rt.Double(random.NormFloat64()),
		} {
			if back, ok := parseFloating(show(v), v.Kind()); !ok || back != v && !isNaN(v) {
				t.Fatalf("%g prints as %s, which reads back as %g", v.Double(), show(v), back.Double())
			}
		}
	}
}

func TestEqualNumbersHashAlike(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 2))
	for range samples {
		n := int64(random.Int32()>>8) << random.IntN(39) // few enough bits for a Float
		want := hashByValue(rt.Long(n))
		for _, v := range []Value{rt.Double(float64(n)), rt.Float(float32(n)), rt.Of(big.NewInt(n)), rt.Of(asDecimal(nil, rt.Long(n)))} {
			if got := hashByValue(v); got != want {
				t.Fatalf("%s hashes to %d, but the Long %d to %d", show(v), got, n, want)
			}
		}
	}
}

func TestPowersAreCorrectlyRounded(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 3))
	for range samples {
		x, n := 0.1+random.Float64()*20, random.IntN(40)
		exact := big.NewFloat(1).SetPrec(4096)
		for range n {
			exact.Mul(exact, big.NewFloat(x))
		}
		if want, _ := exact.Float64(); pow(x, float64(n)) != want {
			t.Fatalf("pow(%v, %d) = %v, want %v", x, n, pow(x, float64(n)), want)
		}
	}
}
