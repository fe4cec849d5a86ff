package cluster

import (
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"example.com/simrun/model/protocol"
	"example.com/simrun/model/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience is for what must happen, however busy the machine is.
const patience = time.Minute

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, config Config) *Cluster {
	c, err := Start(config)
	must(t, err)
	t.Cleanup(c.Close)
	return c
}

// client is a bare connection, on which a test can write whatever it likes.
type client struct {
	net.Conn
	t       *testing.T
	session wire.Session
}

func dial(t *testing.T, addr string) *client {
	conn, err := net.DialTimeout("tcp", addr, patience)
	must(t, err)
	must(t, conn.SetDeadline(time.Now().Add(patience)))
	t.Cleanup(func() { _ = conn.Close() })
	return &client{Conn: conn, t: t}
}

func (c *client) encode(request protocol.Command) []byte {
	data, err := c.session.Append(nil, &request)
	must(c.t, err)
	return data
}

func (c *client) write(data []byte) {
	_, err := c.Write(data)
	must(c.t, err)
}

func (c *client) reply() protocol.Command {
	c.t.Helper()
	data := make([]byte, 4)
	_, err := io.ReadFull(c, data)
	must(c.t, err)
	size, err := wire.Size(data)
	must(c.t, err)
	data = append(data, make([]byte, size-4)...)
	_, err = io.ReadFull(c, data[4:])
	must(c.t, err)
	var f wire.Frame
	must(c.t, f.Parse(data))
	reply, err := c.session.Decode(&f)
	must(c.t, err)
	return reply
}

func (c *client) gets(want protocol.Code, request protocol.Command) protocol.Command {
	c.t.Helper()
	c.write(c.encode(request))
	reply := c.reply()
	if reply.Code != want {
		c.t.Fatalf("request %d got code %d (%s), want %d", request.Code, reply.Code, reply.Remark, want)
	}
	return reply
}

func (c *client) isHungUpOn() {
	c.t.Helper()
	if n, err := c.Read(make([]byte, 1)); n > 0 || errors.Is(err, os.ErrDeadlineExceeded) {
		c.t.Errorf("read %d bytes and %v, want the end of the connection", n, err)
	}
}

func lookup(topic string) protocol.Command {
	return protocol.Command{Code: protocol.GetRoute, Detail: &protocol.Detail{Topic: topic}}
}

func send(size int) protocol.Command {
	return protocol.Command{Code: protocol.SendMessageV2, QueueID: 1, Message: &protocol.Message{Topic: "orders", Count: 1, Size: size}}
}

func brokerA(t *testing.T, c *Cluster) string {
	for _, b := range dial(t, c.NameServers()[0]).gets(protocol.Success, lookup("orders")).Detail.Route.Brokers {
		if b.Name == "broker-a" {
			return b.Master()
		}
	}
	t.Fatal("broker-a is not in the route")
	return ""
}

func TestSendsAreStoredThroughEitherPortAndEncoding(t *testing.T) {
	c := start(t, Config{})
	plain, vip := dial(t, brokerA(t, c)), dial(t, protocol.VIP(brokerA(t, c)))
	vip.session.Encoding = wire.Binary
	plain.gets(protocol.Success, send(1<<20))
	if offset := vip.gets(protocol.Success, send(1)).QueueOffset; offset != 1 {
		t.Errorf("the second message is at offset %d", offset)
	}
	if stored := c.Stored(); len(stored) != 1 || stored[Queue{"orders", "broker-a", 1}] != 2 {
		t.Errorf("stored %v", stored)
	}
}

func TestTheScenarioCanLimitTheTopics(t *testing.T) {
	c := start(t, Config{Set: []string{"cluster.topics=[orders]", "topic=orders"}})
	ns := dial(t, c.NameServers()[0])
	ns.gets(protocol.Success, lookup("orders"))
	ns.gets(protocol.TopicNotExist, lookup("refunds"))
}

func TestAnInjectedFaultHoldsUntilItIsEnded(t *testing.T) {
	c := start(t, Config{})
	addr := brokerA(t, c)
	broker := dial(t, addr)
	end, err := c.Inject("{kind: error, target: broker-a, code: SYSTEM_BUSY}")
	must(t, err)
	broker.gets(protocol.SystemBusy, send(1))
	end()
	end()
	broker.gets(protocol.Success, send(1))

	end, err = c.Inject("{kind: kill, target: broker-a}")
	must(t, err)
	broker.isHungUpOn()
	end()
	dial(t, addr).gets(protocol.Success, send(1))
}

func TestBadFaultsAreExplained(t *testing.T) {
	c := start(t, Config{})
	for fault, want := range map[string]string{
		"{kind: kil, target: broker-a}":          "kill",
		"{kind: kill, target: broker-z}":         "broker-z",
		"{kind: slow, target: broker-a}":         "latency",
		"{kind: kill, target: broker-a, at: 1s}": "at once",
		"":                                       "",
	} {
		if _, err := c.Inject(fault); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want one with %q", fault, err, want)
		}
	}
	c.Close()
	if _, err := c.Inject("{kind: kill, target: broker-a}"); err == nil {
		t.Error("a closed cluster took a fault")
	}
}

func TestAPortInUseIsAClearErrorAndAFreedOneWorks(t *testing.T) {
	first := start(t, Config{})
	addr := first.NameServers()[0]
	dial(t, addr).gets(protocol.Success, lookup("orders"))
	if _, err := Start(Config{Listen: addr}); err == nil || !strings.Contains(err.Error(), "cannot listen on "+addr) {
		t.Errorf("got error %v", err)
	}
	first.Close()
	dial(t, start(t, Config{Listen: addr}).NameServers()[0]).gets(protocol.Success, lookup("orders"))
}
