// Package observe is what the model reports on every run, for the metrics.
// These calls are on the hot path: they pass numbers, and allocate nothing.
//
// Brokers are numbered in the scenario's order.
package observe

import "time"

// Instance hears from one producer process.
type Instance interface {
	// Attempted reports that a send was aimed at a queue.
	Attempted(broker int, queue int32)
	// Available reports that the fault table now keeps a broker out until the
	// given time. A time that is not in the future ends an isolation, and the
	// largest Duration means no end. Only changes are reported.
	Available(broker int, from time.Duration)
	// Routed reports a queue list rebuilt from a route, as the number of
	// queues of each broker. The slice is lent, and may omit trailing zeros.
	Routed(queues []int)
	// CalledBackAgain reports a second callback for one async send.
	CalledBackAgain()
}

// Store hears from the brokers.
type Store interface {
	// Stored reports one more copy of the message with that MessageID.
	Stored(id uint64, topic string, broker int, queue int32)
}

// Outcome is how a send ended for its caller.
type Outcome struct {
	// Failure is the simple name of the exception that the caller saw, or ""
	// for success. Cause is the exception inside it, if any.
	Failure, Cause string
	// Broker and Queue are where a successful send went.
	Broker int
	Queue  int32
	// Attempts counts the send's calls of Attempted.
	Attempts int
	// Copies is the most copies that brokers can ever hold: the requests that
	// were handed to the transport, less those that a broker turned down. Once
	// so many are stored, nothing more will be heard of the message.
	Copies int
}
