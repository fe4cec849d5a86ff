package stage

import (
	"strconv"
	"time"

	"example.com/simrun/internal/ring"
	"example.com/simrun/model/host"
	"example.com/simrun/model/producer"
	"example.com/simrun/model/protocol"
	"example.com/simrun/scenarios"
	"example.com/simrun/sim/internal/random"
)

// load is the application behind one of the scenario's producers.
type load struct {
	stage     *Stage
	spec      *scenarios.Producer
	index     int
	mode      producer.Mode
	message   protocol.Message
	overhead  random.Distribution
	instances []instance

	keys     *random.Stream
	keyNames map[int]string
}

// instance is one of its processes.
type instance struct {
	load     *load
	producer *producer.Producer
	index    int
	// Under a rate, either threads wait for arrivals or arrivals for threads.
	idle    ring.Queue[*thread]
	waiting ring.Queue[arrival]

	name string
	node Node
}

// arrival is a send that has begun, as far as the metrics go.
type arrival struct {
	id     uint64
	number int64
	key    string
}

// thread is one application thread, and the producer.Caller of its sends.
type thread struct {
	instance *instance
	index    int
	// In a closed loop:
	timer  host.Timer
	lag    *random.Stream
	sentAt time.Duration
}

const (
	// leastStep is the shortest turn of a closed loop, so that none can spin.
	leastStep = time.Microsecond
	// coldStart is the time over which the threads of a new process get to
	// their first sends. Were they in step with the clock, every seed would
	// meet a fault at the same point of the loop.
	coldStart = 250 * time.Millisecond
)

func (l *load) start() {
	if l.spec.Keys > 0 {
		l.keys, l.keyNames = l.stream("keys"), map[int]string{}
	}
	from := max(l.stage.world.Now(), 0)
	for i := range l.instances {
		in := &l.instances[i]
		in.launch()
		threads := make([]thread, l.spec.Threads)
		for j := range threads {
			t := &threads[j]
			t.instance, t.index = in, j
			if l.spec.Rate > 0 {
				in.idle.Push(t)
			} else {
				t.startLoop(from)
			}
		}
	}
	if l.spec.Rate > 0 {
		l.startArrivals(from)
	}
}

// startArrivals runs one Poisson process and deals its arrivals out at random,
// which is the same as a Poisson process for each instance.
func (l *load) startArrivals(next time.Duration) {
	gaps, draws := random.Exponential(l.spec.Rate), l.stream("arrivals")
	var timer host.Timer
	plan := func() {
		if next += gaps.Draw(draws); next < l.spec.Stop {
			timer.Set(next)
		}
	}
	timer = l.stage.world.NewTimer(func() {
		in := &l.instances[draws.Below(len(l.instances))]
		a := in.begin(next)
		plan()
		if in.idle.Len() > 0 {
			in.idle.Pop().send(a)
		} else {
			in.waiting.Push(a)
		}
	})
	plan()
}

func (t *thread) startLoop(from time.Duration) {
	l := t.instance.load
	t.lag = l.stream(t.instance.name, "thread", strconv.Itoa(t.index))
	t.timer = l.stage.world.NewTimer(t.sendNext)
	spread := l.spec.Pause
	if !l.spec.Running {
		spread = min(spread, coldStart)
	}
	t.timer.Set(from + host.Within(t.lag, spread) + l.overhead.Draw(t.lag))
}

func (t *thread) sendNext() {
	l := t.instance.load
	if t.sentAt = l.stage.world.Now(); t.sentAt < l.spec.Stop {
		t.send(t.instance.begin(t.sentAt))
	}
}

func (in *instance) begin(at time.Duration) arrival {
	l := in.load
	st := l.stage
	st.begun++
	st.open++
	a := arrival{id: st.collector.Begin(l.index, in.index, at), number: st.begun}
	if l.keys != nil {
		a.key = l.keyName(l.keys.Below(l.spec.Keys))
	}
	return a
}

// keptKeyNames bounds the key names that are kept for reuse.
const keptKeyNames = 1 << 16

func (l *load) keyName(key int) string {
	name, ok := l.keyNames[key]
	if !ok {
		if name = "key-" + strconv.Itoa(key); key < keptKeyNames {
			l.keyNames[key] = name
		}
	}
	return name
}

func (t *thread) send(a arrival) {
	l := t.instance.load
	st := l.stage
	var s *producer.Send
	if last := len(st.spare) - 1; last >= 0 {
		s, st.spare = st.spare[last], st.spare[:last]
	} else {
		s = &producer.Send{}
	}
	s.Mode, s.Message, s.Thread, s.Caller = l.mode, &l.message, t.index, t
	s.ID, s.Number, s.Key = a.id, a.number, a.key
	t.instance.producer.Send(s)
}

// Ended is part of producer.Caller.
func (t *thread) Ended(s *producer.Send) {
	st := t.instance.load.stage
	st.collector.End(s.ID, &s.Result.Outcome)
	st.spare = append(st.spare, s)
	st.open--
	st.closeIfIdle()
}

// Returned is part of producer.Caller.
func (t *thread) Returned() {
	in := t.instance
	l := in.load
	switch now := l.stage.world.Now(); {
	case t.timer == nil && in.waiting.Len() > 0:
		t.send(in.waiting.Pop())
	case t.timer == nil:
		in.idle.Push(t)
	case l.spec.Pause == 0 && now >= t.sentAt+leastStep:
		t.sendNext()
	default:
		t.timer.Set(now + max(l.spec.Pause+l.overhead.Draw(t.lag), leastStep))
	}
}
