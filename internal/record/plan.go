// Package record is what a run leaves behind. A Collector hears from the model
// as the run goes, and sums what it hears into a Record, from which every
// report is made. Each metric is defined where it is computed.
package record

import "time"

// Plan is what is known of a run before it starts. It repeats parts of the
// scenario in plain values, so that reports need nothing but the record.
type Plan struct {
	Scenario, Description string
	Seed                  int64
	// Duration is the time from which no send starts.
	Duration time.Duration
	// Warmup leaves the sends that start before it out of the totals.
	Warmup time.Duration
	// SlowAfter is the latency from which a send counts as slow.
	SlowAfter time.Duration
	// Server is the servers' release.
	Server string
	// Transport is Loopback for a run over real sockets, and otherwise empty.
	Transport string
	// Source is the scenario's YAML with any overrides, if the caller adds it.
	Source string

	Brokers   []BrokerPlan
	Producers []ProducerPlan

	Expect, Assumed, Warnings []string
}

// Loopback is the Transport of a run over TCP and the real clock.
const Loopback = "loopback"

// BrokerPlan is one broker group.
type BrokerPlan struct {
	Name string
	// Queues is the topic's write queues here, or 0 if the topic is not.
	Queues int
	// Writable is false if no route can offer those queues to a producer.
	Writable bool
}

// ProducerPlan is a group of identical producer processes.
type ProducerPlan struct {
	Name, Topic, Client string
	// Mode is "sync", "async" or "oneway".
	Mode               string
	Instances, Threads int
	// FaultEnable is sendLatencyFaultEnable.
	FaultEnable bool
}
