package record

import (
	"math/bits"
	"time"
)

// Latencies go into bins whose width doubles with each octave: 128 bins an
// octave for the totals, and 8 for each bucket of time. The bins start 128 ns
// wide, and the last holds everything from about ten hours.
const (
	unitShift   = 7
	octaveShift = 7
	fineBins    = 32 << octaveShift
	coarseShift = 4
	coarseBins  = fineBins >> coarseShift
)

func binOf(latency time.Duration) int {
	units := uint64(latency) >> unitShift
	octave := max(bits.Len64(units)-octaveShift-1, 0)
	return min(octave<<octaveShift+int(units>>octave), fineBins-1)
}

// binStart is the least latency in a fine bin.
func binStart(bin int) time.Duration {
	octave := max(bin>>octaveShift-1, 0)
	return time.Duration(bin-octave<<octaveShift) << (octave + unitShift)
}

// rank is the position, from 1, of a percentile among n sorted values.
func rank(n, percent int64) int64 { return (n*percent + 99) / 100 }

// histogram holds the latencies behind the totals.
type histogram struct {
	// excess sums how far a bin's latencies lie above its start.
	bins [fineBins]struct{ count, excess int64 }
	max  time.Duration
}

func (h *histogram) add(latency time.Duration) {
	bin := binOf(latency)
	h.bins[bin].count++
	h.bins[bin].excess += int64(latency - binStart(bin))
	h.max = max(h.max, latency)
}

// summary describes n latencies. Latency runs from the start of a send until
// its caller has the answer, which for async is the first callback.
//
// A percentile is the mean of the bin that holds the nearest rank. That is
// within 0.8%, and exact where a bin holds one value, as with a constant
// latency or a timeout. Max is exact.
func (h *histogram) summary(n int64) Latency {
	if n == 0 {
		return Latency{}
	}
	l := Latency{Max: millis(h.max)}
	var below int64
	var sum float64
	for bin := range binOf(h.max) + 1 {
		b := h.bins[bin]
		if b.count == 0 {
			continue
		}
		mean := binStart(bin) + time.Duration(b.excess/b.count)
		if below < rank(n, 50) {
			l.P50 = millis(mean)
		}
		if below < rank(n, 99) {
			l.P99 = millis(mean)
		}
		below += b.count
		// The conversion forbids a fused multiply-add, which some CPUs lack.
		sum += float64(float64(mean) * float64(b.count))
	}
	l.Mean = millis(time.Duration(sum / float64(n)))
	return l
}

// bucketLatency holds the latencies of one bucket of time.
type bucketLatency struct {
	min, max time.Duration
	count    uint32
	bins     [coarseBins]uint32
}

func (b *bucketLatency) add(latency time.Duration) {
	if b.count == 0 || latency < b.min {
		b.min = latency
	}
	b.max = max(b.max, latency)
	b.count++
	b.bins[binOf(latency)>>coarseShift]++
}

// percentile interpolates within the bin that holds the nearest rank.
func (b *bucketLatency) percentile(percent int64) time.Duration {
	left := rank(int64(b.count), percent)
	if left == int64(b.count) {
		return b.max
	}
	bin := binOf(b.min) >> coarseShift
	for ; left > int64(b.bins[bin]); bin++ {
		left -= int64(b.bins[bin])
	}
	from, to := max(binStart(bin<<coarseShift), b.min), min(binStart((bin+1)<<coarseShift), b.max)
	return from + (to-from)/time.Duration(2*int64(b.bins[bin]))*time.Duration(2*left-1)
}
