// Package scenarios reads and checks scenario files, and holds the catalogue.
package scenarios

import (
	"time"

	"example.com/simrun/model/broker"
	"example.com/simrun/model/producer"
	"example.com/simrun/model/protocol"
	"example.com/simrun/model/release"
)

// Scenario is a checked scenario with every default filled in.
type Scenario struct {
	Name, Description string
	Seed              int64
	Duration          time.Duration
	// Warmup leaves the sends that start before it out of the totals.
	Warmup time.Duration
	// SlowAfter is the latency from which a send counts as slow.
	SlowAfter time.Duration

	Cluster   Cluster
	Producers []Producer
	Faults    []Fault
	// Expect holds the expect lines, already known to parse.
	Expect []string

	// Assumed lists the defaults that shape the result, as "key: value".
	Assumed []string
	// Warnings name the settings that do nothing in the stated version.
	Warnings []string
}

// Cluster is the servers and the network between all hosts.
type Cluster struct {
	Server *release.Server
	// NameServers holds their names: ns-1, ns-2, ...
	NameServers []string
	// Latency is the network's, one way.
	Latency Latency
	// Topics lists the topics that exist. Empty means every topic.
	Topics  []string
	Brokers []Broker
}

// Broker is one broker group.
type Broker struct {
	Name                    string
	WriteQueues, ReadQueues int
	// Perm is the topic's permission on this broker.
	Perm protocol.Perm
	// HasTopic is false where only automatic creation can bring the topic.
	HasTopic bool
	// HasMaster is false for a group of which only slaves are left.
	HasMaster bool
	Slaves    int
	// Latency is how long a send thread works on one request.
	Latency  Latency
	Settings broker.Settings
}

// Mode is the send call that an application makes.
type Mode string

// The send calls.
const (
	Sync   Mode = "sync"
	Async  Mode = "async"
	Oneway Mode = "oneway"
)

// Producer is a group of identical producer processes and their load.
type Producer struct {
	Name, Topic               string
	Client                    *release.Client
	Instances, Threads, Cores int
	Mode                      Mode
	// Rate is Poisson arrivals a second over all instances. If it is 0, each
	// thread sends and then waits for Pause.
	Rate  float64
	Pause time.Duration
	// Running says that the processes were up before time 0. If not, they
	// start at Start. They begin no send from Stop, which is at most Duration.
	Running     bool
	Start, Stop time.Duration
	// MessageBytes is the size of one message's body.
	MessageBytes int
	// Batch is the number of messages in a batch, or 0 for single messages.
	Batch int
	// Keys is the number of distinct keys sent through the hash selector, or
	// 0 for ordinary sends.
	Keys int
	// Overhead is the host's own delay: how late a thread wakes from a timed
	// wait, and how long it takes over an exception.
	Overhead Latency
	Settings producer.Settings
	// StatesLatencyMax and StatesNotAvailableDuration say that the scenario
	// gave that column itself, so that it overrides a client jar's own default.
	StatesLatencyMax, StatesNotAvailableDuration bool
}

// FaultKind is what goes wrong.
type FaultKind string

// The kinds of fault.
const (
	Kill         FaultKind = "kill"
	Stop         FaultKind = "stop"
	Freeze       FaultKind = "freeze"
	Blackhole    FaultKind = "blackhole"
	Partition    FaultKind = "partition"
	Slow         FaultKind = "slow"
	Stall        FaultKind = "stall"
	Error        FaultKind = "error"
	DiskFull     FaultKind = "diskFull"
	Drain        FaultKind = "drain"
	SwitchMaster FaultKind = "switchMaster"
	Join         FaultKind = "join"
)

// Fault is one entry of the schedule.
type Fault struct {
	Kind FaultKind
	// Targets are names of brokers or name servers.
	Targets []string
	At      time.Duration
	// For is 0 for a fault that never ends, and Every is 0 for one that does
	// not repeat.
	For, Every time.Duration

	// Latency is the delay that a slow fault adds.
	Latency Latency
	// Code answers a share Ratio of the sends in an error fault.
	Code  protocol.Code
	Ratio float64
	// Producers limits a partition to those producers, and RepliesOnly to
	// what the target sends.
	Producers   []string
	RepliesOnly bool
	// Election is how long a switchMaster leaves the group without a master.
	Election time.Duration
}

// Latency is a distribution of durations. Exactly one of its forms is set:
// Phases, Histogram, or P50 and P99.
type Latency struct {
	// P50 and P99 fix a lognormal, or a constant if they are equal.
	P50, P99 time.Duration
	// Histogram's buckets are in ascending order, and uniform inside.
	Histogram []Bucket
	// Phases change the distribution over time. They are in order of time, and
	// the first also covers everything before it.
	Phases []Phase
}

// Bucket is the weight of the durations in [From, To).
type Bucket struct {
	From, To time.Duration
	Weight   float64
}

// Phase is the distribution that holds from a given time.
type Phase struct {
	From    time.Duration
	Latency Latency
}
