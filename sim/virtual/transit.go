package virtual

import (
	"time"

	"example.com/simrun/model/protocol"
	"example.com/simrun/sim/internal/loop"
)

// transit holds the packets that a socket has sent and the other end has yet to
// read. They arrive in order, so only the first needs a timer.
type transit struct {
	timer      loop.Timer
	world      *world
	sender     *socket
	head, tail *packet
	// queued counts the bytes of those packets.
	queued int32
	// lostAt is when the first packet was first dropped, and losses how often.
	losses int32
	lostAt time.Duration
	// nextSpare links those that are not in use.
	nextSpare *transit
}

type packet struct {
	next    *packet
	at      time.Duration
	size    int32
	kind    kind
	command protocol.Command
}

// push sends a packet, and returns it for the caller to fill.
func (s *socket) push(k kind) *packet {
	n := s.node
	w := n.world
	p := w.spare
	if p == nil {
		p = &packet{}
		w.packets++
	}
	w.spare = p.next
	p.next, p.kind, p.size = nil, k, 0
	p.at = n.loop.Now() + w.latency.Draw(&n.jitter)
	if s.transit != &w.atRest {
		s.tail.next, s.tail = p, p
		return p
	}
	t := w.spareTransit
	if t == nil {
		t = &transit{world: w}
		t.timer.Init(w.loop, t)
	}
	w.spareTransit, s.transit = t.nextSpare, t
	t.sender, t.head, t.tail, t.queued, t.losses = s, p, p, 0, 0
	t.timer.Set(p.at)
	return p
}

// pop takes the first packet off, and waits for the next.
func (t *transit) pop() *packet {
	p := t.head
	if p.next == nil {
		t.rest()
		return p
	}
	t.head, t.queued, t.losses = p.next, t.queued-p.size, 0
	t.timer.Set(t.head.at)
	return p
}

// abandon forgets every packet on its way.
func (s *socket) abandon() {
	if s.head != nil {
		s.timer.Stop()
		s.rest()
	}
}

// rest takes the transit from its socket. Its timer must not be set.
func (t *transit) rest() {
	w := t.world
	t.nextSpare, w.spareTransit = w.spareTransit, t
	t.sender.transit = &w.atRest
}
