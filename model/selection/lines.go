package selection

import "example.com/simrun/internal/prefetch"

// ListLines is part of prefetch.Lister.
func (s *strategy) ListLines(l *prefetch.Lines) {
	prefetch.Add(l, &s.Config)
	prefetch.Add(l, &s.table.items)
}

// ListNextPick lists what a thread's next Select will touch if it skips no queue,
// and returns that broker. It returns NoBroker if the thread has yet to select.
func (s *strategy) ListNextPick(l *prefetch.Lines, list *List, thread int) Broker {
	if thread >= len(list.counters) {
		return NoBroker
	}
	next := list.counters[thread]
	p := pick{strategy: s, list: list}
	queue := &list.Queues[p.position(next.advance(s.Rules.Counter))]
	prefetch.Add(l, &list.counters[thread])
	prefetch.Add(l, queue)
	if int(queue.Broker) < len(s.table.items) {
		prefetch.Add(l, &s.table.items[queue.Broker])
	}
	return queue.Broker
}
