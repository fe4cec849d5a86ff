package predict

import (
	"fmt"
	"strings"
	"time"
)

// networkLatency is the one-way share of the measured healthy latency that is
// put down to the network and the client. The rest is the broker's work.
const networkLatency = 200 * time.Microsecond

func seconds(s float64) time.Duration { return time.Duration(s * 1e9).Round(time.Microsecond) }

// faultEnd is when the target was back: a restarted one, when it listened.
func (s *setup) faultEnd() float64 {
	if s.Fault.ListeningAgain != nil {
		return *s.Fault.ListeningAgain
	}
	return s.Fault.End
}

// Scenario returns the scenario that describes the recording's set-up.
func (r *Recording) Scenario() []byte {
	s := &r.setup
	var b strings.Builder
	fmt.Fprintf(&b, "name: %q\nduration: %v\ncluster:\n  server: %s\n  network: {latency: %dus}\n  brokers:\n",
		r.Name, seconds(s.Duration), s.ServerVersion, networkLatency.Microseconds())
	work := func(ms float64) int64 { return max(seconds(ms/1000)-2*networkLatency, networkLatency).Microseconds() }
	for _, broker := range s.Brokers {
		fmt.Fprintf(&b, "    - {name: %q, writeQueues: %d, sendMessageThreadPoolNums: %d, latency: {p50: %dus, p99: %dus}}\n",
			broker.Name, broker.WriteQueues, min(s.AvailableProcessors, 4), work(s.Noise.HealthyLatencyMs.P50), work(s.Noise.HealthyLatencyMs.P99))
	}
	b.WriteString("producers:\n")
	for _, p := range s.Producers {
		fmt.Fprintf(&b, "  - {name: %q, client: %s, mode: %s, threads: %d, cores: %d, load: {pause: %dms}, messageBytes: %d, start: %dus, sendLatencyFaultEnable: %t",
			p.ID, p.ClientVersion, p.Mode, s.Load.ThreadsPerProducer, s.AvailableProcessors, s.Load.SleepMs, s.Load.MessageBytes,
			seconds(p.StartOffset).Microseconds(), p.FaultEnable)
		if p.Detector {
			b.WriteString(", startDetectorEnable: true")
		}
		b.WriteString("}\n")
	}
	kind := s.Fault.Kind
	if kind == "pause" {
		kind = "freeze"
	}
	fmt.Fprintf(&b, "faults:\n  - {at: %v, for: %v, kind: %s, target: %q}\n",
		seconds(s.Fault.Start), seconds(s.faultEnd()-s.Fault.Start), kind, s.Fault.Target)
	return []byte(b.String())
}
