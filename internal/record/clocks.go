package record

import (
	"slices"
	"sort"
	"time"
)

// clocks is one producer's time to recover from one occurrence of a fault.
// Clocks look at every send, the warm-up's too. Only ClearS applies to a name
// server, which is never isolated, routed or sent to.
type clocks struct {
	avoid, routeDrop, rejoin, rebalance worst
	// trouble covers the sends that went wrong between this fault's start and
	// the next one's.
	trouble trouble
}

// worst is the slowest instance's clock. It has a value only once it has
// stopped for every instance.
type worst struct {
	stopped int
	longest time.Duration
}

func (w *worst) stop(after time.Duration) {
	w.stopped++
	w.longest = max(w.longest, after)
}

func (w worst) value(instances int) *float64 {
	if w.stopped < instances {
		return nil
	}
	return new(seconds(w.longest))
}

// FaultBegan reports that a fault begins now on one broker or name server, and
// returns the function to call when it ends. What happens after the end of the
// run, while the last sends finish, is not within it.
func (c *Collector) FaultBegan(kind, target string) (ended func()) {
	now := c.now()
	if now >= c.plan.Duration {
		return func() {}
	}
	index := len(c.faults)
	broker := slices.IndexFunc(c.plan.Brokers, func(b BrokerPlan) bool { return b.Name == target })
	c.faults = append(c.faults, Fault{Kind: kind, Target: target, Broker: broker, Span: Span{max(now, 0), c.plan.Duration}})
	for _, p := range c.producers {
		p.clocks = append(p.clocks, clocks{})
	}
	if broker >= 0 {
		b := &c.brokers[broker]
		b.begun = append(b.begun, index)
		if kind != Join {
			b.underWay++
		}
		for _, in := range c.instances {
			in.stopAvoidClocks(broker, now)
		}
	}
	return func() { c.faultEnded(index) }
}

func (c *Collector) faultEnded(index int) {
	now, f := c.now(), &c.faults[index]
	if f.Ended || now > c.plan.Duration {
		return
	}
	f.To, f.Ended = max(now, f.From), true
	if f.Broker < 0 {
		return
	}
	b := &c.brokers[f.Broker]
	if f.Kind != Join {
		b.underWay--
	}
	b.ended = append(b.ended, index)
	for _, in := range c.instances {
		in.watch(f.Broker, len(b.ended)-1, f.To)
	}
}

// stopAvoidClocks stops two clocks for the faults that a broker has had so far.
//
// RouteDropS runs from a fault's start until the instance's queue list has no
// queue of the target. AvoidS runs until that, or until the instance isolates
// the target. Each is 0 if it was already so when the fault began.
func (in *instance) stopAvoidClocks(broker int, now time.Duration) {
	v, begun := &in.views[broker], in.c.brokers[broker].begun
	for ; (v.unrouted || now < v.isolated.To) && int(v.avoided) < len(begun); v.avoided++ {
		fault := begun[v.avoided]
		in.producer.clocks[fault].avoid.stop(now - in.c.faults[fault].From)
	}
	for ; v.unrouted && int(v.dropped) < len(begun); v.dropped++ {
		fault := begun[v.dropped]
		in.producer.clocks[fault].routeDrop.stop(now - in.c.faults[fault].From)
	}
}

// trouble sums up some failed or slow sends.
type trouble struct {
	seen                           bool
	firstStart, lastStart, lastEnd time.Duration
	// longestLull is the longest time with none of them in flight.
	longestLull time.Duration
}

func (t *trouble) merge(next trouble) {
	switch {
	case !next.seen:
	case !t.seen:
		*t = next
	default:
		t.longestLull = max(t.longestLull, next.longestLull, next.firstStart-t.lastEnd)
		t.firstStart = min(t.firstStart, next.firstStart)
		t.lastStart, t.lastEnd = max(t.lastStart, next.lastStart), max(t.lastEnd, next.lastEnd)
	}
}

// troubled notes a failed or slow send. It goes to the last fault that had begun
// when the send failed or became slow, so that a send which the next fault
// catches in flight is not held against the one before.
func (p *producer) troubled(c *Collector, start, end time.Duration) {
	if i := firstFrom(c.faults, min(end, start+c.plan.SlowAfter)+1) - 1; i >= 0 {
		p.clocks[i].trouble.merge(trouble{seen: true, firstStart: start, lastStart: start, lastEnd: end})
	}
}

// firstFrom returns the index of the first fault that began at or after a time.
func firstFrom(faults []Fault, at time.Duration) int {
	return sort.Search(len(faults), func(i int) bool { return faults[i].From >= at })
}

// clear returns ClearS: from a fault's start to the start of the last failed or
// slow send, looking no further than the next fault that begins after this one
// ends. It is 0 if there was none.
//
// It is nil if such sends go on to the end of the run, which is taken to be so
// if one was in flight in the last second. While a fault is still under way
// and its target still routed, they may come in bursts, as an isolation runs
// out or a thin load meets the target again. They then also count as going on
// unless the final lull is half as long again as any before it.
func (p *producer) clear(c *Collector, index int) *float64 {
	f, horizon := c.faults[index], len(c.faults)
	if f.Ended {
		horizon = firstFrom(c.faults, max(f.To, f.From+1))
	}
	var t trouble
	for i := index; i < horizon; i++ {
		t.merge(p.clocks[i].trouble)
	}
	if !t.seen {
		return new(0.0)
	}
	if horizon == len(c.faults) {
		patience := min(time.Second, c.plan.Duration/20)
		if f.To == c.plan.Duration && p.clocks[index].routeDrop.stopped < len(p.instances) {
			patience = max(patience, t.longestLull+t.longestLull/2)
		}
		if c.plan.Duration-t.lastEnd < patience {
			return nil
		}
	}
	return new(seconds(max(t.lastStart-f.From, 0)))
}

func (p *producer) recovery(c *Collector) []Recovery {
	all := make([]Recovery, len(c.faults))
	for i, f := range c.faults {
		k, n := &p.clocks[i], len(p.instances)
		all[i] = Recovery{
			Kind: f.Kind, Target: f.Target, AtS: seconds(f.From),
			AvoidS: k.avoid.value(n), ClearS: p.clear(c, i), RouteDropS: k.routeDrop.value(n),
			RejoinS: k.rejoin.value(n), RebalanceS: k.rebalance.value(n),
		}
		if f.Ended {
			all[i].EndS = new(seconds(f.To))
		}
	}
	return all
}
