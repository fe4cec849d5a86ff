package broker_test

import (
	"slices"
	"testing"
	"time"

	"example.com/simrun/model/broker"
	"example.com/simrun/model/host"
	"example.com/simrun/model/protocol"
)

// hungServer accepts connections and answers nothing.
type hungServer struct {
	clock  host.Clock
	heard  []time.Duration
	closed int
}

func (*hungServer) Connected()                   {}
func (s *hungServer) Received(*protocol.Command) { s.heard = append(s.heard, s.clock.Now()) }
func (s *hungServer) Closed(host.Ending)         { s.closed++ }

func (f *fixture) hang(at string) *hungServer {
	s := &hungServer{clock: f.Host}
	if _, err := f.Listen(at, func(host.Conn) host.Handler { return s }); err != nil {
		f.t.Fatal(err)
	}
	return s
}

func TestRegistersOnScheduleWhateverTheAnswer(t *testing.T) {
	for version, closed := range map[string]int{"4.9.0": 0, "4.9.1": 3} {
		f := start(t, version, func(c *broker.Config) { c.Uptime, c.NameServers = 0, []string{"hung:9876", nameServer} })
		hung := f.hang("hung:9876")
		f.Run(90 * time.Second)
		if want := []time.Duration{10 * time.Second, 40 * time.Second, 70 * time.Second}; !slices.Equal(hung.heard, want) {
			t.Errorf("%s registered at %v, want %v", version, hung.heard, want)
		}
		if hung.closed != closed || f.ns.Route("T") == nil {
			t.Errorf("%s: closed %d connections, want %d; route %v", version, hung.closed, closed, f.ns.Route("T"))
		}
	}
}

func TestBrokerPermissionActsThroughTheRouteAlone(t *testing.T) {
	f := start(t, "4.9.8", func(c *broker.Config) { c.Settings.BrokerPermission = protocol.PermRead })
	if perm := f.ns.Route("T").Queues[0].Perm; perm != protocol.PermRead {
		t.Errorf("registered permission %d", perm)
	}
	f.want(send("T", 0), protocol.Success, "")
}

func TestAutomaticCreation(t *testing.T) {
	for _, version := range []string{"5.1.3", "5.1.4"} {
		f := start(t, version)
		if q := f.ns.Route(protocol.DefaultTopic).Queues[0]; q.Write != 8 || q.Perm != 7 || f.ns.Route("new") != nil {
			t.Errorf("%s: the default topic has %+v", version, q)
		}
		f.want(send("new", 3), protocol.Success, "")
		if q := f.ns.Route("new").Queues[0]; q.Write != 4 || q.Read != 4 || q.Perm != 6 {
			t.Errorf("%s: created %+v", version, q)
		}
	}
	f := start(t, "5.3.3", func(c *broker.Config) { c.Settings.AutoCreateTopicEnable = false })
	f.want(send("new", 0), protocol.TopicNotExist, "topic[new] not exist")
	if f.ns.Route(protocol.DefaultTopic) != nil {
		t.Error("the default topic is registered")
	}
}

func TestCreationWaitsForAHungNameServerFrom514(t *testing.T) {
	for version, at := range map[string]time.Duration{"5.1.3": ms, "5.1.4": 24*time.Second + ms} {
		f := start(t, version, func(c *broker.Config) { c.NameServers = append(c.NameServers, "hung:9876") })
		f.hang("hung:9876")
		if reply := f.client.Ask(send("new", 0), time.Minute); reply.Code != protocol.Success || reply.At != at {
			t.Errorf("%s: %+v, want success at %v", version, reply, at)
		}
	}
}

func TestStopUnregistersLastBefore500(t *testing.T) {
	for version, routedWhileClosed := range map[string]bool{"4.9.8": true, "5.0.0": false} {
		f := start(t, version)
		exited := false
		f.Stop(func() { exited = true })
		f.Run(ms)
		if reply := f.client.Ask(send("T", 0), time.Second); reply != nil || f.stored != 1 {
			t.Errorf("%s: a send to the closing port: reply %+v, %d stored", version, reply, f.stored)
		}
		if f.client.Ending != host.Finished || f.Connect(addr).Ending != host.Refused || exited {
			t.Errorf("%s: the port should be closed, and the process still there", version)
		}
		if routed := f.ns.Route("T") != nil; routed != routedWhileClosed {
			t.Errorf("%s: routed is %v", version, routed)
		}
		if f.Run(time.Minute); !exited || f.ns.Route("T") != nil {
			t.Errorf("%s: exited is %v, and the route %v", version, exited, f.ns.Route("T"))
		}
	}
}

func TestDrainingBrokerSendsAwayOnlyClientsThatUnderstand(t *testing.T) {
	for version, newestServed := range map[string]int16{"5.2.0": 441, "5.3.1": 441, "5.3.2": 475} {
		f := start(t, version, func(c *broker.Config) { c.Settings.EnableShutdownGracefully = true })
		f.Stop(func() {})
		f.Run(29 * time.Second)
		request := send("T", 0)
		request.Version = newestServed
		f.want(request, protocol.Success, "")
		request.Version++
		f.want(request, protocol.GoAway, "please go away")
		if f.Run(1100 * ms); f.client.Ending == 0 || f.ns.Route("T") != nil {
			t.Errorf("%s: after 30 s the port should be closed and the route gone", version)
		}
	}
}
