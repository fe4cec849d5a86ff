package stage

import (
	"fmt"
	"strconv"
	"time"

	"example.com/simrun/internal/observe"
	"example.com/simrun/model/broker"
	"example.com/simrun/model/host"
	"example.com/simrun/model/namesrv"
	"example.com/simrun/model/protocol"
	"example.com/simrun/scenarios"
	"example.com/simrun/sim/internal/random"
)

// ClusterHooks hear from a cluster. Either may be nil.
type ClusterHooks struct {
	Store observe.Store
	// Fault is called once for each occurrence of a fault and each target, just
	// before it strikes. What it returns is called when that fault has ended.
	Fault func(kind scenarios.FaultKind, target string) (ended func())
}

// Cluster is a scenario's name servers and brokers, and its faults.
type Cluster struct {
	world    World
	scenario *scenarios.Scenario
	hooks    ClusterHooks

	nameServers []*nameServer
	groups      []*group
	producers   map[string][]Node
	// partitions are those in force that name producers, some of whose
	// processes may be yet to start.
	partitions []*partition
	// schedules counts the faults so far, to give each its own random streams.
	schedules int
}

// nameServer is a name server's machine. Its process is nil while it is down.
type nameServer struct {
	machine
	process *namesrv.Server
}

// StartCluster starts the servers now, and schedules the scenario's faults. The
// brokers are registered after two round trips.
func StartCluster(w World, s *scenarios.Scenario, hooks ClusterHooks) (*Cluster, error) {
	c := &Cluster{world: w, scenario: s, hooks: hooks, producers: map[string][]Node{}}
	for _, name := range s.Cluster.NameServers {
		if err := c.addNameServer(name); err != nil {
			return nil, fmt.Errorf("starting %s: %w", name, err)
		}
	}
	for i := range s.Cluster.Brokers {
		if err := c.addGroup(i); err != nil {
			return nil, fmt.Errorf("starting %s: %w", s.Cluster.Brokers[i].Name, err)
		}
	}
	for _, f := range s.Faults {
		if _, err := c.schedule(f, f.At, s.Duration); err != nil {
			return nil, err
		}
	}
	return c, nil
}

// NameServers returns the name servers' addresses.
func (c *Cluster) NameServers() []string {
	addrs := make([]string, len(c.nameServers))
	for i, ns := range c.nameServers {
		addrs[i] = ns.node.Addr()
	}
	return addrs
}

// AddProducer makes a node known as an instance of the named producer, so that
// a partition can single it out.
func (c *Cluster) AddProducer(name string, node Node) {
	c.producers[name] = append(c.producers[name], node)
	for _, p := range c.partitions {
		p.include(name, []Node{node})
	}
}

func (c *Cluster) addNameServer(name string) error {
	node, err := c.world.NewNode(name, NameServerRole)
	if err != nil {
		return err
	}
	ns := &nameServer{}
	ns.machine = machine{name: name, node: node, world: c.world, forget: func() { ns.process = nil }}
	ns.launch = func(uptime time.Duration) (stopper, error) {
		var err error
		ns.process, err = namesrv.Start(node, namesrv.Config{Release: c.scenario.Cluster.Server, Addr: node.Addr(), Uptime: uptime})
		return ns.process, err
	}
	c.nameServers = append(c.nameServers, ns)
	return c.boot(&ns.machine, name)
}

func (c *Cluster) addGroup(index int) error {
	spec := &c.scenario.Cluster.Brokers[index]
	g := &group{
		spec: spec,
		disk: broker.NewDisk(c.scenario.Cluster.Server, spec.Settings, c.topicsOf(spec)),
		work: sampler(Distribution(spec.Latency, c.world), c.stream("broker", spec.Name, "work")),
	}
	if store := c.hooks.Store; store != nil {
		g.stored = func(id uint64, topic string, queue int32) { store.Stored(id, topic, index, queue) }
	}
	c.groups = append(c.groups, g)
	first, last := int64(protocol.MasterID), int64(spec.Slaves)
	if !spec.HasMaster {
		first, last = 1, max(last, 1)
	}
	for id := first; id <= last; id++ {
		m, err := c.addMember(g, id)
		if err != nil {
			return err
		}
		if err := c.boot(&m.machine, spec.Name); err != nil {
			return err
		}
	}
	return nil
}

// addMember gives a group one more machine, with nothing running on it yet.
func (c *Cluster) addMember(g *group, id int64) (*member, error) {
	name := g.spec.Name
	if id != protocol.MasterID {
		name += "/slave-" + strconv.FormatInt(id, 10)
	}
	node, err := c.world.NewNode(name, BrokerRole)
	if err != nil {
		return nil, err
	}
	m := &member{id: id}
	m.machine = machine{name: name, node: node, world: c.world, forget: func() { m.process = nil }}
	m.launch = func(uptime time.Duration) (stopper, error) {
		var err error
		m.process, err = broker.Start(node, broker.Config{
			Release: c.scenario.Cluster.Server, Settings: g.spec.Settings,
			Name: g.spec.Name, Member: protocol.Member{ID: m.id, Addr: node.Addr()}, NameServers: c.NameServers(),
			Disk: g.disk, Uptime: uptime, Work: g.work, Stored: g.stored,
		})
		m.applyCondition()
		return m.process, err
	}
	g.members = append(g.members, m)
	return m, nil
}

func (c *Cluster) topicsOf(spec *scenarios.Broker) []protocol.TopicConfig {
	if !spec.HasTopic {
		return nil
	}
	names := c.scenario.Cluster.Topics
	if len(names) == 0 {
		names = []string{protocol.AnyTopic}
	}
	topics := make([]protocol.TopicConfig, len(names))
	for i, name := range names {
		topics[i] = protocol.TopicConfig{Name: name, Read: int32(spec.ReadQueues), Write: int32(spec.WriteQueues), Perm: spec.Perm}
	}
	return topics
}

// boot starts a machine's first process as if it had been up for between one
// and two hours, which puts its periodic tasks in a random phase. A target that
// is to join later is left down.
func (c *Cluster) boot(m *machine, target string) error {
	if c.joinsLater(target) {
		m.outages++
		return nil
	}
	return m.start(time.Hour + host.Within(c.stream("server", m.name, "uptime"), time.Hour))
}

func (c *Cluster) stream(path ...string) *random.Stream { return random.New(c.scenario.Seed, path...) }
