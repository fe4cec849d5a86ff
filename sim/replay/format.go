package replay

import (
	"errors"
	"fmt"

	"example.com/simrun/model/protocol"
	"example.com/simrun/model/release"
)

// Limits of a trace.
const (
	maxLineBytes = 4 << 20
	maxSteps     = 2_000_000
	maxQueues    = 65536
	// maxMillis leaves room for real Unix times.
	maxMillis = 5_000_000_000_000
)

// setup is a trace's first line.
type setup struct {
	Client               string  `json:"client"`
	FaultEnable          bool    `json:"faultEnable"`
	LatencyMax           []int64 `json:"latencyMax"`
	NotAvailableDuration []int64 `json:"notAvailableDuration"`
	Route                route   `json:"route"`
	Counter              int32   `json:"counter"`
	WorstCounter         int32   `json:"worstCounter"`

	release *release.Client
}

// The values of a step's op.
const (
	opSelect = "select"
	opUpdate = "update"
	opRoute  = "route"
)

// step is any later line. Its op says which of the fields count.
type step struct {
	T  *int64 `json:"t"`
	Op string `json:"op"`
	// Broker is the result of a select, or the subject of an update.
	Broker *string `json:"broker"`

	Last  *string `json:"last"`
	Reset *int32  `json:"reset"`
	Queue *int32  `json:"queue"`
	Error string  `json:"error"`

	Latency   *int64 `json:"latency"`
	Isolation bool   `json:"isolation"`
	Reachable *bool  `json:"reachable"`

	Route   route `json:"route"`
	Counter int32 `json:"counter"`

	line int
}

type route []struct {
	Broker      string `json:"broker"`
	WriteQueues int32  `json:"writeQueues"`
}

// complete checks the setup, and fills in the release's own tables where it
// gives none.
func (s *setup) complete() error {
	if s.Client == "" {
		return errors.New(`the first line must be the setup, with "client" and "route"`)
	}
	if s.release = release.FindClient(s.Client); s.release == nil {
		return fmt.Errorf("unknown client %q: name a release, such as %s", s.Client, release.Default)
	}
	if s.LatencyMax == nil {
		s.LatencyMax = s.release.Selection.LatencyMax
	}
	if s.NotAvailableDuration == nil {
		s.NotAvailableDuration = s.release.Selection.NotAvailableDuration
	}
	if len(s.LatencyMax) != len(s.NotAvailableDuration) {
		return fmt.Errorf("latencyMax has %d entries and notAvailableDuration has %d: they must be equally long",
			len(s.LatencyMax), len(s.NotAvailableDuration))
	}
	return s.Route.check()
}

// check checks a step that follows one at the given time.
func (s *step) check(previousMillis int64) error {
	switch {
	case s.T == nil:
		return errors.New(`a step needs "t", its time in milliseconds`)
	case *s.T < 0 || *s.T > maxMillis:
		return fmt.Errorf(`"t" is %d, but must be from 0 to %d`, *s.T, int64(maxMillis))
	case *s.T < previousMillis:
		return fmt.Errorf("time runs backwards, from %d to %d", previousMillis, *s.T)
	}
	switch s.Op {
	case opSelect:
		if s.Queue != nil && s.Broker == nil {
			return errors.New(`a select with a "queue" needs its "broker" too`)
		}
	case opUpdate:
		if s.Broker == nil || s.Latency == nil {
			return errors.New(`an update needs "broker" and "latency"`)
		}
	case opRoute:
		return s.Route.check()
	default:
		return fmt.Errorf("unknown op %q: use select, update or route", s.Op)
	}
	if s.Broker != nil && *s.Broker == "" {
		return errors.New(`"broker" is empty`)
	}
	return nil
}

func (r route) check() error {
	var total int64
	seen := map[string]bool{}
	for _, entry := range r {
		switch {
		case entry.Broker == "":
			return errors.New(`each entry of "route" needs a "broker"`)
		case seen[entry.Broker]:
			return fmt.Errorf("the route lists %q twice", entry.Broker)
		case entry.WriteQueues < 0:
			return fmt.Errorf("%q has a negative number of queues", entry.Broker)
		}
		seen[entry.Broker] = true
		total += int64(entry.WriteQueues)
	}
	if total == 0 || total > maxQueues {
		return fmt.Errorf(`"route" has %d write queues, but must have from 1 to %d`, total, maxQueues)
	}
	return nil
}

// topicRoute is the route as a name server would give it, with every broker
// writable and led by a master.
func (r route) topicRoute() *protocol.Route {
	var result protocol.Route
	for _, entry := range r {
		master := protocol.Member{ID: protocol.MasterID, Addr: entry.Broker}
		result.Brokers = append(result.Brokers, protocol.BrokerData{Name: entry.Broker, Members: []protocol.Member{master}})
		result.Queues = append(result.Queues, protocol.QueueData{
			Broker: entry.Broker, Write: entry.WriteQueues, Perm: protocol.PermWrite,
		})
	}
	return &result
}
