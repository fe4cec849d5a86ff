// Package namesrv is RocketMQ's name server: a table of the brokers that have
// registered, from which it answers route lookups. It keeps the table in memory
// only, shares it with no other name server and pushes nothing to clients.
package namesrv

import (
	"time"

	"example.com/simrun/model/host"
	"example.com/simrun/model/internal/periodic"
	"example.com/simrun/model/internal/port"
	"example.com/simrun/model/protocol"
	"example.com/simrun/model/release"
)

// expiry is how long a registration lasts.
const expiry = 120 * time.Second

// Config describes one name server process.
type Config struct {
	Release *release.Server
	Addr    string
	// Uptime is how long the process is taken to have run already. It sets the
	// phase of the expiry scan.
	Uptime time.Duration
}

// Server is one name server process.
type Server struct {
	clock   host.Clock
	release *release.Server
	port    *port.Port[session]
	scan    host.Timer
	table   table
}

// session is what a name server remembers about a connection.
type session struct {
	// registered spares the table a search when a mere producer hangs up.
	registered bool
}

type peer = port.Peer[session]

// Start starts a name server with an empty table.
func Start(h host.Host, c Config) (*Server, error) {
	rules := &c.Release.NameServer
	s := &Server{clock: h, release: c.Release, table: table{rules: rules}}
	var err error
	if s.port, err = port.Open(h, c.Addr, c.Release.Version, service{s}); err != nil {
		return nil, err
	}
	scans := periodic.Runs{First: h.Now() - c.Uptime + rules.FirstScan, Period: rules.ScanPeriod}
	s.scan = host.Every(h, scans.Next(h.Now()), scans.Period, s.expire)
	return s, nil
}

// Stop begins an orderly shutdown, and calls exited when the process ends.
func (s *Server) Stop(exited func()) {
	// A timer, because a frozen process hears the signal only when it thaws.
	s.clock.NewTimer(func() {
		s.scan.Stop()
		s.port.Close()
		exited()
	}).Set(s.clock.Now())
}

// SetWritable takes the write permission from a broker's queues, as mqadmin
// wipeWritePerm does, or gives it back. The broker is not told. A wipe lasts
// until the broker registers anew or with changed topics.
func (s *Server) SetWritable(broker string, writable bool) { s.table.setWritable(broker, writable) }

// expire is RouteInfoManager.scanNotActiveBroker.
func (s *Server) expire() {
	now := s.clock.Now()
	for _, m := range s.table.remove(func(m *member) bool { return now-m.registeredAt > expiry }) {
		m.peer.Close()
	}
}

// service keeps the port's callbacks out of Server's exported methods.
type service struct{ *Server }

func (s service) Serve(from *peer, request *protocol.Command) {
	switch request.Code {
	case protocol.GetRoute:
		s.lookUp(from, request)
	case protocol.RegisterBroker, protocol.UnregisterBroker:
		s.register(from, request)
	default:
		if !request.Oneway || s.release.Broker.RefusesOnewayAloud {
			reply := port.Unsupported(request)
			from.Reply(&reply)
		}
	}
}

func (s service) Left(p *peer) {
	if p.State.registered {
		s.table.remove(func(m *member) bool { return m.peer == p })
	}
}

func (s *Server) lookUp(from *peer, request *protocol.Command) {
	var topic string
	if request.Detail != nil {
		topic = request.Detail.Topic
	}
	if answer := s.table.answer(topic); answer.Route != nil {
		from.Answer(request, protocol.Success, "", answer)
	} else {
		from.Answer(request, protocol.TopicNotExist, "No topic route info in name server for the topic: "+topic+
			"\nSee "+s.release.Broker.FAQ+" for further details.", nil)
	}
}

func (s *Server) register(from *peer, request *protocol.Command) {
	if request.Detail == nil || request.Detail.Registration == nil {
		from.Answer(request, protocol.SystemError, "the request names no broker", nil)
		return
	}
	r := request.Detail.Registration
	if request.Code == protocol.UnregisterBroker {
		s.table.remove(func(m *member) bool { return m.Addr == r.Member.Addr })
	} else if !s.table.register(r, from, s.clock.Now()) {
		from.Answer(request, protocol.SystemError, "register broker failed", nil)
		return
	}
	from.State.registered = true
	from.Answer(request, protocol.Success, "", nil)
}
