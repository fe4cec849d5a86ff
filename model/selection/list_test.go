package selection

import (
	"hash/fnv"
	"testing"

	"example.com/simrun/model/protocol"
	"example.com/simrun/model/release"
)

func TestAListHoldsTheWriteQueuesOfWritableMastersByName(t *testing.T) {
	p := newProducer(t, "5.3.3", off, "")
	route := routeOf("b:2 readOnly:2 slavesOnly:2 unknown:2 a:1 B:1 ﬁ:1 😀:1")
	route.Queues[1].Perm = protocol.PermRead
	route.Brokers[2].Members[0].ID = 1
	route.Brokers[3].Name = "another"
	p.list = NewList("topic", route, &p.names)
	p.hasList("B0 a0 b0 b1 😀0 ﬁ0")
	equal(t, "the route's first entry", route.Queues[0].Broker, "b")
}

func TestOrderTopicConfOverridesTheRoute(t *testing.T) {
	p := newProducer(t, "5.3.3", off, "")
	route := routeOf("a:4")
	route.OrderTopicConf = "z:2;b:1"
	p.list = NewList("topic", route, &p.names)
	p.hasList("z0 z1 b0")
}

func TestByKey(t *testing.T) {
	const hashesToMinInt = "polygenelubricants"
	goHash := fnv.New32a()
	_, _ = goHash.Write([]byte("order-1"))

	for _, c := range []struct {
		version, key string
		queues       string
		want         int32 // -1 where the selector throws
	}{
		{"5.3.3", "hello", "a:1000", 99162322 % 1000},
		{"5.3.3", "😀", "a:1000", (0xd83d*31 + 0xde00) % 1000},
		{"4.7.1", hashesToMinInt, "a:6", -1},
		{"4.7.1", hashesToMinInt, "a:8", 0},
		{"4.8.0", hashesToMinInt, "a:6", 2},
		{"go-2.1.2", "order-1", "a:1000", int32(goHash.Sum32() % 1000)},
	} {
		p := newProducer(t, c.version, on, c.queues)
		got := int32(-1)
		if q, ok := ByKey(&release.FindClient(c.version).Selection, p.list, c.key); ok {
			got = q.ID
		}
		equal(t, c.version+" "+c.key, got, c.want)
	}
}
