package search

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// landscape returns a cost with what makes tuning hard: a bowl, a ripple along
// the first axis, two axes that act together, and later axes that hardly matter.
func landscape(levels []int, seed uint64) func(Point) float64 {
	random := rand.New(rand.NewPCG(seed, 1))
	lowest := make([]float64, len(levels))
	for axis := range lowest {
		lowest[axis] = random.Float64()
	}
	return func(p Point) float64 {
		off := func(axis int) float64 { return float64(p[axis])/float64(levels[axis]-1) - lowest[axis] }
		cost := 1 + 0.15*float64(p[0]%3) + 3*math.Pow(off(1)-off(2), 2)
		for axis := range p {
			cost += 4 * off(axis) * off(axis) / float64(1+axis)
		}
		return cost
	}
}

func problem(t *testing.T, levels []int, cost func(Point) float64, budget int) Problem {
	seen := map[string]bool{}
	return Problem{
		Levels: levels,
		Start:  make(Point, len(levels)),
		Spent:  func() float64 { return float64(len(seen)) / float64(budget) },
		Evaluate: func(points []Point) (costs []float64, _ error) {
			for _, p := range points {
				if seen[fmt.Sprint(p)] {
					t.Errorf("%v was asked for twice", p)
				}
				seen[fmt.Sprint(p)] = true
				costs = append(costs, cost(p))
			}
			return costs, nil
		},
	}
}

func minimize(t *testing.T, p Problem) []Trial {
	trials, err := Minimize(p)
	if err != nil {
		t.Fatal(err)
	}
	return trials
}

func TestComesWithinFivePercentOfTheEnumeratedBest(t *testing.T) {
	levels := []int{16, 10, 10}
	for seed := range uint64(30) {
		cost := landscape(levels, seed)
		best := math.Inf(1)
		for i := range 1600 {
			best = min(best, cost(Point{i / 100, i / 10 % 10, i % 10}))
		}
		if got := minimize(t, problem(t, levels, cost, 150))[0].Cost; got > 1.05*best {
			t.Errorf("landscape %d: found %.3f, the best is %.3f", seed, got, best)
		}
	}
}

func TestBeatsRandomSearchAtTheSameBudget(t *testing.T) {
	levels := []int{16, 12, 16, 10, 16, 16, 16}
	wins := 0
	for seed := range uint64(30) {
		cost := landscape(levels, seed)
		trials := minimize(t, problem(t, levels, cost, 150))
		random, best := rand.New(rand.NewPCG(seed, 2)), math.Inf(1)
		for range trials {
			p := make(Point, len(levels))
			for axis, n := range levels {
				p[axis] = random.IntN(n)
			}
			best = min(best, cost(p))
		}
		if trials[0].Cost < best {
			wins++
		}
	}
	if wins < 28 {
		t.Errorf("won on %d of 30 landscapes", wins)
	}
}

func TestRepeatsAndKeepsToItsBudget(t *testing.T) {
	levels := []int{16, 12, 16, 10}
	run := func() []Trial { return minimize(t, problem(t, levels, landscape(levels, 1), 100)) }
	first := run()
	if diff := cmp.Diff(first, run()); diff != "" {
		t.Error(diff)
	}
	if n := len(first); n < 100 || n > 100+8+len(levels) {
		t.Errorf("tried %d points", n)
	}
}

func TestEndsOnAGridSmallerThanItsBudget(t *testing.T) {
	for _, levels := range [][]int{{}, {1}, {2, 3}} {
		flat := func(Point) float64 { return 1 }
		if best := minimize(t, problem(t, levels, flat, 1000))[0]; !slices.Equal(best.Point, make(Point, len(levels))) {
			t.Errorf("on a flat grid %v it left the start for %v", levels, best.Point)
		}
	}
}

func TestStopsAtAnErrorInAnyPhase(t *testing.T) {
	levels := []int{16, 12, 16}
	broken := errors.New("interrupted")
	for _, share := range []float64{0, 0.2, 0.5, 0.65, 0.9} {
		p := problem(t, levels, landscape(levels, 1), 200)
		evaluate, failures := p.Evaluate, 0
		p.Evaluate = func(points []Point) ([]float64, error) {
			if p.Spent() >= share {
				failures++
				return nil, broken
			}
			return evaluate(points)
		}
		if trials, err := Minimize(p); !errors.Is(err, broken) || failures != 1 || len(trials) < int(200*share) {
			t.Errorf("at %v: %d trials, %d failures, error %v", share, len(trials), failures, err)
		}
	}
}
