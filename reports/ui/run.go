package ui

import (
	"context"
	"regexp"
	"strings"

	"example.com/simrun/internal/metric"
	"example.com/simrun/internal/record"
	"example.com/simrun/internal/trace"
	"example.com/simrun/reports/internal/format"
	"example.com/simrun/reports/internal/story"
	"example.com/simrun/scenarios"
	"example.com/simrun/sim/virtual"
)

// run is all that the page shows of one variant. Apart from Result, it is about
// the watched producer.
type run struct {
	Result record.Result `json:"result"`
	// Figures has nil for a clock that never stopped.
	Figures map[metric.Name]*float64 `json:"figures"`
	Turns   []story.Turn             `json:"turns"`
	Setup   setup                    `json:"setup"`
	// Command reproduces the run, and so does YAML.
	Command string `json:"command"`
	YAML    string `json:"yaml"`

	// BucketS is the time that each entry of a series covers.
	BucketS float64      `json:"bucketS"`
	Failed  []uint32     `json:"failed"`
	Brokers []brokerLane `json:"brokers"`
	Faults  []faultSpan  `json:"faults"`
	Reel    *reel        `json:"reel"`
}

// setup is the values in force, for the page's controls.
type setup struct {
	Description string   `json:"description"`
	Seed        int64    `json:"seed,string"`
	DurationS   float64  `json:"durationS"`
	Warnings    []string `json:"warnings"`
	Servers     []string `json:"servers"`
	Producers   []string `json:"producers"`
	// Fault is the first of the scenario, or nil.
	Fault *outage `json:"fault"`

	Producer             string  `json:"producer"`
	Client               string  `json:"client"`
	Instances            int     `json:"instances"`
	Enabled              bool    `json:"enabled"`
	LatencyMax           []int64 `json:"latencyMax"`
	NotAvailableDuration []int64 `json:"notAvailableDuration"`
}

type outage struct {
	Kind    scenarios.FaultKind `json:"kind"`
	Targets []string            `json:"targets"`
	AtS     float64             `json:"atS"`
	ForS    float64             `json:"forS"`
}

type brokerLane struct {
	Name   string   `json:"name"`
	Queues []int32  `json:"queues"`
	OK     []uint32 `json:"ok"`
	// These are spans, in seconds.
	Isolated [][2]float64 `json:"isolated"`
	Unrouted [][2]float64 `json:"unrouted"`
}

type faultSpan struct {
	Kind string `json:"kind"`
	// Broker is -1 for a name server.
	Broker int     `json:"broker"`
	FromS  float64 `json:"fromS"`
	ToS    float64 `json:"toS"`
	Ended  bool    `json:"ended"`
}

func (s *server) run(ctx context.Context, q *question) (*run, error) {
	src, scenario, err := s.open(q)
	if err != nil {
		return nil, err
	}
	watched := watch(scenario, q.Producer)
	name := scenario.Producers[watched].Name
	plot, camera := story.NewPlot(scenario, s.lang(q), name), newCamera(scenario, watched, q.AtS)
	rec, err := virtual.Run(ctx, scenario, virtual.Options{Trace: func(e trace.Event) {
		plot.Hear(e)
		camera.hear(&e)
	}})
	if err != nil {
		return nil, err
	}
	r := &run{
		Result: rec.Result, Figures: figures(&rec.Result, name), Setup: newSetup(scenario, watched),
		Command: command(q), YAML: string(src.YAML()), Reel: camera.finish(),
	}
	r.Setup.Description = format.Description(scenario.Name, scenario.Description, s.lang(q))
	r.Turns, _ = plot.Turns()
	r.addSeries(rec, &rec.Producers[watched])
	return r, nil
}

// watch returns the producer of that name, or else the one that sends most.
func watch(s *scenarios.Scenario, name string) (watched int) {
	var most int64
	for i := range s.Producers {
		if s.Producers[i].Name == name {
			return i
		}
		alone := *s
		alone.Producers = s.Producers[i : i+1]
		if sends := alone.EstimatedSends(); sends > most {
			watched, most = i, sends
		}
	}
	return watched
}

func figures(result *record.Result, producer string) map[metric.Name]*float64 {
	values := map[metric.Name]*float64{}
	for _, name := range []metric.Name{metric.Sends, metric.Failed, metric.Slow, metric.P99, metric.HottestQueue, metric.RejoinS} {
		switch value, measured := metric.Value(result, producer, name); {
		case value == metric.Never:
			values[name] = nil
		case measured:
			values[name] = &value
		}
	}
	return values
}

func newSetup(s *scenarios.Scenario, watched int) setup {
	p := &s.Producers[watched]
	v := setup{
		Seed: s.Seed, DurationS: s.Duration.Seconds(), Warnings: s.Warnings,
		Producer: p.Name, Client: p.Client.Name, Instances: p.Instances, Enabled: p.Settings.SendLatencyFaultEnable,
		LatencyMax: p.Settings.LatencyMax, NotAvailableDuration: p.Settings.NotAvailableDuration,
	}
	for i := range s.Cluster.Brokers {
		v.Servers = append(v.Servers, s.Cluster.Brokers[i].Name)
	}
	v.Servers = append(v.Servers, s.Cluster.NameServers...)
	for i := range s.Producers {
		v.Producers = append(v.Producers, s.Producers[i].Name)
	}
	if len(s.Faults) > 0 {
		f := &s.Faults[0]
		v.Fault = &outage{f.Kind, f.Targets, f.At.Seconds(), f.For.Seconds()}
	}
	return v
}

func (r *run) addSeries(rec *record.Record, p *record.ProducerSeries) {
	r.BucketS, r.Failed, r.Faults = rec.BucketWidth.Seconds(), p.Failed, []faultSpan{}
	for i, b := range p.Brokers {
		lane := brokerLane{rec.Plan.Brokers[i].Name, []int32{}, b.OK, seconds(b.Isolated.Spans), seconds(b.Unrouted.Spans)}
		for _, q := range b.Queues {
			lane.Queues = append(lane.Queues, q.ID)
		}
		r.Brokers = append(r.Brokers, lane)
	}
	for _, f := range rec.Faults {
		r.Faults = append(r.Faults, faultSpan{f.Kind, f.Broker, f.From.Seconds(), f.To.Seconds(), f.Ended})
	}
}

func seconds(spans []record.Span) [][2]float64 {
	pairs := make([][2]float64, len(spans))
	for i, s := range spans {
		pairs[i] = [2]float64{s.From.Seconds(), s.To.Seconds()}
	}
	return pairs
}

var plainWord = regexp.MustCompile(`^[\w./:=,+@-]+$`)

// command is the question as a line for a POSIX shell.
func command(q *question) string {
	words := []string{"simrun", "run", q.Scenario}
	for _, setting := range q.Set {
		words = append(words, "--set", setting)
	}
	for i, word := range words {
		if !plainWord.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
