package scenarios

import (
	"slices"
	"time"

	"example.com/simrun/model/protocol"
	"example.com/simrun/scenarios/internal/form"
)

var faultKeys = form.Table[Fault]{
	form.Field("kind", form.OneOf("fault kind", Kill, Stop, Freeze, Blackhole, Partition, Slow, Stall, Error, DiskFull, Drain, SwitchMaster, Join),
		func(f *Fault) *FaultKind { return &f.Kind }, "What goes wrong.").Needed(),
	form.Field("target", form.OneOrMore(identifier, maxBrokers+maxNameServers), func(f *Fault) *[]string { return &f.Targets },
		"Brokers or name servers. Only kill, stop, freeze, blackhole, partition, slow and join can strike a name server.").Needed(),
	form.Field("at", timeFrom(0), func(f *Fault) *time.Duration { return &f.At },
		"When it begins.").Or("0s"),
	form.Field("for", timeFrom(time.Microsecond), func(f *Fault) *time.Duration { return &f.For },
		"How long it lasts. It may outlast the run.").Usually("for ever"),
	form.Field("every", timeFrom(minPeriod), func(f *Fault) *time.Duration { return &f.Every },
		"Repeats it, from start to start. It must be longer than `for`."),
	form.Field("latency", latencyType, func(f *Fault) *Latency { return &f.Latency },
		"Needed by `slow`: how much later replies arrive."),
	form.Field("code", codeType, func(f *Fault) *protocol.Code { return &f.Code },
		"Needed by `error`: the response code, by name or number. With 10 to 12 the message is stored."),
	form.Field("ratio", share, func(f *Fault) *float64 { return &f.Ratio },
		"For `error`: the share of sends that get the code.").Usually("1"),
	form.Field("producers", form.OneOrMore(identifier, maxProducers), func(f *Fault) *[]string { return &f.Producers },
		"For `partition`: the producers that are cut off.").Usually("all"),
	form.Field("repliesOnly", form.Bool, func(f *Fault) *bool { return &f.RepliesOnly },
		"For `partition`: requests arrive, and only replies are lost.").Usually("false"),
	form.Field("election", timeFrom(0), func(f *Fault) *time.Duration { return &f.Election },
		"For `switchMaster`: how long the group has no master.").Usually(form.FormatDuration(defaultElection)),
}

var faultShape = faultKeys.Shape("fault")

const defaultElection = 6 * time.Second

// kindKeys are the keys that belong to one kind of fault.
var kindKeys = []struct {
	key    string
	kind   FaultKind
	needed bool
}{
	{"latency", Slow, true},
	{"code", Error, true},
	{"ratio", Error, false},
	{"producers", Partition, false},
	{"repliesOnly", Partition, false},
	{"election", SwitchMaster, false},
}

// hostFaults strike a process or its network, and so a name server too.
var hostFaults = []FaultKind{Kill, Stop, Freeze, Blackhole, Partition, Slow, Join}

func readFaults(n *form.Node, s *Scenario) {
	servers := slices.Clone(s.Cluster.NameServers)
	for i := range s.Cluster.Brokers {
		servers = append(servers, s.Cluster.Brokers[i].Name)
	}
	for _, item := range n.Items(maxOccurrences) {
		var f Fault
		given := faultKeys.Read(item, &f)
		fitKind(item, given, &f)
		checkSchedule(given, &f, s.Duration)
		if len(s.Cluster.Brokers) > 0 {
			checkTargets(given["target"], &f, servers, s.Cluster.NameServers)
		}
		for _, name := range f.Producers {
			checkKnown(given["producers"], "producer", name, s.producerNames())
		}
		s.Faults = append(s.Faults, f)
	}
}

// fitKind checks the keys that depend on the kind, and fills in their defaults.
func fitKind(item *form.Node, given form.Given, f *Fault) {
	if f.Kind == "" {
		return
	}
	for _, k := range kindKeys {
		if n := given[k.key]; n != nil && k.kind != f.Kind {
			n.Errorf("this key is for kind %s, not %s", k.kind, f.Kind)
		} else if n == nil && k.kind == f.Kind && k.needed {
			item.Errorf("%q is missing, which kind %s needs", k.key, f.Kind)
		}
	}
	if f.Kind == Error && given["ratio"] == nil {
		f.Ratio = 1
	}
	if f.Kind == SwitchMaster && given["election"] == nil {
		f.Election = defaultElection
	}
}

func checkSchedule(given form.Given, f *Fault, duration time.Duration) {
	switch {
	case f.Every > 0 && given["for"] == nil:
		given["every"].Errorf(`a fault without "for" never ends, so it cannot repeat`)
	case f.Every > 0 && f.Every <= f.For:
		given["every"].Errorf("%s is not longer than the fault, which lasts %s", form.FormatDuration(f.Every), form.FormatDuration(f.For))
	case duration > 0 && f.At >= duration:
		given["at"].Warnf("is not before the end of the run, so the fault never happens")
	}
}

func checkTargets(n *form.Node, f *Fault, servers, nameServers []string) {
	for i, target := range f.Targets {
		checkKnown(n, "target", target, servers)
		if slices.Contains(f.Targets[:i], target) {
			n.Errorf("%q is listed twice", form.Printable(target))
		}
		if f.Kind != "" && !slices.Contains(hostFaults, f.Kind) && slices.Contains(nameServers, target) {
			n.Errorf("%s is a name server, and kind %s is for brokers", target, f.Kind)
		}
	}
}
