package record

import (
	"math"
	"time"
)

// instance observes one producer process.
type instance struct {
	c        *Collector
	producer *producer
	// index numbers the instances of the whole run.
	index uint32

	views []view
	// routed is the length of the queue list or, before the first, the
	// length that the plan expects.
	routed   int
	watching []*watch

	// inFlight has been the number of unanswered sends since changed.
	inFlight, threads int
	changed, blocked  time.Duration
}

// view is what an instance thinks of one broker.
type view struct {
	// isolated is the latest isolation, which may be over.
	isolated Span
	// unroutedFrom holds while unrouted is set.
	unroutedFrom time.Duration
	unrouted     bool
	// queues is the broker's part of instance.routed.
	queues int32
	// avoided and dropped count the broker's begun faults for which that clock
	// has stopped.
	avoided, dropped int32
}

func newInstance(c *Collector, p *producer) instance {
	in := instance{c: c, producer: p, index: uint32(len(c.instances)), views: make([]view, len(c.brokers)), changed: c.plan.Warmup}
	if p.plan.Mode != "async" {
		in.threads = p.plan.Threads
	}
	for i := range in.views {
		in.views[i] = view{isolated: Span{math.MinInt64, math.MinInt64}, queues: int32(p.brokers[i].weight)}
		in.routed += p.brokers[i].weight
	}
	return in
}

// addInFlight keeps BlockedS: the time that application threads spend inside
// send calls after the warm-up, summed over threads. An arrival that waits for
// a thread blocks none, and an async call counts as returning at once.
func (in *instance) addInFlight(now time.Duration, n int) {
	if now > in.changed {
		in.blocked += time.Duration(min(in.inFlight, in.threads)) * (now - in.changed)
		in.changed = now
	}
	in.inFlight += n
}

// Attempted counts Attempts: the times that a send was aimed at a queue. End
// takes back those of the warm-up's sends.
func (in *instance) Attempted(broker int, queue int32) {
	in.producer.result.Attempts++
	in.c.digest.attempt(in.index, in.c.now(), broker, queue)
}

// CalledBackAgain counts RepeatedCallbacks, at the time of the callback.
func (in *instance) CalledBackAgain() {
	if in.c.now() >= in.c.plan.Warmup {
		in.producer.result.RepeatedCallbacks++
	}
}

// Available counts Isolations: the times that a fault table shut out a broker
// that it was letting in. Prolonging one is not another. An isolation is
// needless if the broker has no fault under way when it begins.
func (in *instance) Available(broker int, from time.Duration) {
	now, v, p := in.c.now(), &in.views[broker], in.producer
	switch {
	case now > in.c.plan.Duration:
	case now < v.isolated.To:
		v.isolated.To = max(from, now)
	case from > now:
		p.brokers[broker].isolated.add(in.c, v.isolated)
		v.isolated = Span{now, from}
		in.stopAvoidClocks(broker, now)
		if now >= in.c.plan.Warmup {
			p.result.Isolations++
			if in.c.brokers[broker].underWay == 0 {
				p.result.NeedlessIsolations++
			}
		}
	}
}

// Routed notes the brokers that left the queue list or came back to it.
func (in *instance) Routed(queues []int) {
	now := in.c.now()
	if now > in.c.plan.Duration {
		return
	}
	in.routed = 0
	for broker := range in.views {
		v, t, n := &in.views[broker], &in.producer.brokers[broker], 0
		if broker < len(queues) {
			n = queues[broker]
		}
		v.queues = int32(n)
		in.routed += n
		if n > 0 {
			t.weight = n
			t.list(n, in.producer.buckets)
		}
		switch {
		case n > 0 && v.unrouted:
			v.unrouted = false
			t.unrouted.add(in.c, Span{v.unroutedFrom, now})
		case n == 0 && !v.unrouted:
			v.unrouted, v.unroutedFrom = true, now
			in.stopAvoidClocks(broker, now)
		}
	}
}

func (in *instance) finish() {
	for broker, v := range in.views {
		t := &in.producer.brokers[broker]
		t.isolated.add(in.c, v.isolated)
		if v.unrouted {
			t.unrouted.add(in.c, Span{v.unroutedFrom, in.c.plan.Duration})
		}
	}
	for _, w := range in.watching {
		w.finish()
	}
}
