package wire

import (
	"bytes"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"example.com/simrun/model/protocol"
)

func frameOf(t testing.TB, s *Session, c *protocol.Command) *Frame {
	data, err := s.Append(nil, c)
	must(t, err)
	f := &Frame{}
	must(t, f.Parse(data))
	return f
}

func pass(t testing.TB, from, to *Session, c protocol.Command) protocol.Command {
	got, err := to.Decode(frameOf(t, from, &c))
	must(t, err)
	return got
}

func filler(count, size int) *protocol.Message {
	return &protocol.Message{
		Topic: "orders", Group: "shop", DefaultTopic: protocol.DefaultTopic, DefaultQueues: 4,
		Count: count, Size: size, Batch: count > 1,
	}
}

func sendOf(items ...protocol.Item) protocol.Command {
	c := protocol.Command{Code: protocol.SendMessageV2, Version: 479, Message: filler(len(items), 0)}
	c.Message.Items = items
	return c
}

var sampleRoute = &protocol.Route{
	Brokers: []protocol.BrokerData{{Name: "a", Cluster: "c", Members: []protocol.Member{{Addr: "127.0.0.1:1"}, {ID: 1, Addr: "127.0.0.1:2"}}}},
	Queues:  []protocol.QueueData{{Broker: "a", Read: 8, Write: 4, Perm: 6, SysFlag: 1}},
}

// exchanges pairs each kind of request with a reply.
func exchanges() map[string][2]protocol.Command {
	type command = protocol.Command
	one, three := filler(1, 5000), filler(3, 100)
	topic, client := &protocol.Detail{Topic: "orders"}, &protocol.Detail{ClientID: "127.0.0.1@1", Group: "shop"}
	leaving := protocol.Registration{Cluster: "c", Broker: "a", Member: protocol.Member{ID: 1, Addr: "127.0.0.1:2"}}
	joining := leaving
	joining.DataVersion, joining.Topics = 7, []protocol.TopicConfig{{Name: "*", Read: 8, Write: 4, Perm: 6}, {Name: "b"}}
	return map[string][2]command{
		"send": {
			{Code: protocol.SendMessageV2, MessageID: 1<<63 + 5, Message: one, QueueID: -1, Broker: "a"},
			{MessageID: 1<<63 + 5, Message: one, QueueID: 2, QueueOffset: 9, LogOffset: 1 << 40},
		},
		"send V1, refused": {
			{Code: protocol.SendMessage, MessageID: 6, Message: one},
			{Code: protocol.SystemBusy, MessageID: 6, Remark: "系统繁忙"},
		},
		"batch": {
			{Code: protocol.SendBatch, MessageID: 7, Message: three, QueueID: 3},
			{Code: protocol.FlushDiskTimeout, MessageID: 7, Message: three, QueueID: 3, LogOffset: 91},
		},
		"oneway":     {{Code: protocol.SendMessageV2, Oneway: true, MessageID: 8, Message: one}, {Code: protocol.SystemBusy}},
		"route":      {{Code: protocol.GetRoute, Detail: topic}, {Detail: &protocol.Detail{Topic: "orders", Route: sampleRoute}}},
		"no route":   {{Code: protocol.GetRoute, Detail: topic}, {Code: protocol.TopicNotExist, Detail: topic}},
		"probe":      {{Code: protocol.GetMaxOffset, QueueID: 1, Detail: topic}, {QueueOffset: 12, Detail: topic}},
		"heartbeat":  {{Code: protocol.Heartbeat, Detail: client}, {}},
		"unregister": {{Code: protocol.UnregisterClient, Detail: client}, {}},
		"join":       {{Code: protocol.RegisterBroker, Detail: &protocol.Detail{Registration: &joining}}, {}},
		"leave":      {{Code: protocol.UnregisterBroker, Detail: &protocol.Detail{Registration: &leaving}}, {}},
		"unknown":    {{Code: 999, Detail: &protocol.Detail{}}, {Code: protocol.NotSupported}},
	}
}

