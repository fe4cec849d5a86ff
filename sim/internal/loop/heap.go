package loop

import "time"

// heap is a 4-ary min-heap in which every timer knows its own position.
type heap []entry

type entry struct {
	at    time.Duration
	seq   uint64
	timer *Timer
}

const arity = 4

func (e *entry) before(other *entry) bool {
	return e.at < other.at || e.at == other.at && e.seq < other.seq
}

func (h *heap) push(e entry) {
	*h = append(*h, e)
	h.rise(len(*h)-1, e)
}

func (h *heap) remove(i int) {
	old := *h
	old[i].timer.slot = idle
	last := len(old) - 1
	*h = old[:last]
	if i < last {
		h.replace(i, old[last])
	}
}

// replace puts e where position i was, and restores the order.
func (h *heap) replace(i int, e entry) {
	if i > 0 && e.before(&(*h)[(i-1)/arity]) {
		h.rise(i, e)
	} else {
		h.sink(i, e)
	}
}

func (h *heap) rise(i int, e entry) {
	s := *h
	for i > 0 {
		parent := (i - 1) / arity
		if !e.before(&s[parent]) {
			break
		}
		s.put(i, s[parent])
		i = parent
	}
	s.put(i, e)
}

func (h *heap) sink(i int, e entry) {
	s := *h
	for first := arity*i + 1; first < len(s); first = arity*i + 1 {
		least := first
		for c := first + 1; c < min(first+arity, len(s)); c++ {
			if s[c].before(&s[least]) {
				least = c
			}
		}
		if !s[least].before(&e) {
			break
		}
		s.put(i, s[least])
		i = least
	}
	s.put(i, e)
}

func (h *heap) put(i int, e entry) {
	(*h)[i] = e
	e.timer.slot = int32(i + 1)
}
