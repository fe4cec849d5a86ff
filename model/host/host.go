// Package host states what a world lends to the model: a clock, random
// streams and connections. The model takes nothing else from outside, so the
// same code runs on a virtual clock and over real sockets.
//
// One goroutine owns a world. Every method here is called on it, every
// callback runs on it, and no callback runs before the call that caused it has
// returned.
package host

import (
	"time"

	"example.com/simrun/model/protocol"
)

// Host is one process's view of its world.
type Host interface {
	Clock
	Network
	// Stream returns the process's random stream of that name. Each call
	// starts the stream from its beginning.
	Stream(name string) Random
}

// Clock tells the time as an offset from the start of the run. Processes that
// are "already running" start at a negative time.
type Clock interface {
	Now() time.Duration
	// NewTimer returns a stopped timer. Owners keep and reuse their timers.
	NewTimer(fire func()) Timer
}

// Timer calls its function once for each setting that is not withdrawn.
type Timer interface {
	// Set replaces any earlier setting. A time in the past means now.
	Set(at time.Duration)
	Stop()
}

// Random is a stream of uniform bits.
type Random interface {
	Uint64() uint64
}

// Network opens TCP connections that carry whole commands, in order.
type Network interface {
	// Dial starts to connect. The handler hears Connected or Closed, or
	// nothing while the peer is silent. sendBuffer is SO_SNDBUF in bytes, or 0
	// for the system's default.
	Dial(addr string, sendBuffer int, handler Handler) Conn
	// Listen accepts connections on one of the process's own addresses.
	Listen(addr string, accept func(Conn) Handler) (Listener, error)
}

// Listener is a listening port. Closing it leaves accepted connections open.
type Listener interface {
	Close()
}

// Conn is one end of a connection.
type Conn interface {
	// Send copies the command and writes it. It reports whether the socket
	// took the bytes; if not, they wait in the process until there is room,
	// and a Close discards them. Sending on a closed connection does nothing.
	Send(*protocol.Command) (taken bool)
	// Close ends the connection in order, or abandons a Dial. The handler
	// hears nothing more.
	Close()
}

// Handler hears what happens on a connection.
type Handler interface {
	// Connected follows a Dial. Accepted connections do not hear it.
	Connected()
	// Received lends the command for the length of the call.
	Received(*protocol.Command)
	// Closed is the last call.
	Closed(Ending)
}

// Ending is how the peer or the network ended a connection.
type Ending uint8

// The ways in which a connection ends.
const (
	Refused  Ending = iota + 1 // nobody listens at the address
	Reset                      // RST, or a socket error
	Finished                   // FIN
)

// epochMillis keeps wall-clock readings positive, as they are in Java.
const epochMillis = 1_700_000_000_000

// Millis reads a clock time as System.currentTimeMillis would. Java's budgets
// are differences of such readings, so their rounding is part of the model.
func Millis(t time.Duration) int64 {
	return int64(t+epochMillis*time.Millisecond) / int64(time.Millisecond)
}

// TimeOf is the first clock time at which Millis gives the reading.
func TimeOf(millis int64) time.Duration {
	return time.Duration(millis-epochMillis) * time.Millisecond
}

// Within draws a duration uniformly from [0, limit).
func Within(r Random, limit time.Duration) time.Duration {
	if limit <= 0 {
		return 0
	}
	return time.Duration(r.Uint64() % uint64(limit))
}

// Every runs a task at first and then at a fixed rate. Like Java's
// scheduleAtFixedRate, it makes up the runs that a frozen process missed.
// Stopping the returned timer ends the series.
func Every(c Clock, first, period time.Duration, task func()) Timer {
	var timer Timer
	next := first
	timer = c.NewTimer(func() {
		next += period
		timer.Set(next)
		task()
	})
	timer.Set(next)
	return timer
}
