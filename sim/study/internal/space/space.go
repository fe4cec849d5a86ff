// Package space is the settings that tune may choose among, as a grid.
//
// Every table in it is the release's default table with some entries moved to
// other round values, so that it is ordered and an operator recognises it.
package space

import (
	"slices"
	"time"

	"example.com/simrun/model/producer"
	"example.com/simrun/model/protocol"
	"example.com/simrun/model/release"
)

// The round values that a table may hold, in ms.
var (
	thresholds = []int64{50, 100, 150, 200, 300, 400, 550, 800, 1000, 1500, 2000, 2500}
	durations  = []int64{0, 1e3, 2e3, 3e3, 5e3, 10e3, 15e3, 20e3, 30e3, 45e3, 60e3, 90e3, 120e3, 180e3, 300e3, 600e3}
)

// Axis is one number that the search moves.
type Axis struct {
	// Values are in ascending order, and Start indexes the one to begin at.
	Values []int64
	Start  int
	apply  func(*producer.Settings, int64)
}

func axis(start int64, values []int64, apply func(*producer.Settings, int64)) Axis {
	values = append(slices.Clone(values), start)
	slices.Sort(values)
	values = slices.Compact(values)
	return Axis{values, slices.Index(values, start), apply}
}

// Space is the grid for one producer.
type Space struct {
	Axes []Axis
	// start is the producer's settings with the switch on and default tables.
	start producer.Settings
	// onsetRow is the first default row that isolates, and errorRow the one
	// that a failed attempt selects. Both are 0 if the tables are fixed.
	onsetRow, errorRow int
}

// Fixed returns a space of one point, for a producer that no table can help.
func Fixed(settings producer.Settings) *Space { return &Space{start: settings} }

// New returns the space of a producer's tables. It has no axes for a client
// without a fault table.
func New(client *release.Client, settings producer.Settings) *Space {
	rules := &client.Selection
	s := Fixed(settings)
	if rules.Avoidance == release.NoFaultTable {
		return s
	}
	s.start.SendLatencyFaultEnable = true
	s.start.LatencyMax, s.start.NotAvailableDuration = rules.LatencyMax, rules.NotAvailableDuration
	s.onsetRow = slices.IndexFunc(rules.NotAvailableDuration, func(d int64) bool { return d > 0 })
	s.errorRow = Row(rules.LatencyMax, rules.IsolationLatency)

	duration := func(row int) Axis {
		return axis(rules.NotAvailableDuration[row], durations, func(p *producer.Settings, v int64) { p.NotAvailableDuration[row] = v })
	}
	onset := axis(rules.LatencyMax[s.onsetRow], thresholds, func(p *producer.Settings, v int64) { p.LatencyMax[s.onsetRow] = v })
	s.Axes = []Axis{duration(s.errorRow), onset, duration(s.onsetRow)}
	for row := s.onsetRow + 1; row < s.errorRow && rules.LatencyMax[row] < settings.SendMsgTimeout.Milliseconds(); row++ {
		s.Axes = append(s.Axes, duration(row))
	}
	return s
}

