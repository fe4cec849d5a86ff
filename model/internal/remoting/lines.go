package remoting

import "example.com/simrun/internal/prefetch"

// ListLines is part of prefetch.Lister.
func (c *Client) ListLines(l *prefetch.Lines) {
	prefetch.Add(l, &c.pending)
	prefetch.Add(l, &c.Wrote)
	c.Callbacks.ListLines(l)
	prefetch.AddAll(l, c.pending.slots[:min(len(c.pending.slots), leastSlots)])
}

// ListLines is part of prefetch.Lister. The endpoint may be nil.
func (e *Endpoint) ListLines(l *prefetch.Lines) {
	if e != nil && e.isOpen() {
		prefetch.Add(l, &e.channel)
		prefetch.Add(l, &e.channel.active)
		prefetch.AddListed(l, e.channel.conn)
	}
}
