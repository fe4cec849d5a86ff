// Package loop is the event loop: a clock that jumps from one timer to the
// next. Time is integer nanoseconds, and timers due at the same time fire in
// the order in which they were set, so a run repeats exactly.
package loop

import "time"

// Loop is a clock and its pending timers.
type Loop struct {
	now  time.Duration
	seq  uint64
	heap heap
}

// New returns a loop whose clock reads start.
func New(start time.Duration) *Loop { return &Loop{now: start} }

// Now reads the clock.
func (l *Loop) Now() time.Duration { return l.now }

// Next returns when the next timer is due, if there is one.
func (l *Loop) Next() (time.Duration, bool) {
	if len(l.heap) == 0 {
		return 0, false
	}
	return l.heap[0].at, true
}

// RunUntil fires every timer due up to and including limit, each at its own
// time, and leaves the clock at limit.
func (l *Loop) RunUntil(limit time.Duration) {
	for len(l.heap) > 0 && l.heap[0].at <= limit {
		l.fireNext()
	}
	l.now = max(l.now, limit)
}

// Run fires up to so many timers, each at its own time. It stops early once
// *halt is set, or nothing is left to fire.
func (l *Loop) Run(timers int, halt *bool) {
	for ; timers > 0 && len(l.heap) > 0 && !*halt; timers-- {
		l.fireNext()
	}
}

// CatchUp follows a real clock: it moves to now first, so that overdue timers
// see how late they are, and then fires them.
func (l *Loop) CatchUp(now time.Duration) {
	l.now = max(l.now, now)
	l.RunUntil(l.now)
}

func (l *Loop) fireNext() {
	t := l.heap[0].timer
	l.now = max(l.now, l.heap[0].at)
	l.heap.remove(0)
	if t.process == nil || t.process.admit(t) {
		t.fire()
	}
}

// Timer calls a function at a set time. It can be embedded, and is reused.
type Timer struct {
	loop    *Loop
	fire    func()
	process *Process
	life    uint32
	// slot is the position in the heap plus 1, or idle, or held.
	slot int32
}

const (
	idle = 0
	held = -1 // due, but its process is frozen
)

// NewTimer returns a stopped timer that belongs to no process.
func (l *Loop) NewTimer(fire func()) *Timer { return &Timer{loop: l, fire: fire} }

// Init prepares an embedded timer, as NewTimer does.
func (t *Timer) Init(l *Loop, fire func()) { *t = Timer{loop: l, fire: fire} }

// Set makes the timer fire at the given time, or now if that has passed. It
// replaces any earlier setting.
func (t *Timer) Set(at time.Duration) {
	l := t.loop
	l.seq++
	e := entry{at: max(at, l.now), seq: l.seq, timer: t}
	if t.slot > 0 {
		l.heap.replace(int(t.slot-1), e)
	} else {
		l.heap.push(e)
	}
}

// Stop withdraws the setting, and takes the timer out of the heap.
func (t *Timer) Stop() {
	if t.slot > 0 {
		t.loop.heap.remove(int(t.slot - 1))
	}
	t.slot = idle
}
