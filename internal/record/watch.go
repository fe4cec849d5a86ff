package record

import (
	"math"
	"slices"
	"time"

	"example.com/simrun/internal/observe"
)

// A window lasts windowTime, or windowSends of the instance's sends if that is
// longer.
const (
	windowTime  = time.Second
	windowSends = 100
	forever     = time.Duration(math.MaxInt64)
)

// watch follows one instance's sends after a fault on a broker has ended,
// until the broker has its share again. Healthy runs have none, and so pay
// nothing for it.
//
// It cuts the sends into windows, by their start, beginning at the fault's end.
// Sends end out of order, so a window is judged only when all its sends have
// ended and all earlier windows have been judged. If another fault on the
// broker ends meanwhile, the windows begin again from there and serve both.
type watch struct {
	in     *instance
	broker int
	// windows is in order of start. The last one is still taking sends.
	windows []window
	// rejoined and rebalanced count the broker's ended faults for which that
	// clock has stopped.
	rejoined, rebalanced int
}

// window holds the sends that start after From, up to and including To.
type window struct {
	// Span.To is forever until the window has enough sends.
	Span
	begun, ended, ok, onTarget int
	firstOnTarget              time.Duration
	// others is the most queues that other brokers had in the queue list.
	others int
}

// watch starts the clocks of the broker's nth ended fault.
func (in *instance) watch(broker, nth int, from time.Duration) {
	i := slices.IndexFunc(in.watching, func(w *watch) bool { return w.broker == broker })
	if i < 0 {
		i = len(in.watching)
		in.watching = append(in.watching, &watch{in: in, broker: broker, rejoined: nth, rebalanced: nth})
	}
	w := in.watching[i]
	if last := len(w.windows) - 1; last >= 0 && w.windows[last].begun == 0 {
		w.windows = w.windows[:last]
	}
	w.open(from)
}

func (w *watch) open(from time.Duration) {
	w.windows = append(w.windows, window{Span: Span{from, forever}, firstOnTarget: forever})
}

func (w *watch) began(start time.Duration) {
	if last := &w.windows[len(w.windows)-1]; start > last.To {
		w.open(last.To)
	}
	others := w.in.routed - int(w.in.views[w.broker].queues)
	for i := len(w.windows) - 1; i >= 0 && start <= w.windows[i].To; i-- {
		if v := &w.windows[i]; start > v.From {
			v.others = max(v.others, others)
			if v.begun++; v.begun == windowSends {
				v.To = max(start, v.From+windowTime)
			}
		}
	}
}

// sendEnded tells each watch of a send, and drops those that are done.
func (in *instance) sendEnded(start time.Duration, o *observe.Outcome) {
	for i := len(in.watching) - 1; i >= 0; i-- {
		w := in.watching[i]
		w.ended(start, o)
		if w.rebalanced == len(in.c.brokers[w.broker].ended) {
			in.watching = slices.Delete(in.watching, i, i+1)
		}
	}
}

func (w *watch) ended(start time.Duration, o *observe.Outcome) {
	for i := 0; i < len(w.windows) && start > w.windows[i].From; i++ {
		v := &w.windows[i]
		if start > v.To {
			continue
		}
		v.ended++
		if o.Failure == "" {
			v.ok++
			if o.Broker == w.broker {
				v.onTarget++
				v.firstOnTarget = min(v.firstOnTarget, start)
			}
		}
	}
	for len(w.windows) > 1 && w.windows[0].ended >= w.windows[0].begun && w.windows[0].To < w.in.c.now() {
		w.judge(&w.windows[0])
		w.windows = slices.Delete(w.windows, 0, 1)
	}
}

func (w *watch) finish() {
	for i := range w.windows {
		w.judge(&w.windows[i])
	}
}

// judge stops two clocks for the faults that ended before a window.
//
// RejoinS runs from a fault's end to the start of the first successful send to
// the target that started after it.
//
// RebalanceS runs to the start of the first window in which the target took 90%
// of its fair share of the successful sends. Its fair share is its part of the
// queue list, were it in the list. A window cut short by the end of the run
// does not count.
func (w *watch) judge(v *window) {
	if v.onTarget == 0 {
		return
	}
	c, p := w.in.c, w.in.producer
	ended := c.brokers[w.broker].ended
	for ; w.rejoined < len(ended) && c.faults[ended[w.rejoined]].To <= v.From; w.rejoined++ {
		fault := ended[w.rejoined]
		p.clocks[fault].rejoin.stop(v.firstOnTarget - c.faults[fault].To)
	}
	own := p.brokers[w.broker].weight
	if v.To > c.plan.Duration || 10*v.onTarget*(own+v.others) < 9*v.ok*own {
		return
	}
	for ; w.rebalanced < w.rejoined; w.rebalanced++ {
		fault := ended[w.rebalanced]
		p.clocks[fault].rebalance.stop(v.From - c.faults[fault].To)
	}
}
