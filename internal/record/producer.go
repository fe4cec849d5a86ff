package record

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"example.com/simrun/internal/observe"
)

// producer sums the sends of one producer, over all its instances.
type producer struct {
	plan      ProducerPlan
	instances []instance
	buckets   int

	result   ProducerResult
	failures []failure
	latency  histogram

	failed, slow []uint32
	latencies    []bucketLatency
	brokers      []traffic
	// clocks has an entry for each of the run's faults.
	clocks []clocks
}

type failure struct {
	name, cause string
	count       int64
}

// traffic is one producer's dealings with one broker.
type traffic struct {
	// queues starts with the listed ones, each at the index of its id. Any
	// other that was used follows.
	queues []QueueSeries
	listed int
	// weight is the number of queues by which the broker's fair share goes.
	weight             int
	isolated, unrouted absence
}

func (c *Collector) addProducer(plan ProducerPlan) *producer {
	n := c.timeline.buckets
	p := &producer{
		plan: plan, buckets: n, instances: make([]instance, plan.Instances),
		failed: make([]uint32, n), slow: make([]uint32, n), latencies: make([]bucketLatency, n),
		brokers: make([]traffic, len(c.brokers)), clocks: make([]clocks, len(c.faults)),
	}
	for i, b := range c.plan.Brokers {
		p.brokers[i].list(b.Queues, n)
		if b.Writable {
			p.brokers[i].weight = b.Queues
		}
	}
	for i := range p.instances {
		p.instances[i] = newInstance(c, p)
		c.instances = append(c.instances, &p.instances[i])
	}
	c.producers = append(c.producers, p)
	return p
}

// list makes sure that the first n queues are reported, even if unused.
func (t *traffic) list(n, buckets int) {
	for ; t.listed < n; t.listed++ {
		i := t.search(int32(t.listed), buckets)
		t.queues[i], t.queues[t.listed] = t.queues[t.listed], t.queues[i]
	}
}

func (t *traffic) queue(id int32, buckets int) *QueueSeries {
	if uint(id) < uint(t.listed) {
		return &t.queues[id]
	}
	i := t.search(id, buckets)
	return &t.queues[i]
}

// search returns the index of a queue that is not listed, adding it if need be.
func (t *traffic) search(id int32, buckets int) int {
	for i := t.listed; i < len(t.queues); i++ {
		if t.queues[i].ID == id {
			return i
		}
	}
	t.queues = append(t.queues, QueueSeries{ID: id, OK: make([]uint32, buckets)})
	return len(t.queues) - 1
}

// plot adds an ended send to the series.
func (p *producer) plot(bucket int, latency time.Duration, slow bool, o *observe.Outcome) {
	p.latencies[bucket].add(latency)
	if slow {
		p.slow[bucket]++
	}
	if o.Failure != "" {
		p.failed[bucket]++
	} else {
		p.brokers[o.Broker].queue(o.Queue, p.buckets).OK[bucket]++
	}
}

// count adds a send that started after the warm-up to the totals.
//
// A send is OK or Failed as its caller saw it, and Slow, either way, if it took
// SlowAfter or more. FirstAttemptFailed counts the sends that failed or needed
// a retry. FailedButStored counts failed sends of which a broker has a copy,
// and Lost successful ones of which none has.
func (p *producer) count(latency time.Duration, slow bool, o *observe.Outcome, stored bool) {
	r := &p.result
	r.Sends++
	p.latency.add(latency)
	if slow {
		r.Slow++
	}
	if o.Failure != "" || o.Attempts > 1 {
		r.FirstAttemptFailed++
	}
	if o.Failure == "" {
		r.OK++
		p.brokers[o.Broker].queue(o.Queue, p.buckets).Total++
		if !stored {
			r.Lost++
		}
		return
	}
	r.Failed++
	if stored {
		r.FailedButStored++
	}
	for i := range p.failures {
		if f := &p.failures[i]; f.name == o.Failure && f.cause == o.Cause {
			f.count++
			return
		}
	}
	p.failures = append(p.failures, failure{o.Failure, o.Cause, 1})
}

func (p *producer) finish(c *Collector) (ProducerResult, ProducerSeries) {
	var blockedMicros int64
	for i := range p.instances {
		p.instances[i].finish()
		blockedMicros += p.instances[i].blocked.Microseconds()
	}
	r := p.result
	r.Name = p.plan.Name
	r.BlockedS = float64((blockedMicros+500)/1000) / 1e3
	r.LatencyMs = p.latency.summary(r.Sends)
	r.Recovery = p.recovery(c)
	r.Failures, r.Causes, r.Queues = map[string]int64{}, map[string]int64{}, map[string]int64{}
	for _, f := range p.failures {
		r.Failures[f.name] += f.count
		if f.cause != "" {
			f.name += " <- " + f.cause
		}
		r.Causes[f.name] += f.count
	}
	for i, t := range p.brokers {
		for _, q := range t.queues {
			r.Queues[c.plan.Brokers[i].Name+"/"+strconv.Itoa(int(q.ID))] = q.Total
		}
	}
	return r, p.series(c)
}

func (p *producer) series(c *Collector) ProducerSeries {
	n := c.timeline.buckets
	s := ProducerSeries{
		OK: make([]uint32, n), Failed: p.failed[:n], Slow: p.slow[:n],
		P50: make([]time.Duration, n), P99: make([]time.Duration, n), Max: make([]time.Duration, n),
	}
	for i := range n {
		l := &p.latencies[i]
		s.P50[i], s.P99[i], s.Max[i] = l.percentile(50), l.percentile(99), l.max
	}
	weights := 0
	for _, t := range p.brokers {
		weights += t.weight
	}
	for _, t := range p.brokers {
		b := BrokerSeries{
			OK: make([]uint32, n), Queues: t.queues, FairShare: float64(t.weight) / float64(max(weights, 1)),
			Isolated: t.isolated.finish(c, len(p.instances)), Unrouted: t.unrouted.finish(c, len(p.instances)),
		}
		slices.SortFunc(b.Queues, func(x, y QueueSeries) int { return cmp.Compare(x.ID, y.ID) })
		for i := range b.Queues {
			q := &b.Queues[i]
			q.OK = q.OK[:n]
			for bucket, ok := range q.OK {
				b.OK[bucket] += ok
				s.OK[bucket] += ok
			}
		}
		s.Brokers = append(s.Brokers, b)
	}
	return s
}
