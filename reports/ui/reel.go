package ui

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"example.com/simrun/internal/trace"
	"example.com/simrun/scenarios"
)

// reel is a stretch of what one producer instance did, for the page to play.
// Brokers are numbered in the scenario's order, and threads in that of Threads.
type reel struct {
	// The reel serves from FromS up to ToS, or to the end if that is nil.
	FromS    float64   `json:"fromS"`
	ToS      *float64  `json:"toS"`
	Threads  []string  `json:"threads"`
	Attempts []attempt `json:"attempts"`
	Updates  []update  `json:"updates"`
	Routes   []route   `json:"routes"`
}

// attempt is a row of numbers, since a reel has tens of thousands. reel.js
// names the same columns.
type attempt [columns]int64

const (
	colSend = iota
	colAttempt
	colStart // in microseconds, like the end
	colEnd
	colEnding
	colThread
	colBroker
	colQueue
	colCounter // what the counter returned first
	colQueues  // the length of the list, or 0 for a keyed send
	colLandedBroker
	colLandedQueue // where the counter pointed, before any queue was skipped
	columns
)

// The values of colEnding.
const (
	endedOK = iota
	endedRetried
	endedFailed
)

// update is a change of a broker's deadline in the fault table.
type update struct {
	AtS    float64 `json:"atS"`
	Broker int     `json:"broker"`
	// UntilS is nil for an isolation without end.
	UntilS *float64 `json:"untilS"`
	Row    int      `json:"row"`
}

// route is a new queue list, as each broker's number of queues.
type route struct {
	AtS    float64 `json:"atS"`
	Queues []int   `json:"queues"`
}

const (
	// reelLength bounds each of a reel's lists.
	reelLength = 40_000
	// leader is the attempts that a reel holds before it begins to serve, so
	// that the page can draw the recent shares.
	leader = 2048
)

// camera records the reel that covers a given time.
type camera struct {
	reel
	producer int
	atS      float64
	brokers  map[string]int
	threads  map[string]int
	// underWay holds the latest attempt of each send, counted from the start of
	// the run, of which cut have been cut off.
	underWay map[int64]int
	cut      int
}

func newCamera(s *scenarios.Scenario, producer int, atS float64) *camera {
	c := &camera{producer: producer, atS: atS, brokers: map[string]int{}, threads: map[string]int{}, underWay: map[int64]int{}}
	c.reel = reel{Threads: []string{}, Attempts: []attempt{}, Updates: []update{}, Routes: []route{}}
	for i := range s.Cluster.Brokers {
		c.brokers[s.Cluster.Brokers[i].Name] = i
	}
	return c
}

func (c *camera) hear(e *trace.Event) {
	if e.Producer != c.producer || e.Instance != 0 {
		return
	}
	if i, ok := c.underWay[e.Send]; ok && i >= c.cut {
		c.Attempts[i-c.cut].follow(e)
	}
	if e.Kind == trace.SendEnded {
		delete(c.underWay, e.Send)
	}
	if c.ToS == nil && max(len(c.Attempts), len(c.Updates), len(c.Routes)) >= reelLength {
		c.makeRoom(e.At.Seconds())
	}
	if c.ToS != nil {
		if e.Kind == trace.Selected {
			delete(c.underWay, e.Send)
		}
		return
	}
	switch e.Kind {
	case trace.Selected:
		c.selected(e)
	case trace.TableUpdated, trace.Probed:
		if v := e.Verdict; v.Until != v.Before && max(v.Until, v.Before) > e.At {
			c.update(e, e.Broker, v.Until, v.Row)
		}
	case trace.RouteInstalled:
		queues := make([]int, len(c.brokers))
		for _, share := range e.Shares {
			queues[c.brokers[share.Broker]] += share.Queues
		}
		c.Routes = append(c.Routes, route{e.At.Seconds(), queues})
	}
}

func (c *camera) selected(e *trace.Event) {
	thread, known := c.threads[e.Thread]
	if !known {
		thread, c.Threads = len(c.Threads), append(c.Threads, e.Thread)
		c.threads[e.Thread] = thread
	}
	broker, queue, start := int64(c.brokers[e.Broker]), int64(e.Queue), e.At.Microseconds()
	a := attempt{
		colSend: e.Send, colAttempt: int64(e.Attempt), colStart: start, colEnd: start, colEnding: endedRetried, colThread: int64(thread),
		colBroker: broker, colQueue: queue, colLandedBroker: broker, colLandedQueue: queue,
	}
	if choice := e.Choice; choice != nil {
		a[colCounter], a[colQueues] = int64(choice.First), int64(choice.Queues)
		if len(choice.Skipped) > 0 {
			a[colLandedBroker], a[colLandedQueue] = int64(c.brokers[choice.Skipped[0].Broker]), int64(choice.Skipped[0].Queue)
		}
		if choice.Dropped {
			c.update(e, choice.Winner, e.At, -1)
		}
	}
	c.underWay[e.Send] = c.cut + len(c.Attempts)
	c.Attempts = append(c.Attempts, a)
}

// follow takes a later event of the attempt's send.
func (a *attempt) follow(e *trace.Event) {
	switch e.Kind {
	case trace.Requested:
		a[colQueue] = int64(e.Header.QueueID)
	case trace.AttemptEnded:
		a[colEnd] = e.At.Microseconds()
		if e.Failure == "" {
			a[colEnding] = endedOK
		}
	case trace.SendEnded:
		if e.Failure != "" {
			a[colEnding] = endedFailed
		}
	}
}

func (c *camera) update(e *trace.Event, broker string, until time.Duration, row int) {
	u := update{AtS: e.At.Seconds(), Broker: c.brokers[broker], Row: row}
	if until != math.MaxInt64 {
		u.UntilS = new(until.Seconds())
	}
	c.Updates = append(c.Updates, u)
}

// makeRoom ends a full reel if it covers the time asked for. If not, it cuts off
// the older part, keeping of that only the state that it led to.
func (c *camera) makeRoom(nowS float64) {
	if nowS > c.atS {
		c.ToS = &nowS
		return
	}
	n := max(len(c.Attempts)-reelLength/4, 0)
	c.Attempts, c.cut, c.FromS = slices.Delete(c.Attempts, 0, n), c.cut+n, nowS
	if len(c.Attempts) > leader && max(len(c.Updates), len(c.Routes)) < reelLength/2 {
		c.FromS = float64(c.Attempts[leader][colStart]) / 1e6
	}

	latest := map[int]int{}
	for i, u := range c.Updates {
		if u.AtS <= c.FromS {
			latest[u.Broker] = i
		}
	}
	kept := c.Updates[:0]
	for i, u := range c.Updates {
		if u.AtS > c.FromS || latest[u.Broker] == i {
			kept = append(kept, u)
		}
	}
	c.Updates = kept
	for len(c.Routes) > 1 && c.Routes[1].AtS <= c.FromS {
		c.Routes = c.Routes[1:]
	}
}

// finish returns the reel, with its threads in order of name.
func (c *camera) finish() *reel {
	sorted := slices.SortedFunc(slices.Values(c.Threads), func(a, b string) int {
		return cmp.Or(len(a)-len(b), strings.Compare(a, b))
	})
	renumbered := make([]int64, len(sorted))
	for i, name := range sorted {
		renumbered[c.threads[name]] = int64(i)
	}
	for i := range c.Attempts {
		c.Attempts[i][colThread] = renumbered[c.Attempts[i][colThread]]
	}
	c.Threads = append(c.Threads[:0], sorted...)
	return &c.reel
}
