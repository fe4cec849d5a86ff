package search

import (
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/samplemv"
)

// gonum works on the unit cube, where each level has an equal slice of its
// axis. Rounding to levels also keeps the last bits of gonum's arithmetic,
// which differ between CPUs, away from the runs.

// rounds bounds the batches of a phase, since on a small grid they soon hold
// nothing new and so spend nothing.
const rounds = 40

// snap returns the grid point at x, or the nearest one if x is off the cube.
func (s *searcher) snap(x []float64) Point {
	p := make(Point, len(x))
	for axis, n := range s.Levels {
		p[axis] = int(min(max(x[axis]*float64(n), 0), float64(n-1)))
	}
	return p
}

// sample spreads points evenly over the whole grid.
func (s *searcher) sample(until float64) {
	xs := mat.NewDense(rounds*batchSize, len(s.Levels), nil)
	samplemv.Halton{Kind: samplemv.Owen, Q: distmv.NewUnitUniform(len(s.Levels), nil), Src: s.source}.Sample(xs)
	for round := 0; round < rounds && s.within(until); round++ {
		points := make([]Point, batchSize)
		for i := range points {
			points[i] = s.snap(xs.RawRowView(round*batchSize + i))
		}
		s.try(points...)
	}
}

// evolve runs CMA-ES around a point. It drives the method itself, and not
// through optimize.Minimize, to get each generation as one ordered batch.
func (s *searcher) evolve(from Point, until float64) {
	dimensions := len(s.Levels)
	spread := mat.NewDiagDense(dimensions, nil)
	centre := make([]float64, dimensions)
	for axis, n := range s.Levels {
		centre[axis] = (float64(from[axis]) + 0.5) / float64(n)
		spread.SetDiag(axis, 0.2*0.2)
	}
	method := &optimize.CmaEsChol{Population: batchSize, InitCholesky: &mat.Cholesky{}, InitStepSize: 1, Src: s.source}
	method.InitCholesky.Factorize(spread)

	tasks := make([]optimize.Task, method.Init(dimensions, batchSize))
	for i := range tasks {
		tasks[i].Location = &optimize.Location{X: append([]float64(nil), centre...)}
	}
	asks, answers := make(chan optimize.Task, batchSize), make(chan optimize.Task, batchSize)
	go method.Run(asks, answers, tasks)

	for round := 0; round < rounds && s.within(until); round++ {
		s.generation(asks, answers)
		next := <-asks
		if next.Op != optimize.MajorIteration {
			break // converged
		}
		answers <- next
	}
	answers <- optimize.Task{Op: optimize.PostIteration}
	close(answers)
	for open := true; open; {
		_, open = <-asks
	}
}

func (s *searcher) generation(asks <-chan optimize.Task, answers chan<- optimize.Task) {
	tasks, points := make([]optimize.Task, batchSize), make([]Point, batchSize)
	for i := range tasks {
		tasks[i] = <-asks
		points[i] = s.snap(tasks[i].X)
	}
	for i, cost := range s.try(points...) {
		// The method has no bounds, so a slope outside the cube leads it back.
		for _, x := range tasks[i].X {
			cost += max(math.Abs(x-0.5)-0.5, 0)
		}
		tasks[i].F = cost
		answers <- tasks[i]
	}
}