func TestCommandsArriveAsTheyWereSent(t *testing.T) {
	for name, exchange := range exchanges() {
		t.Run(name, func(t *testing.T) {
			for _, encoding := range []Encoding{JSON, Binary} {
				for _, version := range []int16{355, 409, 479} {
					client, server := &Session{Encoding: encoding}, &Session{}
					request, reply := exchange[0], exchange[1]
					request.Opaque, request.Version = 42, version
					reply.Opaque, reply.Version, reply.Reply = 42, version, true
					equal(t, request, pass(t, client, server, request))
					equal(t, reply, pass(t, server, client, reply))
					equal(t, 0, len(client.sent.newer)+len(server.received.newer))
				}
			}
		})
	}
}

func TestRouteKeysAreQuotedOnlyIfBothSidesKnowHow(t *testing.T) {
	for _, c := range []struct {
		client, server int16
		asks, quoted   bool
	}{{317, 479, false, false}, {317, 479, true, true}, {401, 479, false, true}, {479, 399, true, false}} {
		server := &Session{}
		f := frameOf(t, &Session{}, &protocol.Command{Code: protocol.GetRoute, Version: c.client, Detail: &protocol.Detail{Topic: "T"}})
		if c.asks {
			f.add("acceptStandardJsonOnly", "true")
		}
		_, err := server.Decode(f)
		must(t, err)
		body := frameOf(t, server, &protocol.Command{Reply: true, Version: c.server, Detail: &protocol.Detail{Route: sampleRoute}}).Body
		if bytes.Contains(body, []byte(`{"0":`)) != c.quoted {
			t.Errorf("%+v: %s", c, body)
		}
	}
}

func TestLargeBodiesAreCompressedButBatchesAreNot(t *testing.T) {
	for _, c := range []struct {
		version     int16
		count, size int
		sysFlag     string
	}{{479, 1, 4095, "0"}, {479, 1, 4096, "769"}, {399, 1, 4096, "1"}, {479, 2, 4096, "0"}} {
		item := protocol.Item{
			Body: bytes.Repeat([]byte("x"), c.size), Flag: 3,
			Properties: map[string]string{"UNIQ_KEY": "K", "WAIT": "false", "城市": "杭州"},
		}
		send := sendOf(slices.Repeat([]protocol.Item{item}, c.count)...)
		send.Version = c.version
		f := frameOf(t, &Session{}, &send)
		equal(t, c.sysFlag, f.Field("f"))
		equal(t, c.sysFlag != "0", len(f.Body) < c.size)
		items, err := f.Items()
		must(t, err)
		equal(t, send.Message.Items, items)
	}
}

func TestABodyThatExpandsWithoutEndIsRefused(t *testing.T) {
	_, err := inflate(deflate(nil, make([]byte, MaxFrame+1)), compressedBit)
	failsWith(t, "expands to over", err)
}

func TestForeignMessagesGoByTheirUniqueKeys(t *testing.T) {
	id := func(keys ...string) uint64 {
		var items []protocol.Item
		for _, key := range keys {
			items = append(items, protocol.Item{Properties: map[string]string{PropertyUniqueKey: key}})
		}
		return pass(t, &Session{}, &Session{}, sendOf(items...)).MessageID
	}
	single, batch := id("A"), id("C", "D")
	if single != id("A") || single == id("B") || batch != id("C", "D") || batch == id("E", "F") {
		t.Error("ids do not follow the keys")
	}

	// The Go client's batches have no keys at all.
	f := frameOf(t, &Session{}, new(sendOf(protocol.Item{}, protocol.Item{})))
	f.Body, _ = appendRecord(nil, 0, []byte("body"), nil)
	c, err := new(Session).Decode(f)
	must(t, err)
	equal(t, 0, c.MessageID)
}

