package study

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"example.com/simrun/model/producer"
	"example.com/simrun/model/selection"
	"example.com/simrun/sim/study/internal/space"
)

// lookup is a latency, in ms, that a run looked up in its table.
type lookup struct {
	latency int64
	// failure says that an error was looked up as that latency.
	failure bool
	count   int64
}

// lookups is all that a run asked of its table. Another table that answers
// each of them alike would have given the very same run, which spares the
// search most of its runs.
type lookups []lookup

// isolation is a table's answer for one latency.
func isolation(table *producer.Settings, latency int64) time.Duration {
	if row := space.Row(table.LatencyMax, latency); row >= 0 {
		return time.Duration(table.NotAvailableDuration[row]) * time.Millisecond
	}
	return 0
}

func (l lookups) alike(a, b *producer.Settings) bool {
	return !slices.ContainsFunc(l, func(one lookup) bool { return isolation(a, one.latency) != isolation(b, one.latency) })
}

func (l lookups) longest(table *producer.Settings) time.Duration {
	var longest time.Duration
	for _, one := range l {
		longest = max(longest, isolation(table, one.latency))
	}
	return longest
}

// watcher counts the lookups of one run in one table.
type watcher struct {
	table *producer.Settings
	// fast counts the common latencies without a map.
	fast [64]int64
	rest map[lookup]int64
}

// newStrategy is selection.New, watched if the producer has the table.
func (w *watcher) newStrategy(c selection.Config) selection.Strategy {
	strategy := selection.New(c)
	if !c.Enabled || !slices.Equal(c.LatencyMax, w.table.LatencyMax) || !slices.Equal(c.NotAvailableDuration, w.table.NotAvailableDuration) {
		return strategy
	}
	return &watched{strategy, w, c.Rules.IsolationLatency}
}

func (w *watcher) lookups() lookups {
	var all lookups
	for latency, n := range w.fast {
		if n > 0 {
			all = append(all, lookup{latency: int64(latency), count: n})
		}
	}
	for one := range maps.Keys(w.rest) {
		one.count = w.rest[one]
		all = append(all, one)
	}
	// Tables differ most at the slow end, so comparisons start there.
	slices.SortFunc(all, func(a, b lookup) int { return cmp.Compare(b.latency, a.latency) })
	return all
}

type watched struct {
	selection.Strategy
	watcher      *watcher
	errorLatency int64
}

func (s *watched) Update(broker selection.Broker, latency int64, isolate, reachable bool) time.Duration {
	switch w := s.watcher; {
	case isolate:
		w.rest[lookup{latency: s.errorLatency, failure: true}]++
	case latency >= 0 && latency < int64(len(w.fast)):
		w.fast[latency]++
	default:
		w.rest[lookup{latency: latency}]++
	}
	return s.Strategy.Update(broker, latency, isolate, reachable)
}
