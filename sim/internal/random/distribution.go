package random

import (
	"math"
	"sort"
	"sync"
	"time"
)

// Distribution turns uniform bits into durations. It has no state, so many
// streams can share one.
type Distribution interface {
	Draw(*Stream) time.Duration
}

// longest bounds every draw, so that sums of times cannot overflow.
const longest = 1000 * time.Hour

// Constant always gives the same duration.
type Constant time.Duration

// Draw takes nothing from the stream.
func (c Constant) Draw(*Stream) time.Duration { return time.Duration(c) }

// Lognormal returns the lognormal distribution with the given median and 99th
// percentile.
func Lognormal(p50, p99 time.Duration) Distribution {
	if p99 <= p50 || p50 <= 0 {
		return Constant(p50)
	}
	sigma := log(float64(p99)/float64(p50)) / normalQuantile(0.99)
	return cached(shape{p50: p50, p99: p99}, func(p float64) float64 { return float64(p50) * exp(float64(sigma*normalQuantile(p))) })
}

// Exponential returns the distribution of the gaps between Poisson arrivals.
func Exponential(perSecond float64) Distribution {
	mean := float64(time.Second) / perSecond
	return cached(shape{perSecond: perSecond}, func(p float64) float64 { return -mean * log(1-p) })
}

// table interpolates a quantile function between equally spaced knots. In the
// outermost cells, where the curve bends too much, it calls the function.
type table struct {
	quantile func(p float64) float64
	knots    [cells]float64
}

const (
	cellBits   = 10
	cells      = 1 << cellBits
	exactCells = 4
)

// shape identifies a table.
type shape struct {
	p50, p99  time.Duration
	perSecond float64
}

// tables lets the runs of a study, and the brokers of a run, share their
// tables. It is emptied when full, which changes no draw.
var tables = struct {
	sync.Mutex
	byShape map[shape]*table
}{byShape: map[shape]*table{}}

const mostTables = 256

func cached(key shape, quantile func(float64) float64) *table {
	tables.Lock()
	defer tables.Unlock()
	if tables.byShape[key] == nil {
		if len(tables.byShape) == mostTables {
			clear(tables.byShape)
		}
		tables.byShape[key] = tabulate(quantile)
	}
	return tables.byShape[key]
}

func tabulate(quantile func(float64) float64) *table {
	t := &table{quantile: quantile}
	for i := exactCells; i <= cells-exactCells; i++ {
		t.knots[i] = min(quantile(float64(i)/cells), float64(longest))
	}
	return t
}

func (t *table) Draw(s *Stream) time.Duration {
	u := s.Uint64()
	cell := u >> (64 - cellBits)
	if cell < exactCells || cell >= cells-exactCells {
		p := (float64(u>>12) + 0.5) / (1 << 52)
		return time.Duration(min(t.quantile(p), float64(longest)))
	}
	within := float64(uint32(u)) / (1 << 32)
	return time.Duration(t.knots[cell] + float64(within*(t.knots[cell+1]-t.knots[cell])))
}

// Histogram is a mixture of uniform ranges. The zero value is empty.
type Histogram struct {
	buckets []bucket
	total   float64
}

type bucket struct {
	from, width time.Duration
	cumulative  float64
}

// Add gives the durations in [from, to) a weight.
func (h *Histogram) Add(from, to time.Duration, weight float64) {
	if weight > 0 && !math.IsInf(weight, 0) {
		h.total += weight
		h.buckets = append(h.buckets, bucket{from, to - from, h.total})
	}
}

// Draw picks a bucket by weight and a duration inside it.
func (h *Histogram) Draw(s *Stream) time.Duration {
	if len(h.buckets) == 0 {
		return 0
	}
	target := s.Float64() * h.total
	b := h.buckets[sort.Search(len(h.buckets)-1, func(i int) bool { return h.buckets[i].cumulative > target })]
	return b.from + time.Duration(s.Float64()*float64(b.width))
}