func TestABatchIsAnsweredWithAnOffsetIDForEachMessage(t *testing.T) {
	broker := &Session{Local: netip.MustParseAddrPort("127.0.0.1:10911")}
	c := pass(t, &Session{}, broker, protocol.Command{Code: protocol.SendBatch, Message: filler(2, 20)})
	ids := strings.Split(frameOf(t, broker, new(c.Answer(protocol.Success, ""))).Field("msgId"), ",")
	equal(t, []string{"7F00000100002A9F0000000000000000", "7F00000100002A9F000000000000006B"}, ids)
}

func TestIDLayouts(t *testing.T) {
	key := UniqueKey{Host: netip.MustParseAddr("127.0.0.1"), PID: 0x102, Loader: 3, Millis: 0xA0B, Counter: 0xFFFF}
	equal(t, "7F000001"+"0102"+"00000003"+"00000A0B"+"FFFF", key.String())
	id := OffsetID{netip.MustParseAddrPort("[::1]:10911"), 77}
	if got, ok := ParseOffsetID(string(id.append(nil))); !ok || got != id {
		t.Errorf("%v came back as %v", id, got)
	}
}

func TestMalformedSendsKeepTheirOpaque(t *testing.T) {
	for want, damage := range map[string]func(*Frame){
		"no producerGroup":         func(f *Frame) { f.Fields = f.Fields[1:] },
		"queueId is not":           func(f *Frame) { f.add("e", "two") },
		"message 2 of the batch":   func(f *Frame) { f.Body = f.Body[:len(f.Body)-1] },
		"the batch is empty":       func(f *Frame) { f.Body = nil },
		"bornTimestamp is not a 6": func(f *Frame) { f.add("g", "") },
	} {
		f := frameOf(t, &Session{}, &protocol.Command{Code: protocol.SendBatch, Opaque: 9, Message: filler(2, 20)})
		damage(f)
		c, err := new(Session).Decode(f)
		failsWith(t, want, err)
		equal(t, 9, c.Opaque)
	}
}

func TestUnansweredRequestsAreForgottenInTheEnd(t *testing.T) {
	var open requests
	const last = 2*manyRequests + 10
	for opaque := range int32(last + 1) {
		open.put(opaque, request{id: 1})
	}
	equal(t, []uint64{0, 1, 1}, []uint64{open.take(0).id, open.take(last - manyRequests).id, open.take(last).id})
}

func TestRouteAsTheAdminToolPrintsIt(t *testing.T) {
	route, err := ParseRoute([]byte(`{
	"brokerDatas":[{"brokerAddrs":{1:"127.0.0.1:2","0":"127.0.0.1:1"
		},"brokerName":"a","cluster":"c","zoneName":null}],
	"filterServerTable":{}, "topicQueueMappingByBroker":{"a":{"currIdMap":{0:0}}},
	"queueDatas":[{"brokerName":"a","perm":6,"readQueueNums":8,"topicSynFlag":1,"writeQueueNums":4}]
}`))
	must(t, err)
	equal(t, sampleRoute, route)

	_, err = ParseRoute([]byte("{\n\"queueDatas\":[\n{\"perm\":\"RW\"}]}"))
	failsWith(t, "line 3: expected a 32-bit integer", err)
	_, err = ParseRoute([]byte(`{"name":"something else"}`))
	failsWith(t, "not a route", err)
}

func BenchmarkSend(b *testing.B) {
	client, server, frame := &Session{}, &Session{}, &Frame{}
	send := sendOf(protocol.Item{Body: make([]byte, 128), Properties: map[string]string{"TAGS": "paid", "KEYS": "order-1"}})
	var data []byte
	b.ReportAllocs()
	for b.Loop() {
		data, _ = client.Append(data[:0], &send)
		must(b, frame.Parse(data))
		_, err := server.Decode(frame)
		must(b, err)
	}
}
