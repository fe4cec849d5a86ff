package loop

import (
	"math/bits"
	"time"
)

// heap is a 4-ary min-heap in which every timer knows its own position.
type heap struct {
	entries []entry
	// vacant says that the root has been taken but not yet filled. Most timers
	// set another as they fire, which can go there and save the heap a pass.
	vacant bool
}

type entry struct {
	// at is the time with its sign bit flipped, so that it orders unsigned.
	at, seq uint64
	timer   *Timer
}

const (
	arity   = 4
	signBit = 1 << 63
)

func (e *entry) time() time.Duration { return time.Duration(e.at ^ signBit) }

// precedes is 1 if e is due before other, and 0 if not. Which child of a node
// comes first is a coin toss to the CPU, so this is arithmetic and no branch.
func (e *entry) precedes(other *entry) int {
	_, borrow := bits.Sub64(e.seq, other.seq, 0)
	_, borrow = bits.Sub64(e.at, other.at, borrow)
	return int(borrow)
}

// first returns the earliest entry, or nil.
func (h *heap) first() *entry {
	if h.vacant {
		h.fill()
	}
	if len(h.entries) == 0 {
		return nil
	}
	return &h.entries[0]
}

// takeFirst removes the entry that first has just returned.
func (h *heap) takeFirst() { h.vacant = true }

func (h *heap) fill() {
	h.vacant = false
	h.fillWithLast(0)
}

func (h *heap) push(e entry) {
	if h.vacant {
		h.vacant = false
		h.sink(0, e)
		return
	}
	h.entries = append(h.entries, e)
	h.rise(len(h.entries)-1, e)
}

func (h *heap) remove(t *Timer) {
	if h.vacant {
		h.fill()
	}
	h.fillWithLast(int(t.slot - 1))
}

func (h *heap) fillWithLast(i int) {
	last := len(h.entries) - 1
	e := h.entries[last]
	h.entries = h.entries[:last]
	switch {
	case i == last:
	case i > 0 && e.precedes(&h.entries[(i-1)/arity]) == 1:
		h.rise(i, e)
	default:
		h.sink(i, e)
	}
}

func (h *heap) rise(i int, e entry) {
	s := h.entries
	for i > 0 {
		parent := (i - 1) / arity
		if e.precedes(&s[parent]) == 0 {
			break
		}
		put(s, i, s[parent])
		i = parent
	}
	put(s, i, e)
}

func (h *heap) sink(i int, e entry) {
	s := h.entries
	for child := arity*i + 1; child < len(s); child = arity*i + 1 {
		if child+arity <= len(s) {
			four := (*[arity]entry)(s[child:])
			left, right := four[1].precedes(&four[0]), 2+four[3].precedes(&four[2])
			child += left + (right-left)*four[right&3].precedes(&four[left&3])
		} else {
			for other := child + 1; other < len(s); other++ {
				child += (other - child) * s[other].precedes(&s[child])
			}
		}
		if s[child].precedes(&e) == 0 {
			break
		}
		put(s, i, s[child])
		i = child
	}
	put(s, i, e)
}

func put(s []entry, i int, e entry) {
	s[i] = e
	e.timer.slot = int32(i + 1)
}
