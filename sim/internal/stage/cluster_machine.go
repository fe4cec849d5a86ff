package stage

import (
	"slices"
	"time"

	"example.com/simrun/model/broker"
	"example.com/simrun/model/protocol"
	"example.com/simrun/scenarios"
)

const (
	// teardown is how long a killed process keeps its sockets: the kernel frees
	// its memory first. Requests that arrive meanwhile lie unread, so their
	// connections end in a reset. A real broker took 56 ms.
	teardown = 50 * time.Millisecond
	// relaunchDelay is the wait before another try when a real port is taken.
	relaunchDelay = 100 * time.Millisecond
)

// machine is a node and the server processes that run on it, one after another.
type machine struct {
	name  string
	node  Node
	world World
	// launch starts a process, and forget hears that it has gone.
	launch func(uptime time.Duration) (stopper, error)
	forget func()

	running stopper
	// tornDown is set while a killed process still has its sockets, and is
	// called when it has gone.
	tornDown func()
	// outages counts the reasons for the process to be down.
	outages int
	// joins counts the join faults in force.
	joins int
}

// stopper is a server process that can shut down in order.
type stopper interface {
	Stop(exited func())
}

func (m *machine) start(uptime time.Duration) error {
	process, err := m.launch(uptime)
	if err == nil {
		m.running = process
	}
	return err
}

// kill halts the process at once, and keeps it down until the matching restore.
func (m *machine) kill() {
	m.outages++
	if m.running == nil || m.tornDown != nil {
		return
	}
	thaw, timer := m.node.Freeze(), m.world.NewTimer(m.exit)
	timer.Set(m.world.Now() + teardown)
	m.tornDown = func() {
		timer.Stop()
		thaw()
	}
}

// stop is kill, after an orderly shutdown.
func (m *machine) stop() {
	m.outages++
	if m.running != nil {
		m.running.Stop(m.exit)
	}
}

// restore ends one outage. After the last a new process listens at once, even
// if that cuts short the shutdown of the old one.
func (m *machine) restore() {
	if m.outages--; m.outages == 0 {
		m.exit()
		m.relaunch()
	}
}

func (m *machine) relaunch() {
	if m.outages == 0 && m.running == nil && m.start(0) != nil {
		m.world.NewTimer(m.relaunch).Set(m.world.Now() + relaunchDelay)
	}
}

func (m *machine) exit() {
	if m.running != nil {
		m.running = nil
		m.forget()
		m.node.Kill()
	}
	if m.tornDown != nil {
		m.tornDown()
		m.tornDown = nil
	}
}

// group is the machines that share a broker name.
type group struct {
	spec *scenarios.Broker
	// members begins with the one that faults strike: the master, if there is one.
	members []*member
	disk    *broker.Disk
	work    func() time.Duration
	stored  func(id uint64, topic string, queue int32)
	// drains and elections count the faults of those kinds that are in force.
	drains, elections int
}

// member is a broker's machine. Its process is nil while it is down.
type member struct {
	machine
	process *broker.Broker
	id      int64

	// The faults of the store belong to the machine, and so outlast a restart.
	stalls, fullDisks int
	failures          []*failure
}

// failure is an error fault in force.
type failure struct {
	code    protocol.Code
	strikes func() bool
}

func (m *member) setID(id int64) {
	if m.id = id; m.process != nil {
		m.process.SetID(id)
	}
}

func (m *member) applyCondition() {
	if m.process == nil {
		return
	}
	condition := broker.Condition{Stalled: m.stalls > 0, DiskFull: m.fullDisks > 0}
	if len(m.failures) > 0 {
		condition.Fail = m.drawFailure
	}
	m.process.SetCondition(condition)
}

// drawFailure gives each error fault its chance, the oldest first.
func (m *member) drawFailure() protocol.Code {
	for _, f := range m.failures {
		if f.strikes() {
			return f.code
		}
	}
	return protocol.Success
}

// without returns a list less one item.
func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
