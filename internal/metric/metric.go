// Package metric names the figures of a result, and checks expect lines
// against them.
package metric

import (
	"math"
	"slices"

	"example.com/simrun/internal/record"
)

// Name is a metric as users write it.
type Name string

// The metrics. Package record defines each where it computes it.
const (
	Sends           Name = "sends"
	OK              Name = "ok"
	Failed          Name = "failed"
	Slow            Name = "slow"
	Attempts        Name = "attempts"
	Stored          Name = "stored"
	Duplicates      Name = "duplicates"
	FailedButStored Name = "failedButStored"
	P50             Name = "p50"
	P99             Name = "p99"
	Max             Name = "max"
	HottestQueue    Name = "hottestQueue"
	AvoidS          Name = "avoidS"
	ClearS          Name = "clearS"
	RouteDropS      Name = "routeDropS"
	RejoinS         Name = "rejoinS"
	RebalanceS      Name = "rebalanceS"

	FirstAttemptFailed Name = "firstAttemptFailed"
	Lost               Name = "lost"
	RepeatedCallbacks  Name = "repeatedCallbacks"
	Isolations         Name = "isolations"
	NeedlessIsolations Name = "needlessIsolations"
	BlockedS           Name = "blockedS"
	PeakLoad           Name = "peakLoad"
)

// Kind is a metric's unit, and how it combines over producers.
type Kind uint8

// The kinds of metric.
const (
	Count   Kind = iota // adds up
	Seconds             // adds up
	Millis              // the worst producer's
	Share               // from 0 to 1; the worst producer's
	Clock               // in seconds; the worst producer's and fault's
	Rate                // a second; the worst broker's, whatever the producer
)

// Never is the value of a clock that did not stop within the run. It is larger
// than any number, and must not be averaged.
var Never = math.Inf(1)

type producer = record.ProducerResult

type definition struct {
	name  Name
	kind  Kind
	value func(*producer) float64
	clock func(*record.Recovery) *float64
}

func count(name Name, of func(*producer) int64) definition {
	return definition{name: name, kind: Count, value: func(p *producer) float64 { return float64(of(p)) }}
}

var definitions = []definition{
	count(Sends, func(p *producer) int64 { return p.Sends }),
	count(OK, func(p *producer) int64 { return p.OK }),
	count(Failed, func(p *producer) int64 { return p.Failed }),
	count(Slow, func(p *producer) int64 { return p.Slow }),
	count(Attempts, func(p *producer) int64 { return p.Attempts }),
	count(Stored, func(p *producer) int64 { return p.Stored }),
	count(Duplicates, func(p *producer) int64 { return p.Duplicates }),
	count(FailedButStored, func(p *producer) int64 { return p.FailedButStored }),
	{name: P50, kind: Millis, value: func(p *producer) float64 { return p.LatencyMs.P50 }},
	{name: P99, kind: Millis, value: func(p *producer) float64 { return p.LatencyMs.P99 }},
	{name: Max, kind: Millis, value: func(p *producer) float64 { return p.LatencyMs.Max }},
	{name: HottestQueue, kind: Share, value: func(p *producer) float64 { _, share := p.HottestQueue(); return share }},
	{name: AvoidS, kind: Clock, clock: func(r *record.Recovery) *float64 { return r.AvoidS }},
	{name: ClearS, kind: Clock, clock: func(r *record.Recovery) *float64 { return r.ClearS }},
	{name: RouteDropS, kind: Clock, clock: func(r *record.Recovery) *float64 { return r.RouteDropS }},
	{name: RejoinS, kind: Clock, clock: func(r *record.Recovery) *float64 { return r.RejoinS }},
	{name: RebalanceS, kind: Clock, clock: func(r *record.Recovery) *float64 { return r.RebalanceS }},
	count(FirstAttemptFailed, func(p *producer) int64 { return p.FirstAttemptFailed }),
	count(Lost, func(p *producer) int64 { return p.Lost }),
	count(RepeatedCallbacks, func(p *producer) int64 { return p.RepeatedCallbacks }),
	count(Isolations, func(p *producer) int64 { return p.Isolations }),
	count(NeedlessIsolations, func(p *producer) int64 { return p.NeedlessIsolations }),
	{name: BlockedS, kind: Seconds, value: func(p *producer) float64 { return p.BlockedS }},
	{name: PeakLoad, kind: Rate},
}

// Names lists every metric, in the order in which reports show them.
func Names() []Name {
	names := make([]Name, len(definitions))
	for i, d := range definitions {
		names[i] = d.name
	}
	return names
}

// definition panics on an unknown name: users' names go through Lookup.
func (n Name) definition() *definition {
	return &definitions[slices.IndexFunc(definitions, func(d definition) bool { return d.name == n })]
}

// Kind returns the metric's kind.
func (n Name) Kind() Kind { return n.definition().kind }

// Of reads a clock from one recovery. It returns nil if it never stopped.
func (n Name) Of(r *record.Recovery) *float64 { return n.definition().clock(r) }

// Value returns a metric of one producer or, if producerName is empty, of all.
// A clock that did not stop is Never. The second result is false, and the
// value 0, if there was nothing to measure: a clock in a run without faults.
func Value(r *record.Result, producerName string, name Name) (value float64, measured bool) {
	d := name.definition()
	if d.kind == Rate {
		for _, b := range r.Brokers {
			value = max(value, float64(b.PeakLoad))
		}
		return value, true
	}
	for i := range r.Producers {
		p := &r.Producers[i]
		if producerName != "" && p.Name != producerName {
			continue
		}
		switch d.kind {
		case Count, Seconds:
			value, measured = value+d.value(p), true
		case Clock:
			for j := range p.Recovery {
				value, measured = max(value, orNever(d.clock(&p.Recovery[j]))), true
			}
		default:
			value, measured = max(value, d.value(p)), true
		}
	}
	return value, measured
}

func orNever(clock *float64) float64 {
	if clock == nil {
		return Never
	}
	return *clock
}
