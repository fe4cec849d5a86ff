package remoting

import (
	"time"

	"example.com/simrun/model/internal/fiber"
)

// The Go client's transport is simpler than Java's. One deadline covers the
// dial and the reply, and nothing but that deadline ends a wait: not a closed
// connection, and no sweep.

// connectGo returns an open channel, or nil. One mutex covers looking up and
// dialling, so a dial into a black hole stalls the sends to every broker.
func (c *Client) connectGo(f *fiber.Fiber, e *Endpoint, deadline time.Duration) *channel {
	c.dialing.Acquire(f, 1, fiber.Never)
	defer c.dialing.Release(1)
	if e.isOpen() {
		return e.channel
	}
	if deadline <= c.Host.Now() {
		return nil
	}
	ch := c.channelTo(e)
	if !ch.await(f, deadline) {
		ch.close("", false)
		return nil
	}
	return ch
}

func (c *Client) invokeGo(f *fiber.Fiber, e *Endpoint, call *Call, timeout int64) Error {
	if e == nil {
		return c.askNameServersGo(f, call, timeout)
	}
	deadline := c.after(timeout)
	ch := c.connectGo(f, e, deadline)
	if ch == nil {
		return ErrGoDial
	}
	if c.exchange(f, ch, call, (deadline-c.Host.Now()).Milliseconds()) != "" {
		return ErrGoTimeout
	}
	return ""
}

// askNameServersGo starts each request at the next name server, and tries them
// all until one replies.
func (c *Client) askNameServersGo(f *fiber.Fiber, call *Call, timeout int64) (err Error) {
	for range c.names.list {
		if err = c.invokeGo(f, c.names.advance(), call, timeout); err == "" {
			break
		}
	}
	return err
}

func (c *Client) invokeGoAsync(f *fiber.Fiber, e *Endpoint, call *Call, timeout int64) Error {
	deadline := c.after(timeout)
	ch := c.connectGo(f, e, deadline)
	if ch == nil {
		return ErrGoDial
	}
	if call.expiry == nil {
		call.expiry = c.Host.NewTimer(func() { c.failAll([]*Call{call}, ErrGoTimeout) })
	}
	call.expiry.Set(deadline)
	c.write(ch, call, (deadline - c.Host.Now()).Milliseconds())
	return ""
}