// Widen adds the other failover settings that take effect for that release and
// kind of send.
func (s *Space) Widen(client *release.Client, async bool) {
	var axes []Axis
	from := s.start
	if client.Sending.HasDetector && s.errorRow > 0 && !from.StartDetectorEnable {
		axes = append(axes, axis(0, []int64{1}, func(p *producer.Settings, v int64) { p.StartDetectorEnable = v == 1 }))
	}
	if client.Sending.CapsAttempts && !async {
		// Off is the longest cap, so it stands at the timeout.
		timeout := from.SendMsgTimeout.Milliseconds()
		caps := slices.DeleteFunc([]int64{200, 300, 500, 800, 1000, 1500, 2000, timeout}, func(c int64) bool { return c > timeout })
		start := from.SendMsgMaxTimeoutPerRequest.Milliseconds()
		if from.SendMsgMaxTimeoutPerRequest < 0 {
			start = timeout
		}
		axes = append(axes, axis(start, caps, func(p *producer.Settings, v int64) {
			if v != start {
				p.SendMsgMaxTimeoutPerRequest = time.Duration(v) * time.Millisecond
			}
		}))
	}
	if client.Sending.RetryCodesSettable && !async && !slices.Contains(from.RetryResponseCodes, protocol.SystemBusy) {
		axes = append(axes, axis(0, []int64{1}, func(p *producer.Settings, v int64) {
			if v == 1 {
				p.RetryResponseCodes = append(slices.Clone(p.RetryResponseCodes), protocol.SystemBusy)
			}
		}))
	}
	retries := []int64{1, 2, 3, 4, 5}
	if !async {
		axes = append(axes, axis(int64(from.RetryTimesWhenSendFailed), retries, func(p *producer.Settings, v int64) { p.RetryTimesWhenSendFailed = int(v) }))
	} else if !client.Go {
		axes = append(axes, axis(int64(from.RetryTimesWhenSendAsyncFailed), retries, func(p *producer.Settings, v int64) { p.RetryTimesWhenSendAsyncFailed = int(v) }))
	}
	if !client.Go {
		axes = append(axes, axis(from.PollNameServerInterval.Milliseconds(), []int64{10e3, 15e3, 20e3, 30e3}, func(p *producer.Settings, v int64) {
			p.PollNameServerInterval = time.Duration(v) * time.Millisecond
		}))
	}
	// These often gain more than the rows for slow replies, so they go first.
	s.Axes = slices.Insert(s.Axes, min(1, len(s.Axes)), axes...)
}

// Levels returns the size of each axis.
func (s *Space) Levels() []int {
	levels := make([]int, len(s.Axes))
	for i, a := range s.Axes {
		levels[i] = len(a.Values)
	}
	return levels
}

// Start returns the point of the default tables.
func (s *Space) Start() []int {
	point := make([]int, len(s.Axes))
	for i, a := range s.Axes {
		point[i] = a.Start
	}
	return point
}

// Distance counts the axes on which a point is off the start, plus a tenth for
// each level by which it is.
func (s *Space) Distance(point []int) float64 {
	tenths := 0
	for i, a := range s.Axes {
		if off := point[i] - a.Start; off != 0 {
			tenths += 10 + max(off, -off)
		}
	}
	return float64(tenths) / 10
}

// At returns the settings at a point.
func (s *Space) At(point []int) producer.Settings {
	p := s.start
	p.LatencyMax, p.NotAvailableDuration = slices.Clone(p.LatencyMax), slices.Clone(p.NotAvailableDuration)
	for i, a := range s.Axes {
		a.apply(&p, a.Values[point[i]])
	}
	if s.errorRow > 0 {
		p.LatencyMax, p.NotAvailableDuration = s.order(p.LatencyMax, p.NotAvailableDuration)
	}
	return p
}

// order mends a table after its entries have moved. Rows that the onset has
// passed are dropped, no row isolates for less than the one before it, and no
// slow reply isolates for longer than an error.
func (s *Space) order(limits, times []int64) (latencyMax, notAvailable []int64) {
	onset, previous := limits[s.onsetRow], int64(0)
	for row, limit := range limits {
		if row < s.onsetRow && limit >= onset || row > s.onsetRow && limit <= onset {
			continue
		}
		previous = max(previous, times[row])
		if row <= s.errorRow {
			previous = min(previous, times[s.errorRow])
		}
		latencyMax, notAvailable = append(latencyMax, limit), append(notAvailable, previous)
	}
	return latencyMax, notAvailable
}

// Row returns the row of a table that a latency selects, or -1 for none.
func Row(latencyMax []int64, latency int64) int {
	for row, limit := range slices.Backward(latencyMax) {
		if latency >= limit {
			return row
		}
	}
	return -1
}
