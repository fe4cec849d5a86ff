package stage

import (
	"fmt"
	"slices"

	"example.com/simrun/model/protocol"
	"example.com/simrun/scenarios"
	"example.com/simrun/sim/internal/random"
)

// effectOf prepares a fault for one target. All its occurrences draw from the
// one stream.
func (c *Cluster) effectOf(f *scenarios.Fault, target string, stream *random.Stream) (effect, error) {
	// The machines are looked up when the fault strikes, since an election may
	// have changed their order by then.
	var machines func() []*machine
	if i := slices.IndexFunc(c.groups, func(g *group) bool { return g.spec.Name == target }); i >= 0 {
		g := c.groups[i]
		if e, err := c.brokerEffect(f, g, stream); e != nil || err != nil {
			return e, err
		}
		machines = g.machines
	} else if i := slices.IndexFunc(c.nameServers, func(ns *nameServer) bool { return ns.name == target }); i >= 0 {
		machines = func() []*machine { return []*machine{&c.nameServers[i].machine} }
	} else {
		return nil, fmt.Errorf("no broker or name server is called %q", target)
	}
	if f.Kind == scenarios.Join {
		if !c.joinsLater(target) {
			return nil, fmt.Errorf("%s cannot join: it has been in the cluster from the start", target)
		}
		return func() func() { return join(machines()) }, nil
	}
	strike := c.machineEffect(f, stream)
	if strike == nil {
		return nil, fmt.Errorf("there is no %q fault for %s", f.Kind, target)
	}
	return func() func() { return strike(machines()[0]) }, nil
}

// machineEffect covers the kinds that can strike any server. It returns nil for
// the others.
func (c *Cluster) machineEffect(f *scenarios.Fault, stream *random.Stream) func(*machine) (undo func()) {
	switch f.Kind {
	case scenarios.Kill:
		return func(m *machine) func() { m.kill(); return m.restore }
	case scenarios.Stop:
		return func(m *machine) func() { m.stop(); return m.restore }
	case scenarios.Freeze:
		return func(m *machine) func() { return m.node.Freeze() }
	case scenarios.Blackhole:
		return func(m *machine) func() { return m.node.Cut(Cut{}) }
	case scenarios.Partition:
		return func(m *machine) func() { return c.partition(f, m.node) }
	case scenarios.Slow:
		extra := sampler(Distribution(f.Latency, c.world), stream)
		return func(m *machine) func() { return m.node.Delay(extra) }
	}
	return nil
}

// brokerEffect covers the kinds that strike only brokers. It returns nil for
// the others.
func (c *Cluster) brokerEffect(f *scenarios.Fault, g *group, stream *random.Stream) (effect, error) {
	switch f.Kind {
	case scenarios.Stall:
		return g.ail(func(m *member, by int) { m.stalls += by }), nil
	case scenarios.DiskFull:
		return g.ail(func(m *member, by int) { m.fullDisks += by }), nil
	case scenarios.Error:
		fail := &failure{code: f.Code, strikes: func() bool { return stream.Float64() < f.Ratio }}
		return g.ail(func(m *member, by int) {
			if by > 0 {
				m.failures = append(m.failures, fail)
			} else {
				i := slices.Index(m.failures, fail)
				m.failures = slices.Delete(m.failures, i, i+1)
			}
		}), nil
	case scenarios.Drain:
		return func() func() { return c.drain(g) }, nil
	case scenarios.SwitchMaster:
		if err := c.provideStandby(g); err != nil {
			return nil, err
		}
		return func() func() { return c.switchMaster(g, f) }, nil
	}
	return nil, nil
}

func (g *group) machines() []*machine {
	machines := make([]*machine, len(g.members))
	for i, m := range g.members {
		machines[i] = &m.machine
	}
	return machines
}

// ail makes an effect of a change to the master's store, which is applied with
// +1 when the fault begins and with -1 when it ends.
func (g *group) ail(change func(m *member, by int)) effect {
	return func() func() {
		m := g.members[0]
		change(m, +1)
		m.applyCondition()
		return func() {
			change(m, -1)
			m.applyCondition()
		}
	}
}

// join brings up machines that were absent. They leave again in order.
func join(machines []*machine) (undo func()) {
	for _, m := range machines {
		if m.joins++; m.joins == 1 {
			m.restore()
		}
	}
	return func() {
		for _, m := range machines {
			if m.joins--; m.joins == 0 {
				m.stop()
			}
		}
	}
}

// drain does what an operator does: it tells each name server that is running.
func (c *Cluster) drain(g *group) (undo func()) {
	tell := func(writable bool) {
		for _, ns := range c.nameServers {
			if ns.process != nil {
				ns.process.SetWritable(g.spec.Name, writable)
			}
		}
	}
	g.drains++
	tell(false)
	return func() {
		if g.drains--; g.drains == 0 {
			tell(true)
		}
	}
}

// provideStandby gives a group of one a slave that an election can promote.
func (c *Cluster) provideStandby(g *group) error {
	if len(g.members) > 1 {
		return nil
	}
	m, err := c.addMember(g, g.members[0].id+1)
	if err != nil {
		return err
	}
	// It belongs to the group, so it is absent for as long as the group is.
	if m.joins = g.members[0].joins; m.joins > 0 {
		return m.start(0)
	}
	return c.boot(&m.machine, g.spec.Name)
}

// switchMaster demotes the master now, and promotes the next member when the
// election or the fault ends, whichever is first. The new master stays.
func (c *Cluster) switchMaster(g *group, f *scenarios.Fault) (undo func()) {
	if g.elections++; g.elections == 1 && g.members[0].id == protocol.MasterID {
		var highest int64
		for _, m := range g.members {
			highest = max(highest, m.id)
		}
		g.members[0].setID(highest + 1)
	}
	decided := false
	decide := func() {
		if decided {
			return
		}
		decided = true
		if g.elections--; g.elections == 0 {
			g.members = append(g.members[1:], g.members[0])
			g.members[0].setID(protocol.MasterID)
		}
	}
	c.world.NewTimer(decide).Set(c.world.Now() + f.Election)
	return decide
}

// partition is a cut between one server and the processes of named producers.
type partition struct {
	fault *scenarios.Fault
	node  Node
	heals []func()
}

func (c *Cluster) partition(f *scenarios.Fault, node Node) (undo func()) {
	if len(f.Producers) == 0 {
		return node.Cut(Cut{ProducersOnly: true, RepliesOnly: f.RepliesOnly})
	}
	p := &partition{fault: f, node: node}
	for _, name := range f.Producers {
		p.include(name, c.producers[name])
	}
	c.partitions = append(c.partitions, p)
	return func() {
		c.partitions = without(c.partitions, p)
		for _, heal := range p.heals {
			heal()
		}
	}
}

// include cuts off some processes of a producer, if the fault names it.
func (p *partition) include(producer string, nodes []Node) {
	if len(nodes) > 0 && slices.Contains(p.fault.Producers, producer) {
		cut := Cut{ProducersOnly: true, Peers: slices.Clone(nodes), RepliesOnly: p.fault.RepliesOnly}
		p.heals = append(p.heals, p.node.Cut(cut))
	}
}
