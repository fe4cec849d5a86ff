package random

import (
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestPortableFunctionsMatchTheLibraries(t *testing.T) {
	s := New(1, "test")
	for range 10000 {
		p, x := s.Float64(), 60*s.Float64()-30
		for name, pair := range map[string][2]float64{
			"exp":            {exp(x), math.Exp(x)},
			"log":            {log(p), math.Log(p)},
			"normalQuantile": {normalQuantile(p), distuv.UnitNormal.Quantile(p)},
		} {
			if math.Abs(pair[0]-pair[1]) > 1e-8*math.Abs(pair[1]) {
				t.Fatalf("%s of p=%v x=%v is %v, want %v", name, p, x, pair[0], pair[1])
			}
		}
	}
}

func TestDrawsFollowTheirDistributions(t *testing.T) {
	var histogram Histogram
	histogram.Add(0, time.Millisecond, 1)
	histogram.Add(time.Millisecond, 2*time.Millisecond, 0)
	histogram.Add(time.Millisecond, 4*time.Millisecond, 3)
	for name, c := range map[string]struct {
		ours      Distribution
		reference interface {
			CDF(float64) float64
			Mean() float64
		}
	}{
		"lognormal":   {Lognormal(time.Millisecond, 10*time.Millisecond), distuv.LogNormal{Mu: math.Log(1e6), Sigma: math.Log(10) / distuv.UnitNormal.Quantile(0.99)}},
		"exponential": {Exponential(200), distuv.Exponential{Rate: 200e-9}},
		"histogram":   {&histogram, distuv.Uniform{Min: 0, Max: 4e6}},
	} {
		s, draws := New(1, name), make([]float64, 200000)
		for i := range draws {
			draws[i] = float64(c.ours.Draw(s))
		}
		slices.Sort(draws)
		worst := 0.0
		for i, d := range draws {
			worst = max(worst, math.Abs(c.reference.CDF(d)-float64(i)/float64(len(draws))))
		}
		// The Kolmogorov-Smirnov bound at the 0.1% level.
		if limit := 1.95 / math.Sqrt(float64(len(draws))); worst > limit {
			t.Errorf("%s: the distributions differ by %v, above %v", name, worst, limit)
		}
		if ratio := stat.Mean(draws, nil) / c.reference.Mean(); math.Abs(ratio-1) > 0.01 {
			t.Errorf("%s: the mean is %v of the true one", name, ratio)
		}
	}
}

func TestStreamsDependOnSeedAndWholePath(t *testing.T) {
	first := []uint64{New(1, "a", "b").Uint64(), New(2, "a", "b").Uint64(), New(1, "ab").Uint64(), New(1, "b", "a").Uint64()}
	if again := New(1, "a", "b").Uint64(); again != first[0] {
		t.Errorf("one name gave %x and %x", first[0], again)
	}
	slices.Sort(first)
	if len(slices.Compact(first)) != 4 {
		t.Errorf("different streams begin alike: %x", first)
	}
}
