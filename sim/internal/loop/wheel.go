package loop

import (
	"math/bits"
	"time"
)

// wheel holds the timers of a short span of time, in a list for each tick. A
// list is in no order, but most have a single timer.
type wheel struct {
	start time.Duration
	// used has a bit for each list that is not empty, and usedWords one for
	// each of those words that is not 0.
	usedWords uint64
	used      [64]uint64
	lists     [ticks]*Timer
}

const (
	tickBits = 14
	tick     = time.Duration(1 << tickBits)
	ticks    = 64 * 64
)

func (w *wheel) empty() bool { return w.usedWords == 0 }

func (w *wheel) listOf(t *Timer) uint { return uint((t.at-w.start)>>tickBits) % ticks }

// earliest returns the first list that has a timer. The wheel must not be empty.
func (w *wheel) earliest() uint {
	word := uint(bits.TrailingZeros64(w.usedWords)) % 64
	return word*64 + uint(bits.TrailingZeros64(w.used[word]))%64
}

func (w *wheel) add(t *Timer) {
	i := w.listOf(t)
	next := w.lists[i]
	if next != nil {
		next.previous = t
	}
	t.slot, t.previous, t.next, w.lists[i] = inWheel, nil, next, t
	w.used[i/64] |= 1 << (i % 64)
	w.usedWords |= 1 << (i / 64)
}

func (w *wheel) remove(t *Timer) {
	if t.next != nil {
		t.next.previous = t.previous
	}
	switch {
	case t.previous != nil:
		t.previous.next = t.next
	case t.next != nil:
		w.lists[w.listOf(t)] = t.next
	default:
		w.clear(w.listOf(t))
	}
}

func (w *wheel) clear(i uint) {
	w.lists[i] = nil
	if w.used[i/64] &^= 1 << (i % 64); w.used[i/64] == 0 {
		w.usedWords &^= 1 << (i / 64)
	}
}
