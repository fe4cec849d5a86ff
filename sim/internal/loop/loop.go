// Package loop is the event loop: a clock that jumps from one timer to the
// next. Time is integer nanoseconds, and timers due at the same time fire in
// the order in which they were set, so a run repeats exactly.
package loop

import "time"

// Loop is a clock and its pending timers.
//
// Only the timers due by the horizon are kept in order. Most of the others are
// timeouts that will be stopped long before they are due, so they wait in a
// plain list, where setting and stopping cost next to nothing.
type Loop struct {
	now, horizon time.Duration
	seq          uint64
	soon         heap
	later        []entry
}

// reach is how far the horizon lies beyond the first timer that it admits.
const reach = 250 * time.Millisecond

// New returns a loop whose clock reads start.
func New(start time.Duration) *Loop { return &Loop{now: start, horizon: start} }

// Now reads the clock.
func (l *Loop) Now() time.Duration { return l.now }

// Next returns when the next timer is due, if there is one.
func (l *Loop) Next() (time.Duration, bool) {
	if e := l.first(); e != nil {
		return e.time(), true
	}
	return 0, false
}

// RunUntil fires every timer due up to and including limit, each at its own
// time, and leaves the clock at limit.
func (l *Loop) RunUntil(limit time.Duration) {
	for e := l.first(); e != nil && e.time() <= limit; e = l.first() {
		l.fire(e)
	}
	l.now = max(l.now, limit)
}

// Run fires up to so many timers, each at its own time. It stops early once
// *halt is set, or nothing is left to fire.
func (l *Loop) Run(timers int, halt *bool) {
	for e := l.first(); e != nil && timers > 0 && !*halt; e = l.first() {
		l.fire(e)
		timers--
	}
}

// CatchUp follows a real clock: it moves to now first, so that overdue timers
// see how late they are, and then fires them.
func (l *Loop) CatchUp(now time.Duration) {
	l.now = max(l.now, now)
	l.RunUntil(l.now)
}

func (l *Loop) first() *entry {
	if e := l.soon.first(); e != nil || len(l.later) == 0 {
		return e
	}
	earliest := l.later[0].time()
	for i := range l.later {
		earliest = min(earliest, l.later[i].time())
	}
	l.horizon = max(earliest, earliest+reach)
	for i := len(l.later) - 1; i >= 0; i-- {
		if e := l.later[i]; e.time() <= l.horizon {
			e.timer.Stop()
			l.soon.push(e)
		}
	}
	return l.soon.first()
}

func (l *Loop) fire(first *entry) {
	t := first.timer
	l.now = max(l.now, first.time())
	l.soon.takeFirst()
	if t.process == nil || t.process.admit(t) {
		t.owner.Fire()
	}
}

// Owner is what an embedded timer calls. Unlike a closure it is no object of
// its own, which in a large run would be one more cache miss for each event.
type Owner interface {
	Fire()
}

type function func()

func (f function) Fire() { f() }

// Timer calls its owner or a function at a set time. It is reused.
type Timer struct {
	loop    *Loop
	owner   Owner
	process *Process
	life    uint32
	// slot is idle, held, a position in soon counted up from 1, or a position
	// in later counted down from firstLater.
	slot int32
}

const (
	idle       = 0
	held       = -1 // due, but its process is frozen
	firstLater = -2
)

// NewTimer returns a stopped timer that belongs to no process.
func (l *Loop) NewTimer(fire func()) *Timer { return &Timer{loop: l, owner: function(fire)} }

// Init prepares an embedded timer, as NewTimer does.
func (t *Timer) Init(l *Loop, owner Owner) { *t = Timer{loop: l, owner: owner} }

// Set makes the timer fire at the given time, or now if that has passed. It
// replaces any earlier setting.
func (t *Timer) Set(at time.Duration) {
	if t.slot != idle {
		t.Stop()
	}
	l := t.loop
	l.seq++
	at = max(at, l.now)
	e := entry{at: uint64(at) ^ signBit, seq: l.seq, timer: t}
	if at <= l.horizon {
		l.soon.push(e)
		return
	}
	t.slot = firstLater - int32(len(l.later))
	l.later = append(l.later, e)
}

// Stop withdraws the setting, and takes the timer out of the loop.
func (t *Timer) Stop() {
	switch l := t.loop; {
	case t.slot > 0:
		l.soon.remove(t)
	case t.slot <= firstLater:
		last := len(l.later) - 1
		l.later[firstLater-t.slot] = l.later[last]
		l.later[last].timer.slot = t.slot
		l.later = l.later[:last]
	}
	t.slot = idle
}
