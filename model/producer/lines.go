package producer

import (
	"example.com/simrun/internal/prefetch"
	"example.com/simrun/model/selection"
)

// This file tells a large simulation which memory to load ahead of a send. It is
// no part of RocketMQ, and changes no result.

// ListLines lists what every healthy send of the process touches.
func (p *Producer) ListLines(l *prefetch.Lines) {
	prefetch.Add(l, &p.strategy)
	prefetch.Add(l, &p.host)
	prefetch.Add(l, &p.addresses)
	prefetch.AddListed(l, p.host)
	prefetch.AddListed(l, p.observer)
	prefetch.AddListed(l, p.strategy)
	p.remoting.ListLines(l)
	if p.recent != nil {
		prefetch.Add(l, p.recent)
	}
}

// foreseeing is a strategy that can guess a thread's next broker.
type foreseeing interface {
	ListNextPick(l *prefetch.Lines, list *selection.List, thread int) selection.Broker
}

// ListThreadLines lists what else the next send of an application's thread is
// likely to touch: its queue, and the way to that broker.
func (p *Producer) ListThreadLines(l *prefetch.Lines, thread int) {
	strategy, ok := p.strategy.(foreseeing)
	if !ok || p.recent == nil {
		return
	}
	if b := strategy.ListNextPick(l, p.recent, p.threads.firstApplication+thread); b != selection.NoBroker {
		address := p.address(b)
		prefetch.Add(l, address)
		address.target.ListLines(l)
	}
}
